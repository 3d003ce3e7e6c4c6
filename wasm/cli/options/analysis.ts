import { type Command, Option } from 'commander';
import type { Arithmetic, Method } from '../../api/report.ts';
import { threadsOption } from './common.ts';
import { addSharingOptions, type SharingFlags } from './sharing.ts';
import { integerFrom, nonNegative, positive } from './values.ts';

const METHODS: Method[] = ['interval', 'zonotope', 'deeppoly', 'optimized', 'complete'];
const ARITHMETICS: Arithmetic[] = ['float32', 'exact'];

/** What `verify`, `certify` and `batch` have in common. */
export interface AnalysisFlags extends SharingFlags {
  method: Method;
  arithmetic: Arithmetic;
  timeout?: number;
  budget?: number;
  threads?: number;
  seed?: number;
  json?: boolean;
}

export function addAnalysisOptions(command: Command): Command {
  return addSharingOptions(command)
    .optionsGroup('Analysis:')
    .addOption(new Option('--method <method>', 'from fastest to strongest').choices(METHODS).default('complete'))
    .addOption(
      new Option('--arithmetic <kind>', 'float32 also covers rounding in the network; exact leaves that out')
        .choices(ARITHMETICS)
        .default('float32'),
    )
    .option('--timeout <seconds>', 'the time allowed for each search', positive)
    .option('--budget <work>', 'the work allowed for each instance, which is the same on every machine', nonNegative)
    .addOption(threadsOption())
    .option('--seed <number>', 'for the search for counterexamples', integerFrom(0))
    .optionsGroup('Output:')
    .option('--json', 'print one line of JSON for each instance');
}
