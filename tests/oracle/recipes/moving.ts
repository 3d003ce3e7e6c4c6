import { sizeOf, tensor, types } from '../graph.ts';
import type { Draft, Recipe } from './draft.ts';

function reshape(d: Draft): string {
  const shape = [1, 1, 1, 1].slice(0, d.dice.integer(1, 4));
  for (const size of d.shape) {
    const axis = d.dice.integer(Math.min(1, shape.length - 1), shape.length - 1);
    shape[axis] = (shape[axis] as number) * size;
  }
  const open = d.dice.integer(0, shape.length);
  return d.apply('Reshape', [
    d.graph.integers(shape.map((size, i) => (i === open ? -1 : size === d.shape[i] ? 0 : size))),
  ]);
}

function slice(d: Draft): string {
  const { dice, graph } = d;
  const axes = d.axes();
  const steps = axes.map(() => (d.since(10) ? dice.pick([1, 1, 2, -1, -2]) : 1));
  const firsts = axes.map((axis) => dice.integer(0, d.length(axis) - 1));
  const starts = firsts.map((first, i) => first - dice.pick([0, d.length(axes[i] as number)]));
  const ends = firsts.map((first, i) =>
    (steps[i] as number) > 0
      ? dice.pick([first + 1, first + 3, 2 ** 62])
      : dice.pick([-(2 ** 63), Math.max(first - 3, -1) || -99]),
  );
  if (!d.since(10)) return d.apply('Slice', [], { starts, ends, axes });
  const lists = [starts, ends.map((end) => (end === -1 ? -99 : end)), axes, steps];
  return d.apply(
    'Slice',
    lists.map((list) => graph.integers(list)),
  );
}

function split(d: Draft): string | false {
  const axis = d.axis();
  if (d.length(axis) < 2) return false;
  const first = d.dice.integer(1, d.length(axis) - 1);
  const sizes = [first, d.length(axis) - first];
  let parts: string[];
  if (d.since(18) && d.dice.chance()) parts = d.graph.several('Split', [d.x], { axis, num_outputs: 2 }, 2);
  else if (d.since(13)) parts = d.graph.several('Split', [d.x, d.graph.integers(sizes)], { axis }, 2);
  else parts = d.graph.several('Split', [d.x], { axis, split: sizes }, 2);
  return d.dice.chance() ? d.dice.pick(parts) : d.graph.node('Concat', parts.reverse(), { axis });
}

function pad(d: Draft): string {
  const { dice } = d;
  const mode = dice.pick(['constant', 'constant', 'reflect', 'edge', d.since(19) ? 'wrap' : 'constant']);
  const spatial = d.rank > 2 && dice.chance(0.7);
  const pads = [...d.shape, ...d.shape].map((size, i) => {
    if (spatial && i % d.rank < 2) return 0;
    return mode === 'constant' ? dice.integer(size > 2 ? -1 : 0, 1) : dice.integer(0, Math.min(2, size - 1));
  });
  const filled = mode === 'constant' && dice.chance(0.4);
  if (!d.since(11)) return d.apply('Pad', [], { mode, pads, value: filled ? { float: dice.real() } : undefined });
  return d.apply('Pad', [d.graph.integers(pads), filled ? d.weights([]) : ''], { mode });
}

function resize(d: Draft): string | false {
  if (!d.since(10)) return false;
  const { dice, graph } = d;
  const factors = d.shape.map((size, i) => (i < d.rank - 2 ? 1 : dice.pick([1, 2, 3, size % 2 === 0 ? 0.5 : 2])));
  const scales = (list: number[]) => graph.constant([list.length], list, 'float');
  if (!d.since(11)) return d.apply('Resize', [scales(factors.map(Math.ceil))]);
  const sizes = graph.integers(factors.map((factor, i) => factor * d.length(i)));
  const unused = () => (d.since(13) ? '' : scales([]));
  return d.apply('Resize', dice.chance() ? [unused(), scales(factors)] : [unused(), unused(), sizes], {
    coordinate_transformation_mode: dice.maybe(dice.pick(['asymmetric', 'align_corners', 'pytorch_half_pixel'])),
    nearest_mode: dice.maybe(dice.pick(['floor', 'ceil', 'round_prefer_ceil'])),
  });
}

