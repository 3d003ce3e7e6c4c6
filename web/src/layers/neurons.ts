import { maxIndex } from 'd3-array';
import type { LayerInfo, ModelInfo } from '../../../wasm/api/engine.ts';
import type { Range } from '../../../wasm/api/problem.ts';
import type { LayerBounds } from '../../../wasm/api/report.ts';
import { formatBound } from '../controls/format.ts';

export interface Line {
  slope: number;
  intercept: number;
}

export interface NeuronProps {
  info: ModelInfo;
  bounds: LayerBounds[];
  layer: number;
  neuron: number;
  stale: boolean;
}

const textbookNames: Record<string, string> = { Gemm: 'Dense', MatMul: 'Dense', Relu: 'ReLU' };

/** A layer's kind as a textbook calls it, where ONNX calls it otherwise. */
export const typeName = (layer?: LayerInfo) =>
  !layer || layer.kind === 'input' ? 'Input' : (layer.kind !== 'product' && textbookNames[layer.type]) || layer.type;

export const layerTitle = (info: ModelInfo, layer: number) =>
  layer === 0 ? 'Input' : `Layer ${layer} (${typeName(info.layers[layer])})`;

export function widths({ lower, upper }: LayerBounds): Float64Array {
  const result = upper.slice();
  for (let neuron = 0; neuron < result.length; neuron++) result[neuron] = (upper[neuron] ?? 0) - (lower[neuron] ?? 0);
  return result;
}

export function boundsOf(layer: LayerBounds | undefined, neuron: number): Range {
  return [layer?.lower[neuron] ?? -Infinity, layer?.upper[neuron] ?? Infinity];
}

export const formatRange = ([lower, upper]: Range) =>
  `[${formatBound(lower, 'lower')}, ${formatBound(upper, 'upper')}]`;

export function linesOf(layer: LayerBounds | undefined, neuron: number): Record<'lower' | 'upper', Line> | null {
  const numbers = layer?.relaxations;
  const line = (at: number) => ({ slope: numbers?.[at] ?? 0, intercept: numbers?.[at + 1] ?? 0 });
  return numbers ? { lower: line(4 * neuron), upper: line(4 * neuron + 2) } : null;
}

/** The neuron whose two lines are furthest apart, or else the one with the widest bounds. */
export function loosestNeuron(info: ModelInfo, bounds: LayerBounds[], layer: number): number {
  const [own, source] = [bounds[layer], bounds[info.layers[layer]?.sources[0] ?? 0]];
  const gap = (width: number, neuron: number) => {
    const { lower, upper } = linesOf(own, neuron) ?? {};
    const [from, to] = boundsOf(source, neuron);
    return lower && upper ? ((upper.slope - lower.slope) * (from + to)) / 2 + upper.intercept - lower.intercept : width;
  };
  return own ? Math.max(0, maxIndex(widths(own).map(gap))) : 0;
}
