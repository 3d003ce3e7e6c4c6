import { InputError } from '../api/errors.ts';
import type { ReadOptions } from './dataset.ts';

export interface Choice {
  label: string;
  /** Read the file again with these added. */
  options: ReadOptions;
}

/** A file that can be read in more than one way. The message is the question to put to the user. */
export class AmbiguousInput extends InputError {
  readonly choices: Choice[];

  constructor(question: string, choices: Choice[]) {
    super(question);
    this.choices = choices;
  }
}
