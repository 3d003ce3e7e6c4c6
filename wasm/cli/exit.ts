/** How a command ends: its exit code, and what stops it early. */

import { constants } from 'node:os';
import { InputError } from '../api/errors.ts';

export const FAILURE = 1;
export const BAD_INPUT = 2;

export const exitCodeOf = (error: unknown) => (error instanceof InputError ? BAD_INPUT : FAILURE);

/**
 * The first Ctrl-C ends the analysis with what it knows, and so does a closed stdout, so that a bundle of the
 * finished results is still written. The second Ctrl-C ends the process.
 */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.once(name, () => {
      process.exitCode = 128 + constants.signals[name];
      controller.abort();
    });
  }
  process.stdout.once('error', () => controller.abort());
  return controller.signal;
}
