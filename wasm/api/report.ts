import type { Range } from './problem.ts';

export type Method = 'interval' | 'zonotope' | 'deeppoly' | 'optimized' | 'complete';
export type Arithmetic = 'float32' | 'exact';
export type Verdict = 'certified' | 'falsified' | 'unknown';
export type Reason = 'imprecise' | 'timeout' | 'budget' | 'rounding' | 'cancelled' | 'memory';

export interface Counterexample {
  input: number[];
  output: number[];
  parameters?: Record<string, number>;
}

/** The first bounding pass at one of `ModelInfo.layers`. */
export interface LayerBounds {
  lower: Float64Array;
  upper: Float64Array;
  /** For an activation, four numbers per neuron: the lower line's slope and intercept, then the upper's. */
  relaxations: Float64Array | null;
  /** How many of an activation's neurons are not linear on their input's bounds, and a 1 for each that is not. */
  unstable: number;
  isUnstable: Uint8Array;
}

/** A part of the region: ranges of `Detail.parameters` if there are any, else of the inputs if they were split. */
export interface Cell {
  case: number;
  ranges: Range[];
  verdict: Verdict;
}

export interface Detail {
  /** How many input regions the problem has. `layers`, `influence` and the report's `margins` are the first's. */
  cases: number;
  /** One per layer of the model; layer 0 is the region's enclosing box, before normalisation. */
  layers: LayerBounds[];
  /** Per input, the margin that its range costs the weakest constraint. */
  influence: Float64Array;
  parameters: { name: string; range: Range }[];
  partition: Cell[];
}

export interface Report {
  verdict: Verdict;
  reason: Reason | null;
  method: Method;
  arithmetic: Arithmetic;
  /** The proved lower bound on how far the property is from failing, if there is a finite one. */
  margin: number | null;
  /** Encloses the outputs that the property is about; null until the first pass ends, or if it overflowed. */
  bounds: { lower: number[]; upper: number[] } | null;
  /** The first pass's margin for each constraint: for a class property, each rival in ascending order. */
  margins: (number | null)[];
  /** The final operator that `bounds` and the margins are taken before, such as "Softmax". */
  scoresBefore: string | null;
  prediction: { output: number[]; class: number };
  counterexample: Counterexample | null;
  /** Running again with `budget: units` gives this report. `settled` is the share of the search that is done. */
  work: { subproblems: number; units: number; settled: number };
  seconds: { load: number; analysis: number };
  digest: string;
  /** Only if it was asked for. */
  detail?: Detail;
}

/** The largest size certified and the smallest falsified so far. */
export interface Bracket {
  certified: number | null;
  falsified: number | null;
}

export interface RadiusReport extends Report {
  radius: Bracket;
}

/** One line of back-substitution: the expression is at least `Σ terms + constant`, and that at least `bound`. */
export interface ExplanationStep {
  terms: { layer: number; neuron: number; coefficient: number }[];
  constant: number;
  bound: number;
}
