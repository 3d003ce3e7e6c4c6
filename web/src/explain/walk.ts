/** Gathers what the walk-through shows from the engine's trace. Nothing here computes a bound. */
import type { DenseNetwork, LayerInfo, Model, ModelInfo } from '../../../wasm/api/engine.ts';
import { InputError } from '../../../wasm/api/errors.ts';
import type { Problem } from '../../../wasm/api/problem.ts';
import type { ExplanationStep, LayerBounds } from '../../../wasm/api/report.ts';
import { linesOf } from '../layers/neurons.ts';
import { hasSeveralCases } from '../plots/FirstCaseNote.tsx';
import { type Expression, Notation, type Side } from './notation.ts';

export interface Neuron {
  variable: number;
  layer: number;
  index: number;
  bounds: Record<Side, number>;
  /** Over earlier neurons; for an input, constants. */
  constraints: Record<Side, Expression>;
  unstable: boolean;
}

export interface Walk {
  model: Model;
  problem: Problem;
  layers: { kind: LayerInfo['kind']; title: string; neurons: Neuron[] }[];
  /** By variable, less one. */
  neurons: Neuron[];
  /** The class that the network gives the region's centre. */
  predicted: number;
  margins: (number | null)[];
  /** The region has other cases than the one that is written out. */
  isPartial: boolean;
  notation: Notation;
}

/** `coefficients · layer + constant`, to be bounded from one side. */
export interface Goal {
  layer: number;
  coefficients: number[];
  constant: number;
  side: Side;
}

export interface Step {
  expression: Expression;
  /** What the expression's own neurons' bounds give. */
  bound: number;
  /** The constraints that turned the step before into this one. */
  used: { neuron: Neuron; side: Side }[];
}

export const widestLayer = 16;
export const mostLayers = 8;

/** The paper works with real numbers, and so does a student. */
const options = { method: 'deeppoly', arithmetic: 'exact' } as const;

/** The layers to write out: all but a final softmax. Null if they are too many, too wide or of another kind. */
export function writableLayers({ layers }: ModelInfo): LayerInfo[] | null {
  const shown = layers.at(-1)?.kind === 'softmax' ? layers.slice(0, -1) : layers;
  const simple = shown.every(
    ({ kind, size }) => size <= widestLayer && ['input', 'affine', 'activation'].includes(kind),
  );
  return simple && shown.length <= 1 + 2 * mostLayers ? shown : null;
}

export const activationTitles: Record<string, string> = {
  relu: 'ReLU',
  leaky_relu: 'Leaky ReLU',
  sigmoid: 'Sigmoid',
  tanh: 'Tanh',
  abs: 'Absolute',
};

function titleOf({ kind, type, activation }: LayerInfo): string {
  if (activation) return activationTitles[activation.name] ?? type;
  return kind === 'input' ? 'Input' : kind === 'affine' ? 'Affine' : type;
}

function variableOf(layers: LayerInfo[], layer: number, neuron: number): number {
  return layers.slice(0, layer).reduce((count, { size }) => count + size, neuron + 1);
}

function expressionOf(layers: LayerInfo[], step: ExplanationStep, sign = 1, offset = 0): Expression {
  const terms = step.terms.map(({ layer, neuron, coefficient }) => ({
    variable: variableOf(layers, layer, neuron),
    coefficient: sign * coefficient,
  }));
  return { terms: terms.sort((a, b) => a.variable - b.variable), constant: sign * step.constant + offset };
}

export const unit = (size: number, index: number) => Array.from({ length: size }, (_, i) => Number(i === index));

