import { nextTask } from '#platform';
import type { Fault } from './errors.ts';
import type { Native, Turn, TurnResult } from './native.ts';

/** Long enough that pausing costs nothing, short enough that cancelling feels immediate. */
const SLICE_SECONDS = 0.015;

export const now = (): number => performance.now() / 1000;

/** Shares the engine's one calling thread between analyses and the event loop, and decides when the others start. */
export class Scheduler {
  #sincePause = 0;
  #untilThreads: number;

  /** The other threads start after `threadsAfter` seconds of work. */
  constructor(
    readonly native: Native,
    readonly threads: number,
    threadsAfter: number,
  ) {
    this.#untilThreads = threadsAfter;
    if (threadsAfter === 0) this.startThreads();
  }

  startThreads(): void {
    if (this.threads > 1) this.native.setThreads(this.threads);
    this.#untilThreads = Number.POSITIVE_INFINITY;
  }

  /** Works for at most about one slice. */
  advance(turns: Turn[]): (TurnResult | Fault)[] {
    if (this.#untilThreads <= 0) this.startThreads();
    const start = now();
    const results = this.native.advance(turns, SLICE_SECONDS);
    this.#sincePause += now() - start;
    this.#untilThreads -= now() - start;
    return results;
  }

  /** Lets events run if a slice's worth of work has been done, by however many short analyses. */
  async breathe(): Promise<void> {
    if (this.#sincePause < SLICE_SECONDS / 2) return;
    this.#sincePause = 0;
    await nextTask();
  }
}
