import { expect, test } from 'vitest';
import { InputError } from '../../wasm/api/errors.ts';
import { engine } from './checks.ts';
import { Graph, types } from './graph.ts';

async function refusal(bytes: Uint8Array): Promise<string> {
  const error = await engine.load(bytes).then(
    () => expect.fail('the model was accepted'),
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

function refusalOf(build: (graph: Graph, x: string) => string, opset = 19): Promise<string> {
  const graph = new Graph(opset);
  return refusal(graph.bytes(build(graph, graph.input([1, 2, 4, 4]))));
}

type Case = [what: string, build: (graph: Graph, x: string) => string, message: RegExp];

const ones = (g: Graph, count: number) => g.constant([count], Array(count).fill(1));
const third = (g: Graph) => g.node('Div', [g.constant([], [1]), g.constant([], [3])]);
const roughlyOne = (g: Graph) => g.node('Mul', [third(g), g.constant([], [3])]);

const branching = (g: Graph, x: string, taken: () => string) =>
  g.node('If', [g.constant([], [1], 'bool')], {
    then_branch: g.branch(taken),
    else_branch: g.branch(() => g.node('Relu', [x])),
  });
const nested = (g: Graph, x: string, depth: number): string =>
  depth === 0 ? x : branching(g, x, () => nested(g, x, depth - 1));

test.each<Case>([
  ['an unknown attribute', (g, x) => g.node('Relu', [x], { cap: 6 }), /node "relu0": Relu with attribute "cap"/],
  ['an attribute of the wrong type', (g, x) => g.node('LeakyRelu', [x], { alpha: 2 }), /alpha of the wrong type/],
  ['a cast to integers', (g, x) => g.node('Cast', [x], { to: types.int32 }), /Cast to integers/],
  ['a cast to half precision', (g, x) => g.node('Cast', [x], { to: types.float16 }), /16-bit floats/],
  ['half-precision weights', (g, x) => g.node('Add', [x, g.constant([1], [0], 'float16')]), /16-bit floats/],
  ['an input of integers', (g) => g.input([1], 'ids', 'int64'), /input "ids" holds integers/],
  [
    'a symbolic height',
    (g) => g.input(['n', 3, 'height', 8], 'image'),
    /"image" leaves the size of axis 2 \("height"\)/,
  ],
  ['training-mode Dropout', (g, x) => g.node('Dropout', [x, '', g.constant([], [1], 'bool')]), /training mode/],
  [
    'training-mode BatchNormalization',
    (g, x) => g.node('BatchNormalization', [x, ...Array(4).fill(ones(g, 2))], { training_mode: 1 }),
    /training mode/,
  ],
  ['a NaN weight', (g, x) => g.node('MatMul', [x, g.constant([4], [1, Number.NaN, 1, 1])]), /infinite or NaN/],
  ['an infinite bias', (g, x) => g.node('Add', [x, g.constant([], [Infinity])]), /infinite or NaN/],
  ['division by zero', (g, x) => g.node('Div', [x, g.constant([], [0])]), /divides by zero/],
  ['weights of the wrong size', (g, x) => g.node('MatMul', [x, ones(g, 5)]), /cannot multiply \[1, 2, 4, 4\] by/],
  ['an index out of range', (g, x) => g.node('Gather', [x, g.integers([2])], { axis: 1 }), /index 2 where there are 2/],
  [
    'linear resizing by three',
    (g, x) => g.node('Resize', [x, '', g.constant([4], [1, 1, 3, 3])], { mode: 'linear' }),
    /mode "linear"/,
  ],
  ['a label as the only output', (g, x) => g.node('ArgMax', [x]), /export the scores/],
  [
    'a backward slice to the greatest integer',
    (g, x) => g.node('Slice', [x, ...[-1, 2 ** 31 - 1, 3, -1].map((n) => g.integers([n]))]),
    /runtimes differ/,
  ],
  [
    'ceil_mode with automatic padding',
    (g, x) => g.node('MaxPool', [x], { kernel_shape: [3, 3], strides: [2, 2], auto_pad: 'VALID', ceil_mode: 1 }),
    /runtimes differ/,
  ],
  [
    'pooling indices',
    (g, x) => g.several('MaxPool', [x], { kernel_shape: [2, 2] }, 2)[1] as string,
    /output 2 is used/,
  ],
  [
    'a condition on the input',
    (g, x) => g.node('Where', [g.node('Less', [x, x]), x, x]),
    /Less is supported only with/,
  ],
  [
    'a comparison that rounding decides',
    (g, x) => g.node('Where', [g.node('Equal', [roughlyOne(g), ones(g, 1)]), x, ones(g, 1)]),
    /Equal depends on how a runtime rounds/,
  ],
  [
    'an index that rounding decides',
    (g, x) => g.node('Gather', [x, g.node('Cast', [roughlyOne(g)], { to: types.int64 })], { axis: 1 }),
    /Cast depends on how a runtime rounds/,
  ],
  ['a fault in the branch that is taken', (g, x) => branching(g, x, () => g.node('Tan', [x])), /Tan is not supported/],
  [
    'automatic padding of a dilated pool',
    (g, x) => g.node('MaxPool', [x], { kernel_shape: [2, 2], dilations: [2, 2], auto_pad: 'SAME_UPPER' }),
    /runtimes differ/,
  ],
  [
    'automatic padding that skips cells',
    (g, x) => g.node('MaxPool', [x], { kernel_shape: [1, 1], strides: [4, 4], auto_pad: 'SAME_UPPER' }),
    /runtimes differ/,
  ],
  [
    'a second reflection',
    (g, x) => g.node('Pad', [x, g.integers([0, 0, 0, 4, 0, 0, 0, 0])], { mode: 'reflect' }),
    /runtimes differ/,
  ],
  ['deep nesting', (g, x) => nested(g, x, 9), /nests If more than 8 deep/],
  [
    'a Softplus with a low threshold',
    (g, x) => g.node('Where', [g.node('Greater', [x, ones(g, 1)]), x, g.node('Softplus', [x])]),
    /threshold below 15/,
  ],
  ['a tensor that is never defined', (g) => g.node('Relu', ['ghost']), /"ghost" but never defines it/],
  ['a cycle', (g, x) => g.node('Add', [x, 'add0:0']), /cycle/],
  [
    'an operator of another domain',
    (g, x) => {
      const y = g.node('Relu', [x]);
      for (const node of g.nodes) node.domain = 'com.example';
      return y;
    },
    /Relu from the domain "com.example"/,
  ],
])('%s is refused by name', async (_, build, message) => {
  expect(await refusalOf(build)).toMatch(message);
});

test('an average over cells that only ceil_mode adds is refused in the opsets where onnxruntime counts them', async () => {
  const window = { kernel_shape: [3, 3], strides: [2, 2], ceil_mode: 1, count_include_pad: 1 };
  expect(await refusalOf((g, x) => g.node('AveragePool', [x], window), 18)).toMatch(/differ before opset 19/);
});

test.each([6, 99])('opset %i is refused', async (opset) => {
  expect(await refusalOf((g, x) => g.node('Relu', [x]), opset)).toContain(`opset ${opset}`);
});

test('every unsupported node is listed at once, even behind another', async () => {
  const message = await refusalOf((g, x) => {
    const first = g.node('Tan', [g.node('Relu', [g.node('LSTM', [x])])]);
    const second = g.node('Resize', [first, '', ones(g, 4)], { mode: 'cubic' });
    return g.node('Add', [g.node('Tan', [second]), g.node('Cast', [x], { to: types.int64 })]);
  });
  expect(message).toContain('node "lstm0": LSTM is not supported');
  expect(message).toMatch(/nodes "tan\d", "tan\d": Tan is not supported/);
  expect(message).toContain('Resize with mode "cubic"');
  expect(message).toContain('Cast to integers');
  expect(message).not.toContain('Relu');
});

const repeated = (count: number, start: string, step: (x: string) => string) =>
  Array.from({ length: count }).reduce<string>(step, start);

test.each<Case>([
  ['input', (g) => g.input([1, 2 ** 20, 2 ** 20]), /limit is \d+ elements/],
  ['initializer', (g) => g.initializer({ dims: [2 ** 40], dataType: 1 }), /limit is \d+ elements/],
  ['initializer with no data', (g) => g.initializer({ dims: [2 ** 25], dataType: 1 }), /but 0 values/],
  ['ConstantOfShape', (g) => g.node('ConstantOfShape', [g.integers([2 ** 31, 2 ** 33])]), /limit is \d+ elements/],
  ['Expand', (g, x) => g.node('Expand', [x, g.integers([2 ** 21, 1, 1, 1])]), /limit is \d+ elements/],
  ['Pad', (g, x) => g.node('Pad', [x, g.integers([0, 0, 0, 2 ** 40, 0, 0, 0, 0])]), /limit is \d+ elements/],
  [
    'Range',
    (g) =>
      g.node(
        'Range',
        [0, 2 ** 40, 1].map((n) => g.integers([n], [])),
      ),
    /limit is \d+ elements/,
  ],
  ['rank', (g, x) => g.node('Unsqueeze', [x, g.integers([0, 1, 2, 3, 4])]), /9 dimensions; the limit is 8/],
  [
    'pooling window',
    (g, x) => g.node('AveragePool', [x], { kernel_shape: [999, 999], pads: [998, 998, 998, 998] }),
    /expands to more than/,
  ],
])('a few bytes that declare a huge %s are refused without allocating it', async (_, build, message) => {
  const before = await engine.memory();
  expect(await refusalOf(build)).toMatch(message);
  expect((await engine.memory()) - before).toBeLessThan(16 << 20);
});

test('a small file cannot expand without limit', async () => {
  const message = await refusalOf((g, x) =>
    repeated(200, g.node('Expand', [x, g.integers([2 ** 14, 1, 1, 1])]), (y) => g.node('Relu', [y])),
  );
  expect(message).toMatch(/expands to more than/);
});

test('a chain of 20,000 nodes needs no deep stack', async () => {
  const g = new Graph();
  const model = await engine.load(g.bytes(repeated(20_000, g.input([1]), (x) => g.node('Identity', [x]))));
  expect([...(await model.evaluate([3]))]).toEqual([3]);
});

test.each<[string, string, RegExp]>([
  ['an empty file', '', /empty/],
  ['a web page', '\n\n<!doctype html><title>404</title>', /a web page, not an ONNX model/],
  ['a PyTorch checkpoint', 'PK\x03\x04archive/data.pkl', /torch\.onnx\.export/],
  ['a Keras file', '\x89HDF\r\n\x1a\n', /Keras/],
  ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\n', /git lfs pull/],
  ['a length that wraps around 32 bits', '\x08\x07\x12\xfa\xff\xff\xff\x0f', /cut short or damaged/],
])('%s is named for what it is', async (_, text, message) => {
  expect(await refusal(new Uint8Array(Buffer.from(text, 'latin1')))).toMatch(message);
});
