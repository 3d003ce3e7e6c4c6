import { types } from '../graph.ts';
import type { Draft, Recipe } from './draft.ts';

const plain =
  (type: string, opset = 0): Recipe =>
  (d) =>
    d.since(opset) && d.apply(type);
const ofPositive =
  (type: string): Recipe =>
  (d) =>
    d.graph.node(type, [d.positive()]);
const binary =
  (type: string): Recipe =>
  (d) =>
    d.graph.node(type, d.shuffled([d.x, d.operand()]));
const variadic =
  (type: string): Recipe =>
  (d) =>
    d.graph.node(
      type,
      d.shuffled([d.x, ...Array.from({ length: d.dice.pick([0, 1, 1, 1, 2, 3]) }, () => d.operand())]),
    );

const float = (d: Draft, lower: number, upper: number) => d.dice.maybe({ float: d.dice.real(lower, upper) });

function reduction(type: string, axesSince = 18): Recipe {
  return (d) => {
    const x = type === 'ReduceL2' ? d.positive() : d.x;
    if (d.dice.chance(0.15)) return d.graph.node(type, [x]);
    return d.graph.listing(type, x, axesSince, ['axes', d.axes()], { keepdims: d.dice.maybe(d.dice.integer(0, 1)) });
  };
}

function softmax(type: string): Recipe {
  return (d) => d.apply(type, [], { axis: d.rank > 1 ? d.dice.maybe(d.axis()) : 0 });
}

export const elementwise: Record<string, Recipe> = {
  Relu: plain('Relu'),
  LeakyRelu: (d) => d.apply('LeakyRelu', [], { alpha: float(d, -1, 3) }),
  PRelu: (d) => d.apply('PRelu', [d.stored(d.narrower(), -1, 3)]),
  Abs: plain('Abs'),
  HardSigmoid: (d) => d.apply('HardSigmoid', [], { alpha: float(d, -2, 2), beta: float(d, -1, 1) }),
  HardSwish: plain('HardSwish', 14),
  Sigmoid: plain('Sigmoid'),
  Tanh: plain('Tanh'),
  Elu: (d) => d.apply('Elu', [], { alpha: float(d, 0.1, 3) }),
  Selu: (d) => d.apply('Selu', [], { alpha: float(d, 0.1, 3), gamma: float(d, 0.5, 2) }),
  Celu: (d) => d.since(12) && d.apply('Celu', [], { alpha: float(d, 0.5, 3) }),
  Softplus: plain('Softplus'),
  Softsign: plain('Softsign'),
  Mish: plain('Mish', 18),
  Swish: (d) => d.since(24) && d.apply('Swish', [], { alpha: float(d, 0.5, 2) }),
  Gelu: (d) => d.since(20) && d.apply('Gelu', [], { approximate: d.dice.maybe('tanh') }),
  Erf: plain('Erf', 9),
  Exp: (d) => d.graph.node('Exp', [d.apply('Sin')]),
  Log: ofPositive('Log'),
  Sin: plain('Sin'),
  Cos: plain('Cos'),
  Reciprocal: ofPositive('Reciprocal'),
  Sqrt: ofPositive('Sqrt'),
  Pow: (d) =>
    d.dice.chance()
      ? d.apply('Pow', [d.graph.constant([], [d.dice.integer(1, 3)])])
      : d.graph.node('Pow', [d.positive(), d.stored(d.narrower(), -2, 2)]),
  Softmax: softmax('Softmax'),
  LogSoftmax: softmax('LogSoftmax'),

  Add: binary('Add'),
  Sub: binary('Sub'),
  Mul: binary('Mul'),
  Div: (d) =>
    d.dice.chance()
      ? d.apply('Div', [d.weights(d.narrower(), 0.3, 3)])
      : d.graph.node('Div', [d.operand(), d.positive(d.sibling())]),
  Neg: plain('Neg'),
  Sum: variadic('Sum'),
  Mean: variadic('Mean'),
  Max: variadic('Max'),
  Min: variadic('Min'),
  Clip: (d) =>
    d.since(11)
      ? d.apply('Clip', [d.dice.maybe(d.weights([], -1, 0.3)) ?? '', d.dice.maybe(d.weights([], 0, 1)) ?? ''])
      : d.apply('Clip', [], { min: float(d, -1, 0), max: float(d, 0, 1) }),
  Cast: (d) => {
    const other = d.apply('Cast', [], { to: d.graph.type === 'float' ? types.double : types.float });
    return d.graph.node('Cast', [d.graph.node('Mul', [other, other])], { to: types[d.graph.type] });
  },
  CastLike: (d) =>
    d.since(15) && d.apply('Mul', [d.graph.node('CastLike', [d.graph.constant([], [0.1], 'double'), d.x])]),

  ReduceSum: reduction('ReduceSum', 13),
  ReduceMean: reduction('ReduceMean'),
  ReduceMax: reduction('ReduceMax'),
  ReduceMin: reduction('ReduceMin'),
  ReduceL1: reduction('ReduceL1'),
  ReduceL2: reduction('ReduceL2'),
  ReduceSumSquare: reduction('ReduceSumSquare'),
  CumSum: (d) =>
    d.since(11) &&
    d.apply('CumSum', [d.graph.integers([d.axis()], [])], { exclusive: d.dice.maybe(1), reverse: d.dice.maybe(1) }),
};
