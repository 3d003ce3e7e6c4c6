/**
 * Draws a network with friendly bounds. Whole networks drawn at random almost never have them, so it is built a layer
 * at a time: one pass of the engine bounds many candidate neurons, and the first that suit are kept.
 */
import type { DenseNetwork } from '../../api/engine.ts';
import type { LocalProblem } from '../../api/problem.ts';
import type { Vary } from '../assignment.ts';
import type { Lab } from '../lab.ts';
import { isFriendly, roundingGap } from '../numbers.ts';
import type { Dice } from './dice.ts';

export interface Recipe {
  /** Its sizes and activations are kept. */
  shape: DenseNetwork;
  vary: Vary;
  problem: LocalProblem;
  /** Whose bounds must be friendly, if the network is to be worked by hand. */
  method?: 'interval' | 'deeppoly';
}

interface Neuron {
  weights: number[];
  bias: number;
}

const spareCandidates = 18;
const mostAlternatives = 4;

/** Any property will do where only the outputs' bounds are wanted. */
export const withAnyProperty = (problem: LocalProblem, outputs: number): LocalProblem => ({
  ...problem,
  property: { kind: 'linear', constraints: [{ coefficients: Array(outputs).fill(1), constant: 0 }] },
});

function suits(lower: number, upper: number, activated: boolean, method: Recipe['method']): boolean {
  if (method && !(isFriendly(lower) && isFriendly(upper))) return false;
  if (!activated) return upper - lower > 10 * roundingGap;
  // A neuron that is always on, or always off, leaves nothing to relax.
  if (lower > -roundingGap || upper < roundingGap) return false;
  const slope = upper / (upper - lower);
  return method !== 'deeppoly' || (isFriendly(slope) && isFriendly(slope * lower));
}

const layerOf = (neurons: Neuron[]) => ({
  weights: neurons.map(({ weights }) => weights),
  bias: neurons.map(({ bias }) => bias),
});

/** The different candidates for the layer after `before` whose bounds suit. */
async function suitableNeurons(recipe: Recipe, before: DenseNetwork['layers'], dice: Dice, lab: Lab) {
  const { shape, problem, method } = recipe;
  const { weights = [0], biases = [0] } = recipe.vary;
  const { activation, weights: rows = [] } = shape.layers[before.length] ?? {};
  const candidates = Array.from({ length: rows.length + spareCandidates }, () => ({
    weights: (rows[0] ?? []).map(() => dice.pick(weights)),
    bias: dice.pick(biases),
  }));
  const { bounds } = await lab.using({ layers: [...before, layerOf(candidates)] }, (model) =>
    model.verify(withAnyProperty(problem, candidates.length), { method: method ?? 'interval', arithmetic: 'exact' }),
  );
  const suitable: Neuron[] = [];
  for (const [index, neuron] of candidates.entries()) {
    const isNew = suitable.every((other) => other.weights.join() !== neuron.weights.join());
    const [lower = 0, upper = 0] = [bounds?.lower[index], bounds?.upper[index]];
    if (isNew && suits(lower, upper, Boolean(activation), method)) suitable.push(neuron);
  }
  return suitable;
}

/** A few networks that differ only in their last layer, since those come free. None if a layer's candidates run out. */
export async function drawNetworks(recipe: Recipe, dice: Dice, lab: Lab): Promise<DenseNetwork[]> {
  let networks: DenseNetwork[] = [{ layers: [] }];
  for (const { activation, bias } of recipe.shape.layers) {
    const before = networks[0]?.layers;
    if (!before) break;
    const neurons = await suitableNeurons(recipe, before, dice, lab);
    const length = Math.min(mostAlternatives, Math.floor(neurons.length / bias.length));
    networks = Array.from({ length }, () => ({
      layers: [...before, { ...layerOf(neurons.splice(0, bias.length)), ...(activation && { activation }) }],
    }));
  }
  return networks;
}