/** An affine neuron's definition: its weights, or else the first step of its own back-substitution. */
async function definition(model: Model, problem: Problem, dense: DenseNetwork | null, layer: number, index: number) {
  const { layers } = model.info;
  const given = dense?.layers[layers.slice(0, layer).filter(({ kind }) => kind === 'affine').length];
  const weights = given?.weights[index];
  // The step takes in the normalisation, but leaves out neurons that are always zero.
  if (weights && !(layer === 1 && problem.normalisation)) {
    const terms = weights.map((coefficient, source) => ({
      variable: variableOf(layers, layer - 1, source),
      coefficient,
    }));
    return { terms, constant: given.bias[index] ?? 0 };
  }
  const [, step] = await model.explain(problem, layer, unit(layers[layer]?.size ?? 0, index), options);
  return step ? expressionOf(layers, step) : { terms: [], constant: 0 };
}

function readNeuron(
  layers: LayerInfo[],
  found: LayerBounds,
  layer: number,
  index: number,
  defined?: Expression,
): Neuron {
  const bounds = { lower: found.lower[index] ?? Number.NaN, upper: found.upper[index] ?? Number.NaN };
  const lines = linesOf(found, index);
  const constraint = (side: Side): Expression => {
    if (!lines) return defined ?? { terms: [], constant: bounds[side] };
    const { slope: coefficient, intercept: constant } = lines[side];
    return { terms: [{ variable: variableOf(layers, layers[layer]?.sources[0] ?? 0, index), coefficient }], constant };
  };
  const constraints = { lower: constraint('lower'), upper: constraint('upper') };
  return { variable: variableOf(layers, layer, index), layer, index, bounds, constraints, unstable: false };
}

export async function readWalk(model: Model, problem: Problem, infos: LayerInfo[]): Promise<Walk> {
  const [report, dense] = await Promise.all([model.verify(problem, { ...options, detail: true }), model.toDense()]);
  const { detail, prediction, margins, bounds } = report;
  if (!detail || !bounds) throw new InputError('The bounds overflow on this region. Try a smaller one.');
  const definitions = await Promise.all(
    infos.map(({ kind, size }, layer) => {
      const length = kind === 'affine' ? size : 0;
      return Promise.all(Array.from({ length }, (_, index) => definition(model, problem, dense, layer, index)));
    }),
  );
  const layers = infos.map((info, layer) => {
    const found = detail.layers[layer];
    const read = (index: number) =>
      found ? [readNeuron(infos, found, layer, index, definitions[layer]?.[index])] : [];
    return { kind: info.kind, title: titleOf(info), neurons: [...Array(info.size).keys()].flatMap(read) };
  });
  const neurons = layers.flatMap((layer) => layer.neurons);
  const weights = definitions.flat().flatMap(({ terms }) => terms.map(({ coefficient }) => coefficient));
  const scale = Math.max(...neurons.flatMap(({ bounds }) => [Math.abs(bounds.lower), Math.abs(bounds.upper)]));
  const notation = new Notation(weights, scale);
  for (const neuron of neurons) {
    const { lower, upper } = neuron.constraints;
    neuron.unstable = neuron.layer > 0 && notation.expression(lower) !== notation.expression(upper);
  }
  const isPartial = hasSeveralCases(report);
  return { model, problem, layers, neurons, predicted: prediction.class, margins, isPartial, notation };
}

export async function derive({ model, problem, neurons, notation }: Walk, goal: Goal): Promise<Step[]> {
  const sign = goal.side === 'lower' ? 1 : -1;
  const coefficients = goal.coefficients.map((coefficient) => sign * coefficient);
  const steps: Step[] = [];
  for (const step of await model.explain(problem, goal.layer, coefficients, options)) {
    const expression = expressionOf(model.info.layers, step, sign, goal.constant);
    expression.terms = expression.terms.filter(({ coefficient }) => !notation.isZero(coefficient));
    const before = steps.at(-1)?.expression.terms;
    if (before?.length === 0) break;
    const used = (before ?? []).flatMap(({ variable, coefficient }) => {
      const neuron = neurons[variable - 1];
      const kept = expression.terms.some((term) => term.variable === variable);
      return neuron && !kept ? [{ neuron, side: sign * coefficient > 0 ? 'lower' : 'upper' } as const] : [];
    });
    steps.push({ expression, bound: sign * step.bound + goal.constant, used });
  }
  return steps;
}
