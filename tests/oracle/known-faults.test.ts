import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { engine, expectAgreementNear, layerTypes } from './checks.ts';
import { Dice } from './dice.ts';
import { Graph, tensor } from './graph.ts';

// Kinds of file that other verifiers misread or refuse.

type Build = (graph: Graph, x: string, weights: (...shape: number[]) => string) => string;

function example(shape: number[], build: Build, opset = 17) {
  const graph = new Graph(opset);
  const dice = new Dice(1);
  const output = build(graph, graph.input(shape), (...dims) => graph.constant(dims, dice.reals(dims)));
  return { bytes: graph.bytes(output), centre: dice.reals(shape) };
}

/** Checks the model against onnxruntime, and returns the layers that it becomes. */
async function agrees(shape: number[], build: Build, opset?: number): Promise<string[]> {
  const { bytes, centre } = example(shape, build, opset);
  await expectAgreementNear(bytes, centre);
  return layerTypes(bytes);
}

describe('the network that is loaded is the one in the file', () => {
  test.each([{ transA: 1 }, { transB: 1 }, { alpha: { float: -0.3 } }, { beta: { float: 2.5 } }])(
    'for a square Gemm with %o',
    (attributes) => agrees([3, 3], (g, x, w) => g.node('Gemm', [x, w(3, 3), w(3)], attributes)),
  );

  test.each(['Add', 'Sub', 'MatMul'])('for %s with the constant first', (type) =>
    agrees([3, 3], (g, x, w) => g.node(type, [w(3, 3), x])),
  );

  test('for BatchNormalization whose mean cancels its shift', () =>
    agrees([1, 2, 3], (g, x) => {
      const statistics = [
        [1.1, 0.7],
        [1.1e4, -0.7e4],
        [1e4, -1e4],
        [1, 1],
      ].map((values) => g.constant([2], values));
      const y = g.node('BatchNormalization', [x, ...statistics]);
      return g.node('Concat', [y, g.constant([1, 1, 3], [1e3, 1e3, 1e3])], { axis: 1 });
    }));

  test('for Conv and then MaxPool', () =>
    agrees([1, 2, 7, 6], (g, x, w) =>
      g.node('MaxPool', [g.node('Conv', [x, w(3, 2, 2, 3), w(3)])], { kernel_shape: [2, 2], strides: [2, 2] }),
    ));

  test('for a channels-last export, whose transpositions and padding cost no layer', async () => {
    const layers = await agrees([1, 5, 6, 3], (g, x, w) => {
      const padded = g.node('Pad', [x, g.integers([0, 1, 0, 0, 0, 1, 2, 0])]);
      const conv = g.node('Conv', [g.node('Transpose', [padded], { perm: [0, 3, 1, 2] }), w(4, 3, 3, 3)]);
      const relu = g.node('Relu', [g.node('Add', [g.node('Transpose', [conv], { perm: [0, 2, 3, 1] }), w(4)])]);
      return g.node('Add', [g.node('MatMul', [g.node('Flatten', [relu]), w(120, 3)]), w(3)]);
    });
    expect(layers).toEqual(['Conv', 'Relu', 'MatMul']);
  });

  test('for a sum that is read both before and after its bias', () =>
    agrees([1, 3], (g, x, w) => {
      const sum = g.node('MatMul', [x, w(3, 3)]);
      return g.node('Mul', [g.node('Add', [sum, w(3)]), sum]);
    }));

  test.each([12, 13])('for Softmax over a middle axis in opset %i', (opset) =>
    agrees([1, 3, 4], (g, x) => g.node('Softmax', [x], { axis: 1 }), opset),
  );

  test('for MaxPool after padding with minus infinity', () =>
    agrees([1, 1, 3, 3], (g, x) => {
      const padded = g.node('Pad', [x, g.integers([0, 0, 1, 1, 0, 0, 1, 1]), g.constant([], [-Infinity])]);
      return g.node('MaxPool', [padded], { kernel_shape: [2, 2] });
    }));

  test('with no normalisation that the file does not have', async () => {
    const model = await engine.load(example([1, 1, 2, 2], (g, x) => g.node('Flatten', [x])).bytes);
    expect([...(await model.evaluate([0, 0.25, 1, 255]))]).toEqual([0, 0.25, 1, 255]);
  });
});

