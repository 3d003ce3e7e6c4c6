/** Changes to a dense network. Each returns a new network, with the same inputs and outputs. */
import type { DenseNetwork } from '../../../wasm/api/engine.ts';
import { unit } from './walk.ts';

export type DenseLayer = DenseNetwork['layers'][number];

export function withLayer({ layers }: DenseNetwork, at: number, change: (layer: DenseLayer) => Partial<DenseLayer>) {
  return { layers: layers.map((layer, index) => (index === at ? { ...layer, ...change(layer) } : layer)) };
}

/** The new neuron sums its inputs, and nothing reads it yet, so the network's answers stay the same. */
export function addNeuron(network: DenseNetwork, at: number): DenseNetwork {
  const wider = withLayer(network, at, ({ weights, bias }) => ({
    weights: [...weights, (weights[0] ?? []).map(() => 1)],
    bias: [...bias, 0],
  }));
  return withLayer(wider, at + 1, ({ weights }) => ({ weights: weights.map((row) => [...row, 0]) }));
}

export function removeNeuron(network: DenseNetwork, at: number, neuron: number): DenseNetwork {
  const narrower = withLayer(network, at, ({ weights, bias }) => ({
    weights: weights.toSpliced(neuron, 1),
    bias: bias.toSpliced(neuron, 1),
  }));
  return withLayer(narrower, at + 1, ({ weights }) => ({ weights: weights.map((row) => row.toSpliced(neuron, 1)) }));
}

/** An identity matrix and a ReLU, just before the output layer. */
export function addLayer({ layers }: DenseNetwork): DenseNetwork {
  const inputs = layers.at(-1)?.weights[0] ?? [];
  const added = {
    weights: inputs.map((_, index) => unit(inputs.length, index)),
    bias: inputs.map(() => 0),
    activation: { name: 'relu', a: 0, b: 0 },
  };
  return { layers: layers.toSpliced(-1, 0, added) };
}

/** The next layer's rows are cut, or padded with zeros, to fit what it then reads. */
export function removeLayer({ layers }: DenseNetwork, at: number): DenseNetwork {
  const inputs = layers[at]?.weights[0] ?? [];
  return withLayer({ layers: layers.toSpliced(at, 1) }, at, ({ weights }) => ({
    weights: weights.map((row) => inputs.map((_, index) => row[index] ?? 0)),
  }));
}
