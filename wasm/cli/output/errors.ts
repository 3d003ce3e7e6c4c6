import { AmbiguousInput } from '../../inputs/ambiguity.ts';
import { spellReadOptions } from '../options/input.ts';
import { alignColumns } from './layout.ts';

/** An error's message, and for an ambiguous file the options that would settle it. */
export function explainError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (!(error instanceof AmbiguousInput)) return error.message;
  const choices = error.choices.map(({ label, options }) => ['', spellReadOptions(options), label]);
  return `${error.message}\n${alignColumns(choices)}`;
}
