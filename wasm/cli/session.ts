import type { Engine, Options } from '../api/engine.ts';
import { createEngine } from '../api/node.ts';
import type { Problem } from '../api/problem.ts';
import type { Report } from '../api/report.ts';
import { readProblem } from '../inputs/problem-file.ts';
import { interruptSignal } from './exit.ts';
import { readFile } from './files.ts';
import { type LoadedModel, loadModel } from './models.ts';
import type { AnalysisFlags } from './options/analysis.ts';
import { clearProgress } from './output/streams.ts';
import type { Sharing } from './sharing.ts';

/** A report as `--json` prints it. */
export type Result<R extends Report = Report> = R & { link?: string };

/** One run of a command: its engine, the model in use, and what every result passes through. */
export class Session {
  readonly flags: AnalysisFlags;
  readonly signal = interruptSignal();
  engine: Engine;
  private current?: LoadedModel;
  private sharing?: Sharing;
  /** Spent on reading files since the last result. */
  private readingSeconds = 0;

  private constructor(flags: AnalysisFlags, engine: Engine) {
    this.flags = flags;
    this.engine = engine;
  }

  static async run(flags: AnalysisFlags, work: (session: Session) => Promise<void>): Promise<void> {
    const session = new Session(flags, await createEngine({ threads: flags.threads }));
    try {
      if (flags.link || flags.bundle) session.sharing = new (await import('./sharing.ts')).Sharing(flags);
      await work(session);
      session.sharing?.finish();
    } finally {
      clearProgress();
      await session.engine.dispose();
    }
  }

  /** After the engine has crashed. */
  async restart(): Promise<void> {
    this.current = undefined;
    await this.engine.dispose();
    this.engine = await createEngine({ threads: this.flags.threads });
  }

  /** Counts `read` into the next result's `seconds.load`. */
  async reading<T>(read: () => T | Promise<T>): Promise<T> {
    const started = performance.now();
    const value = await read();
    this.readingSeconds += (performance.now() - started) / 1000;
    return value;
  }

  /** After reading that no result should be charged for. */
  forgetReading(): void {
    this.readingSeconds = 0;
  }

  /** Keeps the last model, for the next instance that names it. */
  async load(path: string): Promise<LoadedModel> {
    if (this.current?.path === path) return this.current;
    await this.current?.model.dispose();
    this.current = undefined;
    const { bytes } = await this.reading(() => readFile(path));
    this.current = await loadModel(this.engine, path, bytes);
    return this.current;
  }

  readProblem(path: string): Promise<Problem> {
    return this.reading(() => readProblem(readFile(path)));
  }

  /**
   * `--timeout` caps an instance's own. Only a search is timed: that of `complete`, or one over sizes, places or
   * parameters. A single pass always finishes, so that its margin is the same on every machine.
   */
  options({ ownTimeout, searches }: { ownTimeout?: number; searches?: boolean } = {}): Options {
    const { method, arithmetic, seed, budget, timeout = ownTimeout } = this.flags;
    const isTimed = timeout !== undefined && (searches || method === 'complete');
    return {
      method,
      arithmetic,
      seed,
      budget,
      timeout: isTimed ? Math.min(timeout, ownTimeout ?? timeout) : undefined,
    };
  }

  /** `problem` is a function because only some options need it, and a data set's rows are built on demand. */
  async decorate<R extends Report>(
    loaded: LoadedModel,
    problem: () => Problem,
    report: R,
    title: string,
  ): Promise<Result<R>> {
    const seconds = { ...report.seconds, load: report.seconds.load + this.readingSeconds };
    this.readingSeconds = 0;
    const { seed } = this.flags;
    const link = this.sharing?.add(title, loaded, { problem: problem(), seed, report, engine: this.engine.version });
    return { ...report, seconds, ...(link && { link }) };
  }
}