describe('an ordinary export is accepted', () => {
  test('with two overlapping MaxPools', () =>
    agrees([1, 2, 8, 8], (g, x) => {
      const first = g.node('MaxPool', [x], { kernel_shape: [3, 3], strides: [2, 2], ceil_mode: 1 });
      return g.node('MaxPool', [first], { kernel_shape: [2, 2], pads: [1, 0, 0, 1] });
    }));

  test.each([0, 1])('with a padded AveragePool and count_include_pad %i', (count_include_pad) =>
    agrees([1, 2, 5, 5], (g, x) =>
      g.node('AveragePool', [x], { kernel_shape: [3, 3], pads: [1, 1, 1, 1], count_include_pad }),
    ),
  );

  test('that normalises with Div', () =>
    agrees([1, 3, 2, 2], (g, x, w) =>
      g.node('Div', [g.node('Sub', [x, w(3, 1, 1)]), g.constant([3, 1, 1], [0.229, 0.224, 0.225])]),
    ));

  test('with x.view(x.size(0), -1), which costs no layer', async () => {
    const layers = await agrees([1, 2, 3], (g, x, w) => {
      const batch = g.node('Gather', [g.node('Shape', [x]), g.integers([0], [])]);
      const shape = g.node('Concat', [g.node('Unsqueeze', [batch, g.integers([0])]), g.integers([-1])], { axis: 0 });
      return g.node('MatMul', [g.node('Reshape', [x, shape]), w(6, 2)]);
    });
    expect(layers).toEqual(['MatMul']);
  });

  test.each(['Softmax', 'LogSoftmax', 'Sigmoid'])('ending in %s, with the scores before it', async (type) => {
    const { bytes, centre } = example([1, 4], (g, x, w) =>
      g.node('Squeeze', [g.node(type, [g.node('MatMul', [x, w(4, 3)])])]),
    );
    await expectAgreementNear(bytes, centre);
    expect((await engine.load(bytes)).info).toMatchObject({ scoresLayer: 1, outputLayer: 2 });
  });

  test('ending in a Softmax over each of several rows, whose inputs do not order the outputs', async () => {
    const { info } = await engine.load(example([2, 3], (g, x) => g.node('Softmax', [x])).bytes);
    expect(info.scoresLayer).toBe(info.outputLayer);
  });

  test('ending in a transposed Sigmoid, with the scores in the order of the outputs', async () => {
    const model = await engine.load(example([2, 2], (g, x) => g.node('Transpose', [g.node('Sigmoid', [x])])).bytes);
    const scores = (await model.trace([1, 2, 3, 4]))[model.info.scoresLayer];
    expect([...(scores ?? [])]).toEqual([1, 3, 2, 4]);
  });

  test('with a residual Add of two dense layers', () =>
    agrees([1, 4], (g, x, w) =>
      g.node('Add', [g.node('Gemm', [x, w(4, 3), w(3)]), g.node('Gemm', [x, w(4, 3), w(3)])]),
    ));

  test('with a slice as Gather', () =>
    agrees([1, 3, 4], (g, x, w) =>
      g.node('MatMul', [g.node('Gather', [x, g.integers([-1], [])], { axis: 1 }), w(4, 2)]),
    ));

  test('with a squeeze behind an If, even where the other branch could not run', async () => {
    const { bytes } = example([1, 2], (g, x) => {
      const width = g.node('Gather', [g.node('Shape', [x]), g.integers([1])]);
      return g.node('If', [g.node('Equal', [width, g.integers([1])])], {
        then_branch: g.branch(() => g.node('Squeeze', [x, g.integers([1])])),
        else_branch: g.branch(() => g.node('Relu', [x])),
      });
    });
    expect(await layerTypes(bytes)).toEqual(['Relu']);
  });

  test("with PyTorch's threshold around a Softplus", async () => {
    const { bytes } = example([3], (g, x) =>
      g.node('Where', [g.node('Greater', [x, g.constant([], [20])]), x, g.node('Softplus', [x])]),
    );
    await expectAgreementNear(bytes, [-1, 20, 50]);
  });

  test.each(['half_pixel', 'pytorch_half_pixel', 'asymmetric'])('with bilinear upsampling by %s', (mode) =>
    agrees([1, 2, 3, 2], (g, x) =>
      g.node('Resize', [x, '', g.constant([4], [1, 1, 2, 4])], {
        mode: 'linear',
        coordinate_transformation_mode: mode,
      }),
    ),
  );

  function speltOut(g: Graph, x: string, idle = (y: string) => y) {
    const deviations = idle(g.node('Sub', [x, idle(g.node('ReduceMean', [x]))]));
    const variance = g.node('ReduceMean', [idle(g.node('Pow', [deviations, g.constant([], [2])]))]);
    return g.node('Div', [deviations, g.node('Sqrt', [g.node('Add', [variance, g.constant([], [1e-5])])])]);
  }

  test('with a constant that is normalised, which a runtime may fuse and not fold', async () => {
    const g = new Graph();
    const y = speltOut(g, g.constant([1, 4], [121.25, 120.1, 119.3, 120.7]));
    const model = await engine.load(g.bytes(g.node('Add', [g.input([1, 4]), y])));
    const problem = {
      version: 1,
      kind: 'local',
      input: { values: [0, 0, 0, 0] },
      region: {},
      property: { kind: 'class' },
    };
    const { bounds } = await model.verify(problem, { method: 'deeppoly' });
    // onnxruntime's fused kernel gives 1.2636, and exact arithmetic 1.2603.
    expect(bounds.lower[0]).toBeLessThan(1.2603);
    expect(bounds.upper[0]).toBeGreaterThan(1.2636);
  });

  test.each<[string, (g: Graph, x: string) => string]>([
    ['as one node', (g, x) => g.node('LayerNormalization', [x, g.constant([4], [1, 1, 1, 1])])],
    ['spelt out, which runtimes fuse', (g, x) => speltOut(g, x)],
    ['spelt out around a Dropout', (g, x) => speltOut(g, x, (y) => g.node('Dropout', [y]))],
    ['spelt out around a factor of one', (g, x) => speltOut(g, x, (y) => g.node('Mul', [g.constant([], [1]), y]))],
  ])('with LayerNormalization %s, whose bounds hold a variance that has cancelled', async (_, normalise) => {
    const g = new Graph();
    const model = await engine.load(g.bytes(normalise(g, g.input([1, 4]))));
    const x = [121.25, 120.1, 119.3, 120.7].map(Math.fround);
    const mean = (values: number[]) => Math.fround(values.reduce((sum, value) => Math.fround(sum + value)) / 4);
    const variance = mean(x.map((value) => Math.fround(value * value))) - Math.fround(mean(x) ** 2);
    const executed = (x[0] - mean(x)) / Math.sqrt(variance + 1e-5);
    const problem = { version: 1, kind: 'local', input: { values: x }, region: {}, property: { kind: 'class' } };
    const { bounds } = await model.verify(problem, { method: 'deeppoly' });
    expect(bounds.lower[0]).toBeLessThan(executed);
    expect(bounds.upper[0]).toBeGreaterThan(executed);
    const exact = (await model.verify(problem, { method: 'deeppoly', arithmetic: 'exact' })).bounds;
    expect(exact.upper[0] - exact.lower[0]).toBeLessThan(1e-4);
    expect(Math.abs(executed - exact.lower[0])).toBeGreaterThan(5e-4);
  });

  test('but not with a label that its other output does not decide', async () => {
    const g = new Graph();
    const features = g.node('Relu', [g.input([1, 2])]);
    const label = g.node('ArgMax', [g.node('MatMul', [features, g.constant([2, 2], [1, 0, -3, 0])])], { axis: 1 });
    await expect(engine.load(g.bytes(label, features))).rejects.toThrow(/export the scores/);
  });

  test("from scikit-learn, whose label is left out and cannot be mistaken for a property's Y_0", async () => {
    const g = new Graph();
    const scaled = g.node('Scaler', [g.input(['n', 2])], { offset: { floats: [1, 2] }, scale: { floats: [2, 0.5] } });
    const probabilities = g.node('Softmax', [scaled]);
    const label = g.node('ArrayFeatureExtractor', [g.integers([7, 9]), g.node('ArgMax', [probabilities], { axis: 1 })]);
    const named = g.node('ZipMap', [probabilities], { classlabels_int64s: [7, 9] });
    for (const node of g.nodes) if (/Scaler|Extractor|ZipMap/.test(node.opType)) node.domain = 'ai.onnx.ml';
    const model = await engine.load(g.bytes(g.node('Reshape', [label, g.integers([-1])]), named));
    expect([...((await model.trace([2, 8]))[model.info.scoresLayer] ?? [])]).toEqual([2, 3]);
    expect(model.info.outputs).toEqual([{ name: named, shape: [1, 2] }]);
    const text = `${['X_0', 'X_1', 'Y_0'].map((name) => `(declare-const ${name} Real)`).join('')}
      (assert (and (<= 0 X_0 1) (<= 0 X_1 1) (>= Y_0 8)))`;
    await expect(model.verify({ version: 1, kind: 'vnnlib', text })).rejects.toThrow(/not counting its label/);
  });

  test('with several inputs and outputs, laid end to end', async () => {
    const g = new Graph();
    const [a, b] = [g.input([1, 2]), g.input([2, 1])];
    await expectAgreementNear(g.bytes(g.node('Sub', [a, b]), g.node('Relu', [b])), [1, 2, -3, 5]);
  });

  test('with unsorted nodes, and an unsupported one that reaches no output', async () => {
    const g = new Graph();
    const x = g.input([1, 2]);
    g.node('ArgMax', [x]);
    const y = g.node('Neg', [g.node('Relu', [x])]);
    g.nodes.reverse();
    await expectAgreementNear(g.bytes(y), [1, -2]);
  });
});