/** Adds integers that the graph computes from the shape of `x` and two lists, so that their values show. */
function folded(opset: number, compute: (d: Draft, a: string, b: string) => string): Recipe {
  return (d) => {
    if (!d.since(opset)) return false;
    const { dice, graph } = d;
    const last = graph.node('Gather', [d.apply('Shape'), graph.integers([d.rank - 1], [])]);
    const a = graph.node('Sub', [
      graph.integers(dice.integers(d.length(-1), -3, 3).map((n) => n + d.length(-1))),
      last,
    ]);
    const b = graph.integers(Array.from({ length: d.length(-1) }, () => dice.pick([-2, -1, 1, 2, 3])));
    return d.apply('Add', [graph.node('Cast', [compute(d, a, b)], { to: types[graph.type] })]);
  };
}

const comparison = (type: string, opset = 9) => folded(opset, (d, a, b) => d.graph.node(type, [a, b]));
const logic = (type: string) =>
  folded(9, ({ graph }, a, b) =>
    graph.node(type, [graph.node('Less', [a, b]), graph.node('Cast', [a], { to: types.bool })]),
  );
const stepped = (type: string) =>
  folded(11, ({ graph }, a) => {
    const real = graph.node('Cast', [a], { to: types.float });
    return graph.node(type, [graph.node('Mul', [real, graph.constant([], [0.5], 'float')])]);
  });

