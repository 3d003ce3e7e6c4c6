import type { Control, Model, ModelInfo, Options } from './engine.ts';
import { Job } from './job.ts';
import { verifyMany } from './many.ts';
import type { Expression, ModelHandle, Native, Settings } from './native.ts';
import { guessPicture, spread } from './picture.ts';
import type { LocalProblem, Normalisation, Picture, Problem, VnnlibProblem } from './problem.ts';
import type { RadiusReport, Report } from './report.ts';
import { now, type Scheduler } from './scheduler.ts';
import * as schema from './schema.ts';
import { describeLocal } from './words.ts';

const { parse, parseProblem } = schema;

function parseOptions(options: Options = {}) {
  const given = parse(schema.optionsSchema, options, 'options');
  const { method = 'complete', arithmetic = 'float32', seed = 0, detail = false, ...limits } = given;
  const settings: Settings = { method, arithmetic, seed, detail };
  return { settings, limits };
}

/** A model in this thread's engine. */
export class LocalModel implements Model {
  readonly info: ModelInfo;
  readonly #scheduler: Scheduler;
  readonly #native: Native;
  #handle: ModelHandle | null;
  /** Only the latest is kept, since each holds a copy of the weights. */
  #normalised?: { key: string; handle: ModelHandle };
  /** Spent on the model alone, and not yet counted in a report. */
  #loadSeconds: number;

  constructor(scheduler: Scheduler, handle: ModelHandle, sha256: string, loadSeconds: number) {
    this.#scheduler = scheduler;
    this.#native = scheduler.native;
    this.#handle = handle;
    this.#loadSeconds = loadSeconds;
    const info = this.#native.modelInfo(handle);
    const [input, ...others] = info.inputs;
    this.info = { sha256, ...info, picture: input && others.length === 0 ? guessPicture(input.shape) : null };
  }

  get #plain(): ModelHandle {
    if (!this.#handle) throw new Error('this model has been disposed of');
    return this.#handle;
  }

  #behind(normalisation?: Normalisation, picture = this.info.picture): ModelHandle {
    const plain = this.#plain;
    if (!normalisation) return plain;
    const key = JSON.stringify([normalisation, picture?.channels, picture?.layout]);
    if (this.#normalised?.key !== key) {
      const start = now();
      const checked = parse(schema.normalisationSchema, normalisation, 'normalisation');
      const { mean, std } = spread(checked, this.info.inputSize, picture);
      const handle = this.#native.normalised(plain, mean, std);
      this.#normalised?.handle.delete();
      this.#normalised = { key, handle };
      this.#loadSeconds += now() - start;
    }
    return this.#normalised.handle;
  }

  #handleFor(problem: Problem): ModelHandle {
    return this.#behind(problem.normalisation, problem.kind === 'local' ? problem.input.picture : undefined);
  }

  #start<R extends Report>(kind: 'startAnalysis' | 'startRadius', problem: Problem, options?: Options): Job<R> {
    const { settings, limits } = parseOptions(options);
    const handle = this.#handleFor(problem);
    const start = now();
    const { job, reading } = this.#native[kind](handle, problem, settings);
    const seconds = { load: this.#loadSeconds + reading, analysis: Math.max(0, now() - start - reading) };
    this.#loadSeconds = 0;
    return new Job(this.#scheduler, job, { modelHash: this.info.sha256, problem, settings, limits }, seconds);
  }

  async start(problem: Problem, options?: Options) {
    return this.#start('startAnalysis', parseProblem(problem), options);
  }

  async startRadius(problem: LocalProblem, options?: Options) {
    return this.#start<RadiusReport>('startRadius', parse(schema.localProblemSchema, problem, 'problem'), options);
  }

  async verify(problem: Problem, options?: Options, control?: Control<Report>) {
    const job = await this.start(problem, options);
    try {
      return await job.advance(undefined, control);
    } finally {
      await job.dispose();
    }
  }

  async *verifyMany(problems: Iterable<Problem>, options?: Options, signal?: AbortSignal) {
    parseOptions(options);
    const start = (problem: Problem) => this.#start('startAnalysis', parseProblem(problem), options);
    yield* verifyMany(problems, start, this.#scheduler, signal);
  }

  async evaluate(inputs: ArrayLike<number>, normalisation?: Normalisation, picture?: Picture) {
    return this.#native.evaluate(this.#behind(normalisation, picture), Float32Array.from(inputs));
  }

  async trace(input: ArrayLike<number>, normalisation?: Normalisation, picture?: Picture) {
    return this.#native.trace(this.#behind(normalisation, picture), Float32Array.from(input));
  }

  async preview(problem: Problem, samples: number, seed = 0) {
    const count = parse(schema.indexSchema, samples, 'samples');
    return this.#native.preview(this.#plain, parseProblem(problem), count, parse(schema.seedSchema, seed, 'seed'));
  }

  async describe(problem: Problem) {
    const checked = parseProblem(problem);
    const { words, label } = this.#native.describe(this.#handleFor(checked), checked);
    return checked.kind === 'local' ? describeLocal(checked, words, label) : words;
  }

  async resize(problem: LocalProblem, size: number) {
    const checked = parse(schema.localProblemSchema, problem, 'problem');
    return this.#native.resize(this.#handleFor(checked), checked, parse(schema.sizeSchema, size, 'size'));
  }

  async refutes(problem: Problem, input: number[]) {
    const checked = parseProblem(problem);
    return this.#native.refutes(this.#handleFor(checked), checked, parse(schema.numbersSchema, input, 'input'));
  }

  async declarations(problem: VnnlibProblem) {
    return this.#native.declarations(this.#plain, parse(schema.vnnlibProblemSchema, problem, 'problem'));
  }

  #expression(problem: Problem, layer: number, coefficients: number[], options?: Options): Expression {
    const checked = parseProblem(problem);
    return [
      this.#handleFor(checked),
      checked,
      parse(schema.indexSchema, layer, 'layer'),
      parse(schema.numbersSchema, coefficients, 'coefficients'),
      parseOptions(options).settings,
    ];
  }

  async explain(problem: Problem, layer: number, coefficients: number[], options?: Options, slopes: number[] = []) {
    const checked = parse(schema.numbersSchema, slopes, 'slopes');
    return this.#native.explain(...this.#expression(problem, layer, coefficients, options), checked);
  }

  async trySlopes(problem: Problem, layer: number, coefficients: number[], options: Options, choices: number[][]) {
    const checked = parse(schema.rowsSchema, choices, 'choices');
    return this.#native.trySlopes(...this.#expression(problem, layer, coefficients, options), checked);
  }

  async toVnnlib(problem: LocalProblem) {
    const checked = parse(schema.localProblemSchema, problem, 'problem');
    return this.#native.toVnnlib(this.#handleFor(checked), checked);
  }

  async toDense() {
    return this.#native.toDense(this.#plain);
  }

  /** Runs that were started keep what they need, and may go on. */
  async dispose() {
    this.#handle?.delete();
    this.#normalised?.handle.delete();
    this.#handle = null;
    this.#normalised = undefined;
  }
}
