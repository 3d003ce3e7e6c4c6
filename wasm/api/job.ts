import type { Control, Limits, Run } from './engine.ts';
import { type Fault, unlessFault } from './errors.ts';
import { hashData } from './hash.ts';
import type { Findings, JobHandle, Settings, Turn, TurnResult } from './native.ts';
import type { Problem } from './problem.ts';
import type { Reason, Report } from './report.ts';
import { now, type Scheduler } from './scheduler.ts';
import { limitsSchema, parse } from './schema.ts';

/** About ten seconds of work. */
const DEFAULT_BUDGET = 100_000;

const SECONDS_BETWEEN_PROGRESS = 0.25;

type Stop = Extract<Reason, 'budget' | 'timeout' | 'cancelled'>;

export interface Request {
  modelHash: string;
  /** As the schema returns it, so that its keys are in a fixed order. */
  problem: Problem;
  settings: Settings;
  /** They hold for an `advance` that gives none. */
  limits: Limits;
}

/** An analysis or a radius search in the engine, with the clock and the limits that the engine knows nothing of. */
export class Job<R extends Report = Report> implements Run<R> {
  readonly #scheduler: Scheduler;
  readonly #request: Promise<string>;
  readonly #settings: Settings;
  readonly #limits: Limits;
  readonly seconds: Report['seconds'];
  #handle: JobHandle | null;
  #finished = false;
  #disposed = false;
  #work = 0;
  #budget = 0;
  #glance = false;
  #secondsLeft = 0;
  #advancing: Promise<unknown> = Promise.resolve();

  constructor(scheduler: Scheduler, handle: JobHandle, request: Request, seconds: Report['seconds']) {
    const { modelHash, problem, settings } = request;
    const { method, arithmetic, seed } = settings;
    const unnamed = { ...problem, classNames: undefined, featureNames: undefined };
    this.#request = hashData([modelHash, unnamed, method, arithmetic, seed]);
    this.#scheduler = scheduler;
    this.#handle = handle;
    this.#settings = settings;
    this.#limits = request.limits;
    this.seconds = seconds;
    this.#limit(request.limits);
  }

  #limit({ budget, timeout, glance = false }: Limits): void {
    this.#glance = glance;
    const endless = timeout !== undefined || this.#settings.method !== 'complete';
    this.#budget = budget ?? (endless ? Number.POSITIVE_INFINITY : this.#work + DEFAULT_BUDGET);
    this.#secondsLeft = timeout ?? Number.POSITIVE_INFINITY;
  }

  get mayAdvance(): boolean {
    return !this.#disposed && !this.#finished && this.#work < this.#budget && this.#secondsLeft > 0;
  }

  get #live(): JobHandle {
    if (!this.#handle) throw new Error('this run has been disposed of');
    return this.#handle;
  }

  turn(): Turn {
    return { job: this.#live, budget: this.#budget, glance: this.#glance, seconds: this.#secondsLeft };
  }

  record(outcome: TurnResult | Fault): void {
    const { finished, work, budget, seconds } = unlessFault(outcome);
    this.#finished = finished;
    this.#work = work;
    this.#budget = budget;
    this.#secondsLeft -= seconds;
    this.seconds.analysis += seconds;
  }

  /** While the job may still advance, its reason is that of a run cancelled now. */
  report(): Promise<R> {
    return this.#complete(this.#findings());
  }

  #findings(): Findings {
    const start = now();
    const findings = this.#scheduler.native.findings(this.#live);
    this.seconds.analysis += now() - start;
    return findings;
  }

  async #complete({ detail, ...findings }: Findings): Promise<R> {
    const { verdict, reason, ...rest } = findings;
    let stop: Stop = 'cancelled';
    if (this.#secondsLeft <= 0) stop = 'timeout';
    if (this.#work >= this.#budget) stop = 'budget';
    const report: Report = {
      verdict,
      reason: reason === 'unfinished' ? stop : reason,
      method: this.#settings.method,
      arithmetic: this.#settings.arithmetic,
      ...rest,
      seconds: { ...this.seconds },
      digest: await hashData([await this.#request, findings]),
    };
    return (detail ? { ...report, detail } : report) as R;
  }

  /** Calls take turns, so that each has its own limits. */
  advance(limits?: Limits, control: Control<R> = {}): Promise<R> {
    const result = this.#advancing.then(() => this.#advance(limits, control));
    this.#advancing = result.catch(() => undefined);
    return result;
  }

  async #advance(limits: Limits | undefined, { signal, onProgress }: Control<R>): Promise<R> {
    const given = parse(limitsSchema, limits ?? {}, 'limits');
    const chosen = given.budget === undefined && given.timeout === undefined ? this.#limits : given;
    this.#limit({ ...chosen, glance: given.glance ?? chosen.glance });
    let lastProgress = now();
    let bounded = false;
    await this.#scheduler.breathe();
    while (this.mayAdvance && !signal?.aborted) {
      for (const outcome of this.#scheduler.advance([this.turn()])) this.record(outcome);
      if (!this.mayAdvance) break;
      const due = now() - lastProgress >= SECONDS_BETWEEN_PROGRESS;
      if (onProgress && (due || !bounded)) {
        const findings = this.#findings();
        bounded = findings.bounds !== null;
        if (due || bounded) {
          onProgress(await this.#complete(findings));
          lastProgress = now();
        }
      }
      await this.#scheduler.breathe();
    }
    return this.report();
  }

  /** An `advance` under way ends as cancelled. */
  async dispose(): Promise<void> {
    this.#disposed = true;
    await this.#advancing;
    this.#handle?.delete();
    this.#handle = null;
  }
}
