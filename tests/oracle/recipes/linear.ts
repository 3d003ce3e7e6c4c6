import type { Attributes } from '../graph.ts';
import type { Draft, Recipe } from './draft.ts';

function gemm(d: Draft): string | false {
  if (d.rank !== 2) return false;
  const { dice } = d;
  const [transA, transB] = dice.integers(2, 0, 1);
  const free = dice.integer(1, 5);
  const first = dice.chance(0.7);
  const kept = d.length((first ? transA : !transB) ? 1 : 0);
  const inner = d.length((first ? transA : !transB) ? 0 : 1);
  const weights = d.weights((first ? transB : !transA) ? [free, inner] : [inner, free]);
  const shape = first ? [kept, free] : [free, kept];
  const bias = d.weights(dice.pick([shape, shape.slice(1), [shape[0] as number, 1], []]));
  const addend = dice.chance(0.2) ? d.graph.node('Mul', [bias, d.apply('ReduceMean')]) : bias;
  const operands = first ? [d.x, weights] : [weights, d.x];
  return d.graph.node('Gemm', d.since(11) && dice.chance(0.2) ? operands : [...operands, addend], {
    transA,
    transB,
    alpha: dice.maybe({ float: dice.real(-2, 2) }),
    beta: dice.maybe({ float: dice.real(-2, 2) }),
  });
}

function matmul(d: Draft): string {
  const { dice, graph } = d;
  const free = dice.integer(1, 4);
  const stack = [...dice.pick([[], [], [2]]), ...d.shape.slice(0, -2).map((size) => dice.pick([size, 1]))];
  const rows = d.length(d.rank > 1 ? -2 : -1);
  const swap = d.shape.map((_, i) => (d.rank < 2 || i < d.rank - 2 ? i : 2 * d.rank - 3 - i));
  return dice.pick([
    () => d.apply('MatMul', [d.weights([d.length(-1), free])]),
    () => d.apply('Add', [d.apply('MatMul', [d.weights([d.length(-1), 1])])]),
    () => graph.node('Add', [d.apply('MatMul', [d.weights([d.length(-1), free])]), d.weights([free])]),
    () => d.apply('MatMul', [d.weights([...stack, d.length(-1), free])]),
    () => d.apply('MatMul', [d.weights([d.length(-1)])]),
    () => graph.node('MatMul', [d.weights([...dice.pick([[], stack]), free, rows]), d.x]),
    () => graph.node('MatMul', [d.weights([rows]), d.x]),
    () => d.apply('MatMul', [graph.node('Transpose', [d.sibling()], { perm: swap })]),
    () => d.apply('MatMul', [graph.node('MatMul', [d.weights([d.length(-1), 2]), d.weights([2, free])])]),
  ])();
}

function windowOf(d: Draft, dilates: boolean): Attributes & { kernel_shape: number[] } {
  const { dice } = d;
  const kernel = d.shape.slice(2).map((size) => dice.integer(1, Math.min(3, size + 1)));
  const window = { kernel_shape: kernel, strides: dice.maybe(dice.integers(kernel.length, 1, 3)) };
  if (dice.chance(0.3)) {
    // onnxruntime takes neither dilations nor a stride beyond the kernel with these.
    const strides = kernel.map((size) => dice.integer(1, size));
    return { ...window, strides, auto_pad: dice.pick(['SAME_UPPER', 'SAME_LOWER', 'VALID']) };
  }
  return {
    ...window,
    pads: dice.maybe([...kernel, ...kernel].map((size) => dice.integer(0, size - 1))),
    dilations: dilates ? dice.maybe(dice.integers(kernel.length, 1, 2)) : undefined,
  };
}

/** Whether every window holds part of the picture. */
function fits(d: Draft, window: Attributes): boolean {
  const { kernel_shape: kernel, dilations, pads } = window as Record<string, number[] | undefined>;
  if (String(window.auto_pad).startsWith('SAME')) return true;
  return d.shape.slice(2).every((size, i) => {
    const dilation = dilations?.[i] ?? 1;
    const padded = size + (pads?.[i] ?? 0) + (pads?.[i + d.rank - 2] ?? 0);
    return dilation <= size && ((kernel?.[i] as number) - 1) * dilation < padded;
  });
}

function convolution(type: 'Conv' | 'ConvTranspose'): Recipe {
  return (d) => {
    if (d.rank < 3 || d.rank > 5) return false;
    const { dice } = d;
    const window = windowOf(d, true);
    const channels = d.length(1);
    const group = dice.pick([1, 1, channels, channels % 2 === 0 ? 2 : 1]);
    const outputs = group * dice.integer(1, 3);
    const bias = dice.chance(0.7) ? [d.weights([outputs])] : [];
    if (type === 'Conv') {
      const weights = d.weights([outputs, channels / group, ...window.kernel_shape]);
      return fits(d, window) && d.apply(type, [weights, ...bias], { ...window, group });
    }
    const extra = (window.strides as number[] | undefined)?.map((stride) => dice.integer(0, stride - 1));
    const weights = d.weights([channels, outputs / group, ...window.kernel_shape]);
    return d.apply(type, [weights, ...bias], { ...window, group, output_padding: dice.maybe(extra) });
  };
}

function pool(type: string, dilatesSince: number, extra: (d: Draft) => Attributes): Recipe {
  return (d) => {
    if (d.rank < 3 || d.rank > 5) return false;
    const window = windowOf(d, d.since(dilatesSince));
    const ceil_mode = d.since(10) && !window.auto_pad ? d.dice.maybe(1) : undefined;
    return fits(d, window) && d.apply(type, [], { ...window, ceil_mode, ...extra(d) });
  };
}

export const linear: Record<string, Recipe> = {
  Gemm: gemm,
  MatMul: matmul,
  Conv: convolution('Conv'),
  ConvTranspose: convolution('ConvTranspose'),
  MaxPool: pool('MaxPool', 10, () => ({})),
  AveragePool: pool('AveragePool', 19, (d) =>
    d.dice.chance() ? {} : { count_include_pad: 1, ...(!d.since(19) && { ceil_mode: undefined }) },
  ),
  GlobalMaxPool: (d) => d.rank >= 3 && d.apply('GlobalMaxPool'),
  GlobalAveragePool: (d) => d.rank >= 3 && d.apply('GlobalAveragePool'),
  BatchNormalization: (d) => {
    if (d.rank < 2) return false;
    const channels = [d.length(1)];
    const statistics = [d.weights(channels), d.weights(channels), d.weights(channels), d.weights(channels, 0.2, 2)];
    return d.apply('BatchNormalization', statistics, { epsilon: d.dice.maybe({ float: 0.01 }) });
  },
};
