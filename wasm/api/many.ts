import { InputError } from './errors.ts';
import type { Job } from './job.ts';
import type { Problem } from './problem.ts';
import type { Report } from './report.ts';
import type { Scheduler } from './scheduler.ts';

type Result = Report | { error: string };

/** Enough open problems that a thread seldom waits for the last of a slice's. */
const OPEN_PER_THREAD = 8;
/** A problem that has taken this long is large enough to share among threads, and is holding up later reports. */
const HARD_SECONDS = 0.05;

interface Row {
  job?: Job;
  error?: string;
}

function attempt(row: Row, step: () => void): Row {
  try {
    step();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    row.error = error.message;
  }
  return row;
}

const isOpen = (row: Row): row is { job: Job } => row.error === undefined && row.job?.mayAdvance === true;

function advance(rows: Row[], scheduler: Scheduler): void {
  const open = rows.filter(isOpen);
  const alone = open.length < scheduler.threads || open.some(({ job }) => job.seconds.analysis > HARD_SECONDS);
  const chosen = alone ? open.slice(0, 1) : open;
  scheduler.advance(chosen.map(({ job }) => job.turn())).forEach((outcome, index) => {
    const row = chosen[index] as { job: Job };
    attempt(row, () => row.job.record(outcome));
  });
}

/** Reports in order. Aborting ends them, after the one that was being worked on. */
export async function* verifyMany(
  problems: Iterable<Problem>,
  start: (problem: Problem) => Job,
  scheduler: Scheduler,
  signal?: AbortSignal,
): AsyncGenerator<Result> {
  const rows: Row[] = [];
  const capacity = scheduler.threads > 1 ? scheduler.threads * OPEN_PER_THREAD : 1;

  /** Works until the first row is done, and hands over every done row at the front. */
  async function* drain(): AsyncGenerator<Result> {
    await scheduler.breathe();
    while (rows[0] && isOpen(rows[0]) && !signal?.aborted) {
      advance(rows, scheduler);
      await scheduler.breathe();
    }
    do {
      const { job, error } = rows[0] as Row;
      const result = job && error === undefined ? await job.report() : { error: error as string };
      rows.shift();
      await job?.dispose();
      yield result;
    } while (rows[0] && !isOpen(rows[0]) && !signal?.aborted);
  }

  try {
    for (const problem of problems) {
      if (signal?.aborted) return;
      const row: Row = {};
      rows.push(
        attempt(row, () => {
          row.job = start(problem);
        }),
      );
      if (rows.length >= capacity) yield* drain();
    }
    while (rows.length > 0 && !signal?.aborted) yield* drain();
  } finally {
    for (const { job } of rows) await job?.dispose();
  }
}
