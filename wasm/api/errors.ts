type InputErrorDetails = Pick<InputError, 'line' | 'column' | 'missingFiles'>;

/** The user's input is at fault. The message says what was found, where, and what to do. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** Where in a text the fault is, counted from 1. */
  readonly line?: number;
  readonly column?: number;
  /** The files that a model keeps its weights in, if they were not given. */
  readonly missingFiles?: string[];

  constructor(message: string, { line, column, missingFiles }: InputErrorDetails = {}) {
    super(message);
    this.line = line;
    this.column = column;
    this.missingFiles = missingFiles;
  }
}

/** The engine has stopped and has lost its models. Create another. */
export class EngineCrashError extends Error {
  override readonly name = 'EngineCrashError';
}

/** An error as a value, since exceptions lose their type on leaving C++ or a worker. */
export interface Fault extends InputErrorDetails {
  fault: 'input' | 'crash' | 'other';
  message: string;
}

export function toFault(error: unknown): Fault {
  if (error instanceof InputError) {
    const { message, line, column, missingFiles } = error;
    return { fault: 'input', message, line, column, missingFiles };
  }
  const message = error instanceof Error ? error.message : String(error);
  return { fault: error instanceof EngineCrashError ? 'crash' : 'other', message };
}

/** `outcome` itself, or its error thrown. */
export function unlessFault<T>(outcome: T | Fault): T {
  if (typeof outcome !== 'object' || outcome === null || !('fault' in outcome)) return outcome;
  if (outcome.fault === 'input') throw new InputError(outcome.message, outcome);
  throw outcome.fault === 'crash' ? new EngineCrashError(outcome.message) : new Error(outcome.message);
}
