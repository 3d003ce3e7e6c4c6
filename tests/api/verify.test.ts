import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { createEngine, InputError } from '../../wasm/api/node.ts';
import { guessPicture } from '../../wasm/api/picture.ts';
import { around, identity, toyOnnx, toyProblem, toyVnnlib } from './examples.ts';

const engine = await createEngine({ threads: 1 });
const toy = await engine.load(toyOnnx);
afterAll(() => engine.dispose());

const deeppoly = { method: 'deeppoly' } as const;

describe('the worked example', () => {
  test.each([toyProblem, toyVnnlib])(
    'has the published bounds, on the safe side, as a $kind problem',
    async (problem) => {
      const report = await toy.verify(problem, deeppoly);
      expect(report).toMatchObject({ verdict: 'certified', reason: null, prediction: { output: [1, 0], class: 0 } });
      const { lower, upper } = report.bounds;
      for (const slack of [1 - report.margin, 1 - lower[0], 0 - lower[1], upper[0] - 5.5, upper[1] - 2]) {
        expect(slack).toBeGreaterThanOrEqual(0);
        expect(slack).toBeLessThan(1e-4);
      }
    },
  );

  test('is beyond intervals', async () => {
    expect(await toy.verify(toyProblem, { method: 'interval' })).toMatchObject({
      verdict: 'unknown',
      reason: 'imprecise',
    });
  });

  test('is falsified for the other class, by an input that gives the reported output', async () => {
    const { verdict, counterexample } = await toy.verify({ ...toyProblem, property: { kind: 'class', label: 1 } });
    expect(verdict).toBe('falsified');
    expect([...(await toy.evaluate(counterexample.input))]).toEqual(counterexample.output);
    expect(counterexample.output[0]).toBeGreaterThanOrEqual(counterexample.output[1]);
  });

  test('is explained down to the input', async () => {
    const steps = await toy.explain(toyProblem, toy.info.outputLayer, [1, -1], deeppoly);
    expect(steps[0].bound).toBeCloseTo(-1, 3);
    expect(Math.max(...steps.map((step) => step.bound))).toBeCloseTo(1, 3);
    expect(steps.at(-1).terms.every((term) => term.layer === 0)).toBe(true);
  });

  test('is bounded under other lower slopes', async () => {
    const expression = [toyProblem, toy.info.outputLayer, [1, -1], deeppoly];
    // x5 + x6 + 1 >= x3 + x4 / 2 + 1 = 1.5 x1 + 0.5 x2 + 1.
    const bounds = await toy.trySlopes(...expression, [[1, 0.5, 1, 0], [], [0, 0, 1, 1]]);
    expect(bounds).toEqual([-1, 1, 1].map((bound) => expect.closeTo(bound, 3)));
    expect((await toy.explain(...expression, [1, 0.5, 1, 0])).at(-1).bound).toBe(bounds[0]);
  });

  test('survives being written out and read back', async () => {
    const copy = await engine.load(await engine.writeOnnx(await toy.toDense()));
    expect(await copy.evaluate([0.5, -0.25, 1, 1])).toEqual(await toy.evaluate([0.5, -0.25, 1, 1]));
    const text = await toy.toVnnlib(toyProblem);
    expect((await copy.verify({ ...toyVnnlib, text }, deeppoly)).margin).toBeCloseTo(1, 3);
  });
});

