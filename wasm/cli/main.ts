import { CommanderError } from 'commander';
import { BAD_INPUT, exitCodeOf, FAILURE } from './exit.ts';
import { explainError } from './output/errors.ts';
import { note } from './output/streams.ts';
import { createProgram } from './program.ts';

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' || process.exitCode === FAILURE) return;
  note(`polycert: cannot write the results: ${error.message}`);
  process.exitCode = FAILURE;
});
process.stderr.on('error', () => {});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  else {
    note(`polycert: ${explainError(error)}`);
    process.exitCode = exitCodeOf(error);
  }
}
