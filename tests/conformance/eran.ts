/** ERAN's networks, on which DeepPoly's precision is usually reported. */

import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { type Run, readCsv } from './run.ts';
import { replayPicture } from './runtime.ts';

const PIXELS = 784;
const IDX_HEADER = 16;
/** What an independent DeepPoly certifies of MNIST's first 1,000 test images at ε = 0.026. */
const CERTIFIED_OF_1000 = { 'mnist/mnist_relu_6_100.onnx': 160, 'mnist/mnist_relu_9_100.onnx': 182 };

export async function checkEran(run: Run) {
  const images = run.path('datasets', 'mnist', 't10k-images-idx3-ubyte.gz');
  const pixels = gunzipSync(readFileSync(images)).subarray(IDX_HEADER);
  const centre = (row) => Array.from(pixels.subarray(row * PIXELS, (row + 1) * PIXELS), (value) => value / 255);
  // ERAN's own file holds the first 100 of the same images.
  const fromCsv = ['--input', run.path('eran', 'mnist_test.csv')];
  const fromIdx = ['--input', images, '--labels', run.path('datasets', 'mnist', 't10k-labels-idx1-ubyte.gz')];

  async function certified(onnx, eps, count, method, more: string[]) {
    const model = run.path('eran', onnx);
    const args = [
      ...(count > 100 ? fromIdx : fromCsv),
      '--rows',
      `0:${count}`,
      '--eps',
      eps,
      '--method',
      method,
      ...more,
    ];
    const results = await run.results(['certify', model, ...args], count);
    const cases = results.map((result, row) => ({
      name: `${onnx} row ${row}`,
      result,
      replay: (found) => replayPicture(model, found, centre(row), Number(eps), result.label),
    }));
    await run.judge(`eran ${onnx}, ε ${eps}`, [method, ...more.slice(1)].join(', '), cases);
    return results.filter(({ verdict }) => verdict === 'certified').map(({ row }) => row);
  }

  const exact = ['--arithmetic', 'exact'];
  const byModel = ({ onnx }) => onnx;
  for (const { onnx, epsilon, indices_below_100 } of run.select(
    readCsv(run.path('eran', 'deeppoly_certified.csv')),
    byModel,
  )) {
    const proved = await certified(onnx, epsilon, 100, 'deeppoly', exact);
    const missed = indices_below_100.split(' ').filter((row) => !proved.includes(Number(row)));
    run.expect(missed.length === 0, `${onnx}: ERAN certifies rows ${missed.join(', ')} too`);
    await certified(onnx, epsilon, 100, 'deeppoly', []);
  }
  for (const [onnx, least] of run.select(Object.entries(CERTIFIED_OF_1000), ([onnx]) => onnx, 2)) {
    const { length } = await certified(onnx, '0.026', 1000, 'deeppoly', exact);
    run.expect(length >= least, `${onnx}: ${length} of 1,000 are certified, not ${least}`);
    if (!run.options.quick) await certified(onnx, '0.026', 1000, 'deeppoly', []);
  }
  for (const onnx of run.select(['mnist/mnist_relu_6_100.onnx'], String)) {
    await certified(onnx, '0.026', run.options.quick ? 10 : 100, 'complete', run.limits(10));
  }
}
