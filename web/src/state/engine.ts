import type { Engine } from '../../../wasm/api/engine.ts';
import { createEngine } from '../../../wasm/api/index.ts';

let engine: Promise<Engine> | null = null;

/** The page's one engine. Ask for it each time: it is replaced after a crash. */
export function getEngine(): Promise<Engine> {
  engine ??= createEngine();
  return engine;
}

export function discardEngine() {
  // A crashed engine may have nothing left to dispose of.
  engine?.then((crashed) => crashed.dispose()).catch(() => undefined);
  engine = null;
}
