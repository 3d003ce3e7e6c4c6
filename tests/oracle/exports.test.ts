import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { engine, expectAgreementNear } from './checks.ts';

// The files come from export_models.py.
const folder = new URL('../fixtures/exports/', import.meta.url);
const files = readdirSync(folder);
const read = (name: string) => new Uint8Array(readFileSync(new URL(name, folder)));

test.each(files.filter((name) => name.endsWith('.onnx')))('%s matches PyTorch and onnxruntime', async (name) => {
  const { input, output } = JSON.parse(readFileSync(new URL(name.replace(/-.*/, '.json'), folder), 'utf8'));
  const weights = Object.fromEntries(files.filter((file) => file === `${name}.data`).map((file) => [file, read(file)]));
  const model = await engine.load(read(name), weights);
  expect([...(await model.evaluate(input))]).toEqual(output.map((y: number) => expect.closeTo(y, 5)));
  await expectAgreementNear(read(name), input, name, { weights });
});

test.each([
  { name: 'relu', a: 0, b: 0 },
  { name: 'leaky_relu', a: 1.5, b: 0 },
  { name: 'clip', a: -0.25, b: 6 },
  { name: 'hard_swish', a: 0, b: 0 },
  { name: 'gelu_tanh', a: 0, b: 0 },
])('onnxruntime runs a network that polycert writes with $name', async (activation) => {
  const first = {
    weights: [
      [1, -2],
      [0.5, 3],
      [-1, 1],
    ],
    bias: [0, 1, -1],
    activation,
  };
  const bytes = await engine.writeOnnx({ layers: [first, { weights: [[1, 2, 3]], bias: [4] }] });
  await expectAgreementNear(bytes, [0.5, -0.25]);
});
