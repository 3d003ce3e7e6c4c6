import type { LocalProblem, Normalisation, Picture, Problem, Region, VnnlibProblem } from './problem.ts';
import type { Arithmetic, ExplanationStep, Method, RadiusReport, Report } from './report.ts';

export interface LayerInfo {
  name: string;
  /** The model's operator, such as "Conv". */
  type: string;
  kind: 'input' | 'affine' | 'activation' | 'product' | 'maximum' | 'softmax';
  shape: number[];
  size: number;
  sources: number[];
  parameters: number;
  /** The first neuron's function, for an activation. */
  activation?: Activation;
  /** Each neuron's, where they differ, as in a PRelu. */
  activations?: Activation[];
}

export interface Activation {
  name: string;
  a: number;
  b: number;
}

export interface ModelInfo {
  /** Of the model's bytes, after any gzip is undone, and of its weight files. */
  sha256: string;
  inputs: { name: string; shape: number[] }[];
  outputs: { name: string; shape: number[] }[];
  inputSize: number;
  outputSize: number;
  layers: LayerInfo[];
  outputLayer: number;
  scoresLayer: number;
  parameters: number;
  /** What the input's shape suggests, if it looks like a picture. */
  picture: Picture | null;
}

/** A chain of dense layers, as people write small networks by hand. `weights[output][input]`. */
export interface DenseNetwork {
  layers: { weights: number[][]; bias: number[]; activation?: Activation }[];
}

/** With no budget or timeout, `complete` works for a default budget of about ten seconds, and the other methods finish. */
export interface Limits {
  /** In work units, which are the same on every machine. */
  budget?: number;
  /** In seconds of analysis. */
  timeout?: number;
  /** Lowers the budget to the first pass and a brief attack: what there is time for while a slider moves. */
  glance?: boolean;
}

export interface Options extends Limits {
  method?: Method;
  arithmetic?: Arithmetic;
  seed?: number;
  detail?: boolean;
}

export interface Control<R> {
  /** Aborting resolves the call with what is known so far, as `unknown: cancelled`. */
  signal?: AbortSignal;
  /** Called as soon as the first pass has ended, and then a few times a second. */
  onProgress?: (report: R) => void;
}

/** An analysis that can be continued. */
export interface Run<R> {
  /** Works until there is a verdict or a limit is met. `budget` counts from the start; `timeout` from this call. */
  advance(limits?: Limits, control?: Control<R>): Promise<R>;
  dispose(): Promise<void>;
}

export interface Preview {
  lower: Float64Array;
  upper: Float64Array;
  samples: Float32Array[];
}

/** A run of the flat input or output. VNN-LIB 1.0 has one of each, X and Y, of type Real. */
export interface DeclaredTensor {
  name: string;
  elementType: string;
  shape: number[];
  offset: number;
  size: number;
}

export interface Declarations {
  version: 1 | 2;
  networkName: string;
  inputs: DeclaredTensor[];
  outputs: DeclaredTensor[];
  /** The unsafe constraints that a report's `margins` are for, in words; the first 2,000 at most. */
  constraints: string[];
}

export interface Model {
  readonly info: ModelInfo;
  verify(problem: Problem, options?: Options, control?: Control<Report>): Promise<Report>;
  /** Reports in order, with the threads spread across problems. One that cannot be read gives an error. */
  verifyMany(
    problems: Iterable<Problem>,
    options?: Options,
    signal?: AbortSignal,
  ): AsyncIterable<Report | { error: string }>;
  start(problem: Problem, options?: Options): Promise<Run<Report>>;
  /** Brackets the region's size: its noise if it has no lighting or geometry, else a factor on their ranges. */
  startRadius(problem: LocalProblem, options?: Options): Promise<Run<RadiusReport>>;
  /** The problem's region at a size of the kind that `startRadius` brackets. */
  resize(problem: LocalProblem, size: number): Promise<Region>;
  /** Outputs for inputs laid end to end. `picture` lays out a normalisation's channels, if `info.picture` does not. */
  evaluate(inputs: ArrayLike<number>, normalisation?: Normalisation, picture?: Picture): Promise<Float64Array>;
  /** Every layer's values for one input. */
  trace(input: ArrayLike<number>, normalisation?: Normalisation, picture?: Picture): Promise<Float64Array[]>;
  /** The region's enclosing box and some seeded members. */
  preview(problem: Problem, samples: number, seed?: number): Promise<Preview>;
  /** The property in words. Rejects with an InputError, with `line` and `column` if it has them. */
  describe(problem: Problem): Promise<string>;
  /** Whether `input`, once moved into the region, is a counterexample. */
  refutes(problem: Problem, input: number[]): Promise<boolean>;
  /** What a VNN-LIB text calls the inputs and outputs, for printing a witness in its terms. */
  declarations(problem: VnnlibProblem): Promise<Declarations>;
  /**
   * Back-substitution of `coefficients · layer`, step by step. Negate the coefficients for an upper bound.
   * `slopes` has a lower slope for every ReLU, in layer order, which those whose sign is open take.
   */
  explain(
    problem: Problem,
    layer: number,
    coefficients: number[],
    options?: Options,
    slopes?: number[],
  ): Promise<ExplanationStep[]>;
  /** The last bound that `explain` would give with each choice of slopes. */
  trySlopes(
    problem: Problem,
    layer: number,
    coefficients: number[],
    options: Options,
    choices: number[][],
  ): Promise<number[]>;
  /** Rejects with an InputError where VNN-LIB cannot express the problem. */
  toVnnlib(problem: LocalProblem): Promise<string>;
  /** Null unless the model is a small chain of dense layers. */
  toDense(): Promise<DenseNetwork | null>;
  dispose(): Promise<void>;
}

export interface Engine {
  readonly version: string;
  readonly threads: number;
  /** `weights` holds, by file name, any second files that the model keeps its weights in. */
  load(onnx: Uint8Array, weights?: Record<string, Uint8Array>): Promise<Model>;
  writeOnnx(network: DenseNetwork): Promise<Uint8Array>;
  /** The function's values at `xs`, for drawing it. */
  curve(activation: Activation, xs: number[]): Promise<number[]>;
  /** The ONNX operators that `load` reads. */
  operators(): Promise<string[]>;
  /** Runs the matrix kernel on one thread, for timing it. Returns the floating-point operations done. */
  exerciseKernel(repeats: number): Promise<number>;
  /** Bytes of WebAssembly memory. It never shrinks, so this is the peak so far. */
  memory(): Promise<number>;
  dispose(): Promise<void>;
}

export interface EngineOptions {
  /** At most this many, the caller's included. The default is one per processor. */
  threads?: number;
}
