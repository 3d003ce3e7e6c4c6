/** Options that several groups of commands take. */

import { Option } from 'commander';
import { integerFrom } from './values.ts';

export const baseOption = () =>
  new Option('--base <url>', 'the public address of a polycert site').env('POLYCERT_BASE');

export const threadsOption = () =>
  new Option('--threads <count>', 'default: one for each core').argParser(integerFrom(1));
