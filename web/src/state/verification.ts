import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Limits, Run } from '../../../wasm/api/engine.ts';
import type { Report } from '../../../wasm/api/report.ts';
import { watchForCrash } from './engine.ts';
import { type Manner, type Request, requested, shown } from './workbench.ts';

export interface Outcome {
  /** Null until the first pass has ended. */
  report: Report | null;
  running: boolean;
  error?: Error;
}

const firstSeconds = 10;
const furtherSeconds = 60;
/** How long a drag's position waits for its glance. A network whose glances take longer is hardly waited for. */
const holdMs = 120;
const briefHoldMs = 30;
/** How long a position rests before the search begins, which would take the processors from drawing. */
const restMs = 150;

const waiting: Outcome = { report: null, running: true };
const result = signal<{ request: Request; outcome: Outcome } | null>(null);

/** What is known of the document on screen. A result for any other document cannot be read from here. */
export const outcome = computed(() => (result.value?.request === shown.value ? result.value.outcome : waiting));
export const report = computed(() => outcome.value.report);

/** Runs take turns, so that a burst of edits leaves no backlog in the engine. */
let turns = Promise.resolve();

let lastGlanceMs = 0;

class Job {
  readonly request: Request;
  /** Whether a drag's position is still waiting to be shown. */
  held: boolean;
  #outcome: Outcome = { report: null, running: false };
  #run: Run<Report> | undefined;
  #control = new AbortController();
  #ended = false;

  constructor(request: Request) {
    this.request = request;
    this.held = request.dragging === true;
  }

  get #options() {
    const { budget: _, ...options } = this.request.document.options;
    return { ...options, detail: true };
  }

  begin(paused: boolean) {
    const { budget } = this.request.document.options;
    const limits = this.request.limits ?? (budget === undefined ? { timeout: firstSeconds } : { budget });
    if (paused) this.#publish(this.#outcome);
    else if (this.held) void this.#glance(limits);
    else this.advance(limits);
  }

  /** One message, sent at once, so that the engine works on this position while the page draws the last. */
  async #glance(limits: Limits) {
    const { document, loaded } = this.request;
    const { signal } = this.#control;
    this.#outcome = waiting;
    setTimeout(() => this.#release(), lastGlanceMs < holdMs ? holdMs : briefHoldMs);
    try {
      const report = await loaded.model.verify(
        document.problem,
        { ...this.#options, ...limits, glance: true },
        { signal },
      );
      if (report.bounds) lastGlanceMs = 1000 * report.seconds.analysis;
      const goesOn = report.reason === 'budget';
      this.#publish({ report, running: goesOn });
      if (!goesOn) return;
      await new Promise((resolve) => setTimeout(resolve, restMs));
      if (signal.aborted) this.#publish({ report: { ...report, reason: 'cancelled' }, running: false });
      else this.advance(limits);
    } catch (error) {
      this.#fail(error as Error);
    }
  }

  advance(limits: Manner['limits']) {
    this.#control = new AbortController();
    const { signal } = this.#control;
    this.#publish({ report: this.#outcome.report, running: true });
    turns = turns.then(async () => {
      if (this.#ended) return;
      const { document, loaded } = this.request;
      try {
        this.#run ??= await loaded.model.start(document.problem, this.#options);
        const onProgress = (report: Report) => this.#publish({ report, running: true });
        this.#publish({ report: await this.#run.advance(limits, { signal, onProgress }), running: false });
      } catch (error) {
        this.#fail(error as Error);
      }
    });
  }

  stop() {
    this.#control.abort();
  }

  end() {
    this.#ended = true;
    this.stop();
    // The run is already gone if its model or its engine is.
    turns = turns.then(() => this.#run?.dispose()).catch(() => undefined);
  }

  #fail(error: Error) {
    this.#publish({ report: null, running: false, error });
    if (!this.#ended) watchForCrash(error);
  }

  #publish(outcome: Outcome) {
    if (this.#ended) return;
    this.#outcome = outcome;
    if (this.held) this.#release();
    else result.value = { request: this.request, outcome };
  }

  #release() {
    if (!this.held || this.#ended) return;
    this.held = false;
    batch(() => {
      shown.value = this.request;
      this.#publish(this.#outcome);
    });
    follow();
  }
}

let job: Job | undefined;
let pauseFirst = false;

function follow() {
  const request = requested.peek();
  if (!request || request === job?.request || (request.dragging && job?.held)) return;
  job?.end();
  const paused = request.paused === true || (pauseFirst && !job);
  job = new Job(request);
  job.begin(paused);
}

/** From now on, every document is verified as soon as it is asked for; the first not, `afterCrash`. */
export function startVerifying(afterCrash: boolean) {
  pauseFirst = afterCrash;
  effect(() => {
    if (requested.value) untracked(follow);
    else untracked(() => job?.end());
  });
}

export function stop() {
  job?.stop();
}

/** Continues a search that was stopped or met its limit, or starts one that was paused. */
export function keepGoing(limits: Manner['limits'] = { timeout: furtherSeconds }) {
  if (!outcome.peek().running) job?.advance(limits);
}
