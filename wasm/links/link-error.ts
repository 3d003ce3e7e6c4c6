import { InputError } from '../api/errors.ts';

export type Fault = 'foreign' | 'cut' | 'altered' | 'oversized' | 'future' | 'malformed';

/** A link or a sealed file that cannot be opened, or a document too large to become one. */
export class LinkError extends InputError {
  readonly fault: Fault;

  constructor(fault: Fault, message: string) {
    super(message);
    this.fault = fault;
  }
}

export function hashMismatch(noun: 'bundle' | 'model', wanted: string, found: string): LinkError {
  return new LinkError(
    'altered',
    `This is not the ${noun} that the claim is about: its SHA-256 is ${found}, and should be ${wanted}.`,
  );
}
