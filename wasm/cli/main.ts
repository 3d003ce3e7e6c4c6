import { CommanderError } from 'commander';
import { InputError } from '../api/errors.ts';
import { explainError } from './output/errors.ts';
import { note } from './output/streams.ts';
import { createProgram } from './program.ts';

const FAILURE = 1;
const BAD_INPUT = 2;

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit(0);
  note(`polycert: cannot write the results: ${error.message}`);
  process.exit(FAILURE);
});
process.stderr.on('error', () => {});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  else {
    note(`polycert: ${explainError(error)}`);
    process.exitCode = error instanceof InputError ? BAD_INPUT : FAILURE;
  }
}