describe('a model', () => {
  test('has the hash of its file, gzipped or not', async () => {
    const hash = createHash('sha256').update(toyOnnx).digest('hex');
    expect(toy.info.sha256).toBe(hash);
    expect((await engine.load(gzipSync(toyOnnx))).info.sha256).toBe(hash);
    expect((await engine.load(toyOnnx, { 'unused.data': new Uint8Array(4) })).info.sha256).toBe(hash);
  });

  test.each([
    [[1, 1, 28, 28], { width: 28, height: 28, channels: 1, layout: 'channels-first' }],
    [[1, 784, 1], { width: 28, height: 28, channels: 1 }],
    [[1, 3, 20, 30], { width: 30, height: 20, channels: 3, layout: 'channels-first' }],
    [[1, 20, 30, 3], { width: 30, height: 20, channels: 3, layout: 'channels-last' }],
    [[1, 20, 30, 1], { width: 30, height: 20, channels: 1 }],
  ])('with input %j takes a picture', (shape, picture) => {
    expect(guessPicture(shape)).toMatchObject(picture);
  });

  test.each([[[1, 1, 1, 5]], [[1, 100]], [[1, 2, 50]], [[1, 16, 8, 8]]])('with input %j takes no picture', (shape) => {
    expect(guessPicture(shape)).toBeNull();
  });

  test('that is disposed of refuses work, while its runs go on', async () => {
    const model = await engine.load(toyOnnx);
    const run = await model.start(toyProblem);
    await model.dispose();
    await expect(model.verify(toyProblem)).rejects.toThrow('disposed of');
    expect((await run.advance()).verdict).toBe('certified');
    await run.dispose();
  });
});

describe('a normalisation', () => {
  const normalisation = { mean: [10], std: [4] };
  const problem = around([10, 10], 4, { normalisation });

  test("leaves layers with the model's own numbers", async () => {
    const { verdict, detail } = await toy.verify(problem, { ...deeppoly, detail: true });
    expect(verdict).toBe('certified');
    expect(detail.layers.map(({ lower }) => lower.length)).toEqual(toy.info.layers.map(({ size }) => size));
    expect(detail.layers[0].lower[0]).toBeCloseTo(6, 3);
    expect(detail.layers[1].lower[0]).toBeCloseTo(-2, 3);
    expect((await toy.trace([14, 8], normalisation)).slice(1)).toEqual((await toy.trace([1, -0.5])).slice(1));
    const layersOf = async (asked) =>
      (await toy.explain(asked, 1, [1, 0], deeppoly)).map((step) => step.terms.map((term) => term.layer));
    expect(await layersOf(problem)).toEqual(await layersOf(toyProblem));
  });

  test('is applied to the box that is written as VNN-LIB', async () => {
    const { lower, upper } = await toy.preview({ ...toyVnnlib, text: await toy.toVnnlib(problem) }, 0);
    expect(lower[0]).toBeCloseTo(-1, 6);
    expect(upper[1]).toBeCloseTo(1, 6);
  });

  test("follows the picture's layout", async () => {
    const model = await engine.load(await engine.writeOnnx(identity(4)));
    const channels = { mean: [1, 2], std: [1] };
    const outputs = async (layout) => {
      const picture = { width: 2, height: 1, channels: 2, layout, range: [0, 1] };
      const asked = around([], 0, { input: { values: [0, 0, 0, 0], picture }, normalisation: channels });
      return (await model.verify(asked, deeppoly)).prediction.output;
    };
    expect(await outputs('channels-first')).toEqual([-1, -1, -2, -2]);
    expect(await outputs('channels-last')).toEqual([-1, -2, -1, -2]);
  });
});

describe('a problem', () => {
  test('is put in words, with the names of its classes', async () => {
    expect(await toy.describe({ ...toyProblem, classNames: ['cat', 'dog'] })).toMatch(
      /^For .* up to 1.*, “cat” stays above every other class\.$/,
    );
    const constraints = [{ coefficients: [-1, 2.5], constant: 3 }];
    expect(await toy.describe({ ...toyProblem, property: { kind: 'linear', constraints } })).toMatch(
      /, -Y_0 \+ 2\.5 Y_1 \+ 3 > 0\.$/,
    );
  });

  test('has seeded samples inside its box', async () => {
    const { samples } = await toy.preview(toyProblem, 20, 7);
    expect(samples.flatMap((sample) => [...sample]).filter((value) => Math.abs(value) <= 1)).toHaveLength(40);
    expect((await toy.preview(toyProblem, 20, 7)).samples).toEqual(samples);
    expect((await toy.preview(toyProblem, 20, 8)).samples).not.toEqual(samples);
  });

  test('has a radius, bracketed from both sides', async () => {
    const model = await engine.load(await engine.writeOnnx(identity(2)));
    const { radius } = await (await model.startRadius(around([1, 0], 0.1))).advance();
    expect(radius.certified).toBeLessThan(0.5);
    expect(radius.falsified).toBeGreaterThan(0.4999);
    expect(radius.falsified - radius.certified).toBeLessThan(0.01);
  });

  test('is resized as its radius is measured', async () => {
    expect(await toy.resize(toyProblem, 0.25)).toEqual({ noise: { kind: 'linf', eps: 0.25 } });
    const region = { noise: { kind: 'box', lower: [-1, 0], upper: [0.5, 2] } };
    expect(await toy.resize({ ...toyProblem, region }, 2)).toEqual({
      noise: { kind: 'box', lower: [-2, 0], upper: [1, 4] },
    });
  });
});