export const moving: Record<string, Recipe> = {
  Identity: (d) => d.apply('Identity'),
  Dropout: (d) => d.apply('Dropout'),
  Flatten: (d) => d.apply('Flatten', [], { axis: d.dice.maybe(d.axis()) }),
  Reshape: reshape,
  Squeeze: (d) =>
    d.shape.includes(1) &&
    (d.dice.chance() ? d.apply('Squeeze') : d.graph.listing('Squeeze', d.x, 13, ['axes', [d.shape.indexOf(1)]])),
  Unsqueeze: (d) =>
    d.rank < 4 && d.graph.listing('Unsqueeze', d.x, 13, ['axes', d.dice.permutation(d.rank + 2).slice(0, 2)]),
  Transpose: (d) => d.apply('Transpose', [], { perm: d.dice.chance(0.8) ? d.dice.permutation(d.rank) : undefined }),
  Expand: (d) =>
    d.apply('Expand', [d.graph.integers([...d.dice.pick([[], [2]]), ...d.shape.map((size) => (size === 1 ? 2 : 1))])]),
  Concat: (d) =>
    d.graph.node('Concat', d.shuffled([d.x, d.dice.pick([d.sibling(), d.weights(d.shape)])]), { axis: d.axis() }),
  Split: split,
  DepthToSpace: (d) =>
    d.rank === 4 &&
    d.length(1) % 4 === 0 &&
    d.apply('DepthToSpace', [], { blocksize: 2, mode: d.since(11) ? d.dice.maybe('CRD') : undefined }),
  SpaceToDepth: (d) =>
    d.rank === 4 && d.length(2) % 2 === 0 && d.length(3) % 2 === 0 && d.apply('SpaceToDepth', [], { blocksize: 2 }),

  Slice: slice,
  Gather: (d) => {
    const axis = d.axis();
    const shape = d.dice.pick([[], [3], [2, 2]]);
    const indices = d.dice.integers(sizeOf(shape), d.since(11) ? -d.length(axis) : 0, d.length(axis) - 1);
    return d.apply('Gather', [d.graph.integers(indices, shape)], { axis });
  },
  GatherElements: (d) => {
    const axis = d.axis();
    const shape = d.shape.map((size) => d.dice.integer(1, size));
    const indices = d.dice.integers(sizeOf(shape), -d.length(axis), d.length(axis) - 1);
    return d.since(11) && d.apply('GatherElements', [d.graph.integers(indices, shape)], { axis });
  },
  GatherND: (d) => {
    const indexed = d.shape.slice(0, d.dice.integer(1, d.rank));
    const indices = [...indexed, ...indexed].map((size) => d.dice.integer(-size, size - 1));
    return d.since(11) && d.apply('GatherND', [d.graph.integers(indices, [2, indexed.length])]);
  },
  ScatterND: (d) => {
    const indexed = d.shape.slice(0, d.dice.integer(1, d.rank));
    const place = () =>
      d.graph.integers(
        indexed.map((size) => d.dice.integer(0, size - 1)),
        [1, indexed.length],
      );
    const updates = d.dice.chance()
      ? d.graph.node('GatherND', [d.sibling(), place()])
      : d.weights([1, ...d.shape.slice(indexed.length)]);
    return d.since(11) && d.apply('ScatterND', [place(), updates]);
  },
  Where: (d) => {
    const shape = d.narrower();
    const conditions = d.graph.constant(shape, d.dice.integers(sizeOf(shape), 0, 1), 'bool');
    return d.since(9) && d.graph.node('Where', [conditions, ...d.shuffled([d.x, d.operand()])]);
  },
  Pad: pad,
  Tile: (d) => d.apply('Tile', [d.graph.integers(d.dice.integers(d.rank, 1, 2))]),
  Resize: resize,
  Upsample: (d) => {
    const floats = d.shape.map((_, i) => (i < d.rank - 2 ? 1 : d.dice.integer(1, 3)));
    if (!d.since(9)) return d.apply('Upsample', [], { scales: { floats } });
    return !d.since(10) && d.apply('Upsample', [d.graph.constant([d.rank], floats, 'float')]);
  },

  Constant: (d) => {
    const value = tensor(d.graph.type, [d.length(-1)], d.dice.reals([d.length(-1)]));
    return d.apply('Add', [d.graph.node('Constant', [], { value: { tensor: value } })]);
  },
  ConstantOfShape: (d) => {
    const value = { tensor: tensor(d.graph.type, [1], [d.dice.real()]) };
    return d.since(9) && d.apply('Mul', [d.graph.node('ConstantOfShape', [d.apply('Shape')], { value })]);
  },
  Shape: folded(8, ({ graph }, a, b) => graph.node('Div', [graph.node('Mul', [a, a]), graph.node('Neg', [b])])),
  Size: folded(8, (d) => d.apply('Size')),
  ReduceProd: folded(8, (d) => d.graph.node('ReduceProd', [d.apply('Shape')])),
  Range: folded(11, (d) =>
    d.graph.node(
      'Range',
      [2, 3 - 3 * d.length(-1), -3].map((n) => d.graph.integers([n], [])),
    ),
  ),
  Equal: comparison('Equal'),
  Less: comparison('Less'),
  LessOrEqual: comparison('LessOrEqual', 12),
  Greater: comparison('Greater'),
  GreaterOrEqual: comparison('GreaterOrEqual', 12),
  And: logic('And'),
  Or: logic('Or'),
  Xor: logic('Xor'),
  Not: folded(9, ({ graph }, a, b) => graph.node('Not', [graph.node('Less', [a, b])])),
  Floor: stepped('Floor'),
  Ceil: stepped('Ceil'),
  Round: stepped('Round'),
  If: (d) =>
    d.graph.node('If', [d.graph.constant([], [d.dice.integer(0, 1)], 'bool')], {
      then_branch: d.graph.branch(() => d.apply('Add', [d.operand()])),
      else_branch: d.graph.branch(() => d.apply('Relu')),
    }),
  Mod: folded(10, (d, a, b) => d.graph.node('Mod', [a, b], { fmod: d.dice.maybe(1) })),
};
