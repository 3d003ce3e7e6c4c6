/** Gathers what the walk-through shows from the engine's trace. Nothing here computes a bound. */
import type { DenseNetwork, LayerInfo, Model } from '../../../wasm/api/engine.ts';
import { InputError } from '../../../wasm/api/errors.ts';
import type { Problem } from '../../../wasm/api/problem.ts';
import type { ExplanationStep, LayerBounds } from '../../../wasm/api/report.ts';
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

/** The model's weights, if it is small enough to write out. */
export async function readSmallNetwork(model: Model | null): Promise<DenseNetwork | null> {
  if (!model || model.info.layers.some(({ size }) => size > widestLayer)) return null;
  const network = await model.toDense();
  return network && network.layers.length <= mostLayers ? network : null;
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

async function readNeuron(model: Model, problem: Problem, found: LayerBounds, layer: number, index: number) {
  const { layers } = model.info;
  const bounds = { lower: found.lower[index] ?? Number.NaN, upper: found.upper[index] ?? Number.NaN };
  const neuron = { variable: variableOf(layers, layer, index), layer, index, bounds, unstable: false };
  if (found.relaxations) {
    const variable = variableOf(layers, layers[layer]?.sources[0] ?? 0, index);
    const line = ([coefficient = 0, constant = 0]: Float64Array) => ({ terms: [{ variable, coefficient }], constant });
    const [lower, upper] = [
      line(found.relaxations.subarray(4 * index)),
      line(found.relaxations.subarray(4 * index + 2)),
    ];
    return { ...neuron, constraints: { lower, upper } };
  }
  // An affine neuron's constraint is the first step of its own back-substitution, normalisation included.
  const [, step] = layer === 0 ? [] : await model.explain(problem, layer, unit(found.lower.length, index), options);
  const from = (side: Side) => (step ? expressionOf(layers, step) : { terms: [], constant: bounds[side] });
  return { ...neuron, constraints: { lower: from('lower'), upper: from('upper') } };
}

export async function readWalk(model: Model, problem: Problem, network: DenseNetwork): Promise<Walk> {
  const { detail, prediction, margins, bounds } = await model.verify(problem, { ...options, detail: true });
  if (!detail || !bounds) throw new InputError('The bounds overflow on this region. Try a smaller one.');
  const layers = await Promise.all(
    model.info.layers.map(async (info, layer) => {
      const found = detail.layers[layer];
      const reading = found
        ? Array.from(found.lower, (_, index) => readNeuron(model, problem, found, layer, index))
        : [];
      return { kind: info.kind, title: titleOf(info), neurons: await Promise.all(reading) };
    }),
  );
  const neurons: Neuron[] = layers.flatMap((layer) => layer.neurons);
  const scale = Math.max(...neurons.flatMap(({ bounds }) => [Math.abs(bounds.lower), Math.abs(bounds.upper)]));
  const notation = new Notation(
    network.layers.flatMap(({ weights, bias }) => [...weights.flat(), ...bias]),
    scale,
  );
  for (const neuron of neurons) {
    const { lower, upper } = neuron.constraints;
    neuron.unstable = neuron.layer > 0 && notation.expression(lower) !== notation.expression(upper);
  }
  return { model, problem, layers, neurons, predicted: prediction.class, margins, notation };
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
