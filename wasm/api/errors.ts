/** The user's input is at fault. The message says what was found, where, and what to do. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** Where in a text the fault is, counted from 1. */
  readonly line?: number;
  readonly column?: number;

  constructor(message: string, position: { line?: number; column?: number } = {}) {
    super(message);
    this.line = position.line;
    this.column = position.column;
  }
}

/** The engine has stopped and has lost its models. Create another. */
export class EngineCrashError extends Error {
  override readonly name = 'EngineCrashError';
}
