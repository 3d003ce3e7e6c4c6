import { signal } from '@preact/signals';
import { createEngine } from '../../../wasm/api/browser.ts';
import type { Engine } from '../../../wasm/api/engine.ts';
import { EngineCrashError } from '../../../wasm/api/errors.ts';

let engine: Promise<Engine> | null = null;

/** The page's one engine. Ask for it each time: it is replaced after a crash. */
export function getEngine(): Promise<Engine> {
  engine ??= createEngine();
  return engine;
}

/** Set when any call finds the engine gone, until it has been replaced. */
export const crash = signal<Error | null>(null);

export function watchForCrash(error: unknown) {
  if (error instanceof EngineCrashError) crash.value ??= error;
}

export function discardEngine() {
  // A crashed engine may have nothing left to dispose of.
  engine?.then((crashed) => crashed.dispose()).catch(() => undefined);
  engine = null;
}