describe('bad input is an InputError that names the cause, and the engine goes on', () => {
  const verify = (changes: object, options?: object) => () => toy.verify({ ...toyProblem, ...changes }, options);
  test.each([
    ['a cut model', () => engine.load(toyOnnx.slice(0, 100)), /cut/],
    ['a cut gzip file', () => engine.load(gzipSync(toyOnnx).subarray(0, 60)), /gzip/],
    ['a path for a model', () => engine.load('toy.onnx'), /Uint8Array/],
    ['a misspelt key', verify({ region: { rotate: [-5, 5] } }), /problem\.region: .*"rotate"/],
    ['a NaN', verify({ input: { values: [0, Number.NaN] } }), /problem\.input\.values: item 1/],
    ['a negative size', verify({ region: { noise: { kind: 'linf', eps: -1 } } }), /problem\.region\.noise\.eps/],
    ['a later version', verify({ version: 2 }), /version 1 only/],
    ['a wrong input size', verify({ input: { values: [0, 0, 0] } }), /3 values, but the network takes 2/],
    ['a label that is no class', verify({ property: { kind: 'class', label: 2 } }), /class/],
    ['a wrong number of means', verify({ normalisation: { mean: [0, 0, 0], std: [1] } }), /mean has 3 numbers/],
    ['a zero deviation', verify({ normalisation: { mean: [0], std: [0] } }), /std/],
    ['an unknown method', verify({}, { method: 'crown' }), /options\.method: .*deeppoly/],
    ['a negative timeout', verify({}, { timeout: -1 }), /options\.timeout/],
    ['a layer that is not there', () => toy.explain(toyProblem, 99, [1]), /no layer 99/],
    ['too few slopes', () => toy.explain(toyProblem, 1, [1, 0], deeppoly, [1]), /each of the 4 ReLUs/],
    ['a slope above 1', () => toy.trySlopes(toyProblem, 1, [1, 0], deeppoly, [[0, 2, 0, 0]]), /from 0 to 1/],
    ['a ball as VNN-LIB', () => toy.toVnnlib({ ...toyProblem, region: { noise: { kind: 'l2', eps: 1 } } }), /box/],
    ['an unknown activation', () => engine.curve({ name: 'swoosh', a: 0, b: 0 }, [0]), /swoosh/],
    ['more than memory holds', () => toy.preview(toyProblem, 2 ** 31), /memory/],
  ])('%s', async (_, act, message) => {
    const error = await act().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
    expect((await toy.verify(toyProblem, deeppoly)).verdict).toBe('certified');
  });

  test('a fault in VNN-LIB has its place', async () => {
    const text = `${toyVnnlib.text}\n  (assert (<= Y_7 0))`;
    await expect(toy.describe({ ...toyVnnlib, text })).rejects.toMatchObject({ line: 4, column: 15 });
  });

  test('a gzip file stops expanding at the limit', async () => {
    const bomb = Buffer.concat(Array(300).fill(gzipSync(new Uint8Array(2 ** 20))));
    await expect(engine.load(bomb)).rejects.toThrow('limit of 256 MB');
  });
});
