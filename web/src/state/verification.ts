import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Run } from '../../../wasm/api/engine.ts';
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
/** How long a drag's next position waits to be shown: for a verdict, and for anything at all. */
const verdictWaitMs = 16;
const reportWaitMs = 45;

const waiting: Outcome = { report: null, running: true };
const result = signal<{ request: Request; outcome: Outcome } | null>(null);

/** What is known of the document on screen. A result for any other document cannot be read from here. */
export const outcome = computed(() => (result.value?.request === shown.value ? result.value.outcome : waiting));
export const report = computed(() => outcome.value.report);

/** Runs take turns, so that a burst of edits leaves no backlog in the engine. */
let turns = Promise.resolve();

class Job {
  readonly request: Request;
  /** Whether a drag's position is still waiting to be shown. */
  held: boolean;
  #outcome: Outcome = { report: null, running: false };
  #impatient = false;
  #run: Run<Report> | undefined;
  #control = new AbortController();
  #ended = false;

  constructor(request: Request) {
    this.request = request;
    this.held = request.dragging === true;
    if (!this.held) return;
    setTimeout(() => {
      this.#impatient = true;
      this.#publish(this.#outcome);
    }, verdictWaitMs);
    setTimeout(() => this.#release(), reportWaitMs);
  }

  begin(paused: boolean) {
    const { limits, document } = this.request;
    const { budget } = document.options;
    if (paused) this.#publish(this.#outcome);
    else this.advance(limits ?? (budget === undefined ? { timeout: firstSeconds } : { budget }));
  }

  advance(limits: Manner['limits']) {
    this.#control = new AbortController();
    const { signal } = this.#control;
    this.#publish({ report: this.#outcome.report, running: true });
    turns = turns.then(async () => {
      if (this.#ended) return;
      const { document, loaded } = this.request;
      const { budget: _, ...options } = document.options;
      try {
        this.#run ??= await loaded.model.start(document.problem, { ...options, detail: true });
        const onProgress = (report: Report) => this.#publish({ report, running: true });
        this.#publish({ report: await this.#run.advance(limits, { signal, onProgress }), running: false });
      } catch (thrown) {
        const error = thrown as Error;
        this.#publish({ report: null, running: false, error });
        if (!this.#ended) watchForCrash(error);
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

  #publish(outcome: Outcome) {
    if (this.#ended) return;
    this.#outcome = outcome;
    if (!this.held) result.value = { request: this.request, outcome };
    else if (!outcome.running || (outcome.report && this.#impatient)) this.#release();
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
