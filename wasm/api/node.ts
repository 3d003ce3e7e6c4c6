import type { Engine, EngineOptions } from './engine.ts';
import { createLocalEngine } from './local-engine.ts';

export * from './index.ts';

/** A thread takes about this long to start, so shorter work is over before it could help. */
const SECONDS_BEFORE_THREADS = 0.03;

/** The engine works in the calling thread, and lets the event loop run every few milliseconds. */
export function createEngine({ threads }: EngineOptions = {}): Promise<Engine> {
  const wanted = threads ?? process.getBuiltinModule('node:os').availableParallelism();
  return createLocalEngine(wanted, SECONDS_BEFORE_THREADS);
}
