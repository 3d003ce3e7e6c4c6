import { afterAll, beforeAll, expect } from 'vitest';
import type { Engine, Model } from '../../wasm/api/engine.ts';
import { createEngine } from '../../wasm/api/node.ts';
import type { Problem } from '../../wasm/api/problem.ts';
import type { Method } from '../../wasm/api/report.ts';
import { Dice } from './dice.ts';
import { type RuntimeOptions, runtimeOutputs } from './runtime.ts';

export let engine: Engine;

beforeAll(async () => {
  engine = await createEngine({ threads: 1 });
});
afterAll(() => engine.dispose());

const methods: Method[] = ['interval', 'zonotope', 'deeppoly', 'optimized', 'complete'];

export interface Box {
  lower: number[];
  upper: number[];
}

export function boxAround(centre: number[], radius: number): Box {
  return { lower: centre.map((x) => Math.fround(x - radius)), upper: centre.map((x) => Math.fround(x + radius)) };
}

/** The two extreme corners, other corners and inner points. */
function pointsIn({ lower, upper }: Box, dice: Dice): number[][] {
  const point = (choose: (low: number, high: number) => number) =>
    lower.map((low, i) => choose(low, upper[i] as number));
  const corners = Array.from({ length: 6 }, () => point((low, high) => dice.pick([low, high])));
  const inner = Array.from({ length: 3 }, () => point((low, high) => dice.real(low, high)));
  return [lower, upper, ...corners, ...inner];
}

/** A VNN-LIB property, since those are about the real outputs even after a Softmax. */
function problemOn({ lower, upper }: Box, outputs: number, threshold: number): Problem {
  const decimal = (x: number) => x.toFixed(100).replace(/0+$/, '0');
  const lines = [
    ...lower.map((_, i) => `(declare-const X_${i} Real)`),
    ...Array.from({ length: outputs }, (_, i) => `(declare-const Y_${i} Real)`),
    ...lower.map(
      (low, i) => `(assert (>= X_${i} ${decimal(low)})) (assert (<= X_${i} ${decimal(upper[i] as number)}))`,
    ),
    `(assert (<= Y_0 ${decimal(threshold)}))`,
  ];
  return { version: 1, kind: 'vnnlib', text: lines.join('\n') };
}

function strays(values: ArrayLike<number>, { lower, upper }: { lower: ArrayLike<number>; upper: ArrayLike<number> }) {
  return Array.from(values).flatMap((value, i) =>
    (lower[i] as number) <= value && value <= (upper[i] as number)
      ? []
      : `${i}: ${value} in [${lower[i]}, ${upper[i]}]`,
  );
}

async function expectSameOutputs(model: Model, points: number[][], expected: number[], label: string) {
  const actual = await model.evaluate(points.flat());
  const tolerance = 2e-5 * expected.reduce((most, x) => Math.max(most, Math.abs(x)), 1);
  expect(actual.length, label).toBe(expected.length);
  expect(strays(actual, boxAround(expected, tolerance)).slice(0, 3), label).toEqual([]);
}

/**
 * The model has onnxruntime's shapes and outputs. On each box, every method's bounds hold, with no slack, what
 * onnxruntime computes with and without fusing nodes, and each layer's bounds hold that layer's values.
 */
export async function expectAgreement(bytes: Uint8Array, boxes: Box[], label = '', options: RuntimeOptions = {}) {
  const model = await engine.load(bytes, options.weights);
  const { inputs, outputs, outputSize } = model.info;
  const pointSets = boxes.map((box) => pointsIn(box, new Dice(0)));
  const plain = await runtimeOutputs(bytes, inputs, pointSets.flat(), options);
  const fused = await runtimeOutputs(bytes, inputs, pointSets.flat(), { ...options, optimise: true });
  const shapes = outputs.map(({ shape }) => shape);
  expect(shapes, label).toEqual(plain.shapes);
  await expectSameOutputs(model, pointSets.flat(), plain.values.flat(), label);

  for (const [i, box] of boxes.entries()) {
    const points = pointSets[i] as number[][];
    const results = [plain, fused].flatMap(({ values }) => values.slice(i * points.length, (i + 1) * points.length));
    const traces = await Promise.all(points.map((point) => model.trace(point)));
    // One of the points reaches this threshold, so the property is false.
    const problem = problemOn(box, outputSize, Math.min(...results.map((result) => result[0] as number)));
    for (const method of methods) {
      const where = `${method} on box ${i} of ${label}`;
      const budget = method === 'complete' ? 500 : undefined;
      const { verdict, bounds, detail } = await model.verify(problem, { method, budget, detail: true });
      expect(verdict, where).not.toBe('certified');
      if (!bounds || !detail) expect.fail(`no bounds: ${where}`);
      const outside = [
        ...results.flatMap((result) => strays(result, bounds)),
        ...detail.layers.flatMap((layer, id) =>
          traces.flatMap((trace) => strays(trace[id] as Float64Array, layer).map((stray) => `layer ${id}, ${stray}`)),
        ),
      ];
      expect(outside.slice(0, 3), where).toEqual([]);
    }
  }
  await model.dispose();
}

/** Agreement at one point, where the bounds are all rounding error, and on a box around it. */
export async function expectAgreementNear(
  bytes: Uint8Array,
  centre: number[],
  label = '',
  options: RuntimeOptions = {},
) {
  await expectAgreement(bytes, [boxAround(centre, 0), boxAround(centre, 0.05)], label, options);
}

/** The operators of the layers that a model becomes. */
export async function layerTypes(bytes: Uint8Array): Promise<string[]> {
  const model = await engine.load(bytes);
  await model.dispose();
  return model.info.layers.slice(1).map(({ type }) => type);
}
