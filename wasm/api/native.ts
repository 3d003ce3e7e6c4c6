/** The functions that wasm/bindings exports. */
import type { Activation, Declarations, DenseNetwork, Limits, ModelInfo, Options, Preview } from './engine.ts';
import { EngineCrashError, type Fault, unlessFault } from './errors.ts';
import type { LocalProblem, Problem, Region, VnnlibProblem } from './problem.ts';
import type { Bracket, ExplanationStep, Reason, Report } from './report.ts';

interface Handle<Kind> {
  readonly kind?: Kind;
  delete(): void;
}
export type ModelHandle = Handle<'model'>;
export type JobHandle = Handle<'job'>;

export type Settings = Required<Omit<Options, keyof Limits>>;

/** What back-substitution starts from. */
export type Expression = [model: ModelHandle, problem: Problem, layer: number, of: number[], settings: Settings];

/** A report without what only the host knows. */
export interface Findings extends Omit<Report, 'reason' | 'method' | 'arithmetic' | 'seconds' | 'digest'> {
  reason: Extract<Reason, 'imprecise' | 'rounding' | 'memory'> | 'unfinished' | null;
  radius?: Bracket;
}

export interface Turn {
  job: JobHandle;
  /** The job stops at this much work in all, or when the turn's seconds have passed. */
  budget: number;
  glance: boolean;
  seconds: number;
}

export interface TurnResult {
  finished: boolean;
  work: number;
  /** The turn's, or less once a glance has seen what its first pass took. */
  budget: number;
  seconds: number;
}

export interface Native {
  setThreads(count: number): void;
  memorySize(): number;
  operators(): string[];
  curve(activation: Activation, xs: number[]): number[];
  writeOnnx(network: DenseNetwork): Uint8Array;
  exerciseKernel(repeats: number): number;

  /** Gives the names of the model's weight files instead, unless `weights` holds their contents in that order. */
  readOnnx(onnx: Uint8Array, weights: Uint8Array[]): { model: ModelHandle } | { wanted: string[] };
  normalised(model: ModelHandle, mean: Float64Array, std: Float64Array): ModelHandle;
  modelInfo(model: ModelHandle): Omit<ModelInfo, 'sha256' | 'picture'>;
  toDense(model: ModelHandle): DenseNetwork | null;
  evaluate(model: ModelHandle, inputs: Float32Array): Float64Array;
  trace(model: ModelHandle, input: Float32Array): Float64Array[];

  preview(model: ModelHandle, problem: Problem, samples: number, seed: number): Preview;
  /** The whole of a VNN-LIB property, or a local problem's region and the class that it is about. */
  describe(model: ModelHandle, problem: Problem): { words: string; label?: number };
  resize(model: ModelHandle, problem: LocalProblem, size: number): Region;
  refutes(model: ModelHandle, problem: Problem, input: number[]): boolean;
  declarations(model: ModelHandle, problem: VnnlibProblem): Declarations;
  toVnnlib(model: ModelHandle, problem: LocalProblem): string;
  explain(...args: [...Expression, slopes: number[]]): ExplanationStep[];
  trySlopes(...args: [...Expression, choices: number[][]]): number[];

  /** `reading` is the seconds that parsing the problem's text took. */
  startAnalysis(model: ModelHandle, problem: Problem, settings: Settings): { job: JobHandle; reading: number };
  startRadius(model: ModelHandle, problem: Problem, settings: Settings): { job: JobHandle; reading: number };
  /** One job has all the threads; several have one each. Those not begun within `seconds` are left for later. */
  advance(turns: Turn[], seconds: number): (TurnResult | Fault)[];
  findings(job: JobHandle): Findings;
}

export interface EmscriptenModule extends Native {
  PThread?: { terminateAllThreads(): void };
}

export type Instantiate = (settings: { wasmMemory: WebAssembly.Memory }) => Promise<EmscriptenModule>;

export interface Connection {
  native: Native;
  /** Every later call throws `error`. */
  close(error: Error): void;
}

/** The module's functions, throwing their faults. After a trap the memory cannot be trusted, so nothing more runs. */
export function connect(module: EmscriptenModule): Connection {
  let closed: Error | undefined;
  const close = (error: Error) => {
    if (!closed) module.PThread?.terminateAllThreads();
    closed ??= error;
  };
  const call = (name: keyof Native, args: unknown[]) => {
    if (closed) throw closed;
    let outcome: unknown;
    try {
      outcome = Reflect.apply(module[name], module, args);
    } catch (cause) {
      close(new EngineCrashError(`the engine stopped (${cause})`, { cause }));
      throw closed;
    }
    return unlessFault(outcome);
  };
  const native = new Proxy({} as Native, {
    get: (_, name: keyof Native) => {
      return (...args: unknown[]) => call(name, args);
    },
  });
  return { native, close };
}