describe('a model gives the same outputs', () => {
  const values = [1, -2, 0.5, 4];
  const { rawData, ...header } = tensor('float', [2, 2], values);

  function dense(weights: object, batch: number | string = 1, listed = false) {
    const g = new Graph();
    const name = g.initializer({ ...header, ...weights });
    if (listed) g.input([2, 2], name);
    return g.bytes(g.node('MatMul', [g.input([batch, 2], 'x'), name]));
  }

  const external = (entries: Record<string, string>) => ({
    dataLocation: 1,
    externalData: Object.entries(entries).map(([key, value]) => ({ key, value })),
  });
  const weights = {
    'net.onnx.data': new Uint8Array([9, 9, 9, ...rawData, 9]),
    'pointer.data': new TextEncoder().encode('version https://git-lfs.github.com/spec/v1\n'),
  };

  test.each<[string, Uint8Array]>([
    ['with a symbolic batch', dense({ rawData }, 'batch')],
    ['with a batch of -1', dense({ rawData }, -1)],
    ['with initializers listed as inputs', dense({ rawData }, 1, true)],
    ['with weights as a list of floats', dense({ floatData: values })],
    ['with weights in a second file', dense(external({ location: 'net.onnx.data', offset: '3', length: '16' }))],
    ['after gzip', gzipSync(dense({ rawData }))],
  ])('%s', async (_, bytes) => {
    const model = await engine.load(bytes, weights);
    expect(model.info.inputs).toEqual([{ name: 'x', shape: [1, 2] }]);
    expect([...(await model.evaluate([1, 10]))]).toEqual([6, 38]);
  });

  test.each<[string, Record<string, string>, RegExp]>([
    ['missing', { location: 'other.data' }, /other\.data/],
    ['a Git LFS pointer', { location: 'pointer.data' }, /"pointer.data" is a Git LFS pointer/],
    ['too short', { location: 'net.onnx.data', offset: '8' }, /beyond the end of "net.onnx.data"/],
    ['outside its folder', { location: 'sub/../../net.onnx.data' }, /not inside the model's folder/],
    ['at an absolute path', { location: '/net.onnx.data' }, /not inside the model's folder/],
  ])('or none, when its weight file is %s', (_, entries, message) =>
    expect(engine.load(dense(external(entries)), weights)).rejects.toThrow(message),
  );
});
