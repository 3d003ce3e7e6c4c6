import { encode } from 'fast-png';
import { afterAll, expect, test } from 'vitest';
import { createEngine } from '../../dist/node.js';
import { example, gallery, workspace } from './examples.ts';

const rows = `${example('digits.csv')}`.trim().split('\n');
const seven = rows[7].split(',').slice(1).map(Number);
const png = (width, height, data) => encode({ width, height, channels: 1, data: Uint8Array.from(data) });
const { run } = workspace({
  'mnist.onnx': gallery('mnist-dense'),
  'digits.csv': example('digits.csv'),
  'top-half.png': example('top-half.png'),
  'paper.png': example('three-on-paper.png'),
  'one-wrong.csv': [rows[0], rows[1], rows[7].replace(/^7/, '2'), rows[3]].join('\n'),
  'seven.png': png(28, 28, seven),
  'seven.json': JSON.stringify(seven.map((level) => level / 255)),
  'wide.png': png(40, 20, new Array(800).fill(0)),
  'point.csv': 'speed;gap\n3;200\n',
});

const engine = await createEngine({ threads: 1 });
const model = await engine.load(gallery('mnist-dense'));
afterAll(() => engine.dispose());

const picture = { width: 28, height: 28, channels: 1, layout: 'channels-first', range: [0, 1] };
const linf = { kind: 'linf', eps: 0.01 };

test.each([
  ['--eps 2/255', { region: { noise: { kind: 'linf', eps: 2 / 255 } } }],
  ['--eps 0.1 --norm 2', { region: { noise: { kind: 'l2', eps: 0.1 } } }],
  ['--eps 0.1 --norm 1', { region: { noise: { kind: 'l1', eps: 0.1 } } }],
  [
    '--eps 0.01 --mask top-half.png',
    { region: { noise: { ...linf, mask: seven.map((_, at) => (at < 392 ? 255 : 0)) } } },
  ],
  ['--pixels 1', { region: { noise: { kind: 'l0', pixels: 1 } } }],
  ['--patch 3x2@4,5', { region: { noise: { kind: 'patch', width: 3, height: 2, at: { x: 4, y: 5 } } } }],
  [
    '--lower 0 --upper seven.json',
    { region: { noise: { kind: 'box', lower: seven.map(() => 0), upper: seven.map((level) => level / 255) } } },
  ],
  ['--brightness 0.1 --contrast 0.25', { region: { lighting: { brightness: [-0.1, 0.1], contrast: [0.75, 1.25] } } }],
  [
    '--eps 0.01 --rotate=-1:2 --translate 0.1 --translate-y -0.2:0 --scale 1:1.01 --shear 0.01 --geometry-bounds boxes',
    {
      region: {
        noise: linf,
        geometry: {
          rotate: [-1, 2],
          translateX: [-0.1, 0.1],
          translateY: [-0.2, 0],
          scale: [1, 1.01],
          shear: [-0.01, 0.01],
          bounds: 'boxes',
        },
      },
    },
  ],
  [
    '--eps 0.01 --mean 0.1 --std 0.9 --rivals 1,9',
    {
      region: { noise: linf },
      normalisation: { mean: [0.1], std: [0.9] },
      property: { kind: 'class', label: 7, rivals: [1, 9] },
    },
  ],
])('%s asks what the API would', async (line, parts) => {
  const input = { values: seven.map((level) => level / 255), picture };
  const problem = { version: 1, kind: 'local', input, property: { kind: 'class', label: 7 }, ...parts };
  const { digest } = await model.verify(problem, { method: 'interval' });
  const { lines } = await run(`certify mnist.onnx --input digits.csv --rows 7:8 --method interval --json ${line}`);
  expect(lines).toMatchObject([{ row: 7, label: 7, digest }]);
});

test('a picture has one digest as PNG, JSON and a row among others', async () => {
  const digests = async (input) =>
    (await run(`certify mnist.onnx --eps 0.01 --json --input ${input}`)).lines.map(({ digest }) => digest);
  const wanted = [(await digests('digits.csv --rows 5:'))[2]];
  expect([await digests('seven.png --label 7'), await digests('seven.json --label 7')]).toEqual([wanted, wanted]);
});

test('many rows end with accuracy and certified accuracy, and a misclassified row is marked', async () => {
  const { stdout, code } = await run('certify mnist.onnx --input one-wrong.csv --eps 0.001');
  expect(code).toBe(0);
  expect(stdout).toMatch(/Preprocessing .*divided by 255.*clipped to 0\.\.1\nNormalisation +none/);
  expect(stdout).toMatch(/\n2 +2 +7 +falsified \(misclassified\)/);
  expect(stdout).toMatch(/Accuracy +3 of 4 \(75\.0%\); certified accuracy 3 of 4 \(75\.0%\)\n$/);
});

test('one row is told in words, with class names and what to try', async () => {
  const names = '--classes a,b,c,d,e,f,g,seven,i,j';
  const { stdout } = await run(`certify mnist.onnx --input seven.png --eps 0.1 --method interval ${names}`);
  expect(stdout).toMatch(/Prediction +class 7 \(seven\).*Verdict +unknown \(imprecise\).*Next .*--method complete/s);
  expect((await run(`certify mnist.onnx --input seven.png --eps 0 --label b ${names}`)).stdout).toMatch(
    /the label is 1 \(b\).*misclassified/,
  );
});

test('a counterexample lies in the clipped region and has another class', async () => {
  const [{ counterexample }] = (await run('certify mnist.onnx --input seven.png --eps 0.3 --json')).lines;
  expect(
    counterexample.input.every((value, at) => value >= 0 && value <= 1 && Math.abs(value - seven[at] / 255) <= 0.3),
  ).toBe(true);
  expect(counterexample.output[7]).toBeLessThan(Math.max(...counterexample.output));
});

test('features are neither scaled nor clipped', async () => {
  const [{ prediction, bounds }] = (await run('certify toy.onnx --input point.csv --eps 1 --json')).lines;
  expect(prediction.output).toEqual([407, 203]);
  expect(bounds.upper[0]).toBeGreaterThanOrEqual(411);
});

test('--radius brackets the size at which the verdict turns', async () => {
  const [{ radius }] = (await run('certify mnist.onnx --input seven.png --radius --budget 2000 --json')).lines;
  expect(radius.certified).toBeGreaterThan(0);
  expect(radius.falsified).toBeGreaterThan(radius.certified);
});

test('the radius of a rotation is told in degrees', async () => {
  const { stdout } = await run('certify mnist.onnx --input seven.png --rotate 10 --radius --budget 300');
  const [, factor, degrees] = /certified up to ([\d.]+).*\n +that is, rotate from -[\d.]+ to ([\d.]+)/.exec(stdout);
  expect(Number(degrees)).toBeCloseTo(10 * Number(factor), 3);
});

test('a range that leaves out the neutral value grows from its nearer end', async () => {
  const { stdout } = await run('certify mnist.onnx --input seven.png --rotate 1:2 --radius --budget 300');
  const [, factor, from, to] = /certified up to ([\d.]+).*\n +that is, rotate from (\S+) to (\S+)/.exec(stdout);
  expect(Number(from)).toBe(1);
  expect(Number(to)).toBeCloseTo(1 + Number(factor), 3);
});

test('--partition covers the range of angles', async () => {
  const [{ partition }] = (await run('certify mnist.onnx --input seven.png --rotate 3 --partition --json')).lines;
  expect(partition.parameters).toEqual([{ name: 'rotate', range: [-3, 3] }]);
  expect(partition.cells.reduce((sum, { ranges: [[from, to]] }) => sum + to - from, 0)).toBeCloseTo(6);
});

test('a digit on paper is resized, and --invert is suggested', async () => {
  expect((await run('inspect mnist.onnx --input paper.png')).stdout).toMatch(
    /resized from 112×112 to 28×28.*add --invert/s,
  );
  expect((await run('inspect mnist.onnx --input paper.png --invert --json')).lines).toMatchObject([
    { inputSize: 784, prediction: { class: 3 } },
  ]);
});

test('inspect lists the layers', async () => {
  expect((await run('inspect toy.onnx')).stdout).toMatch(/layer +type +shape.*Relu/s);
});

test.each([
  ['mnist.onnx --input wide.png --eps 0.1', /--fit crop +cut out the middle\n +--fit pad/],
  ['mnist.onnx --input point.csv --eps 0.1', /point.csv: .*2 values, but the network takes 784/],
  ['mnist.onnx --input toy.onnx --eps 0.1', /ONNX/],
  ['mnist.onnx --input seven.png --eps -0.1', /--eps.*negative/],
  ['mnist.onnx --input seven.png --rotate=10:-10', /reversed/],
  ['mnist.onnx --input seven.png --eps 0.1 --mask wide.png', /mask wide.png is 40×20, but the input is 28×28/],
  ['mnist.onnx --input seven.png --eps 0.1 --label 10', /0 to 9/],
  ['mnist.onnx --input seven.png --eps 0.1 --pixels 2', /cannot be used with/],
  ['mnist.onnx --input seven.png --eps 0.1 --std 0', /std/],
  ['mnist.onnx --input digits.csv --eps 0.1 --rows 10:12', /has 10 rows/],
  ['toy.onnx --input point.csv --rotate 5', /picture/],
])('certify %s is refused with its cause', async (line, message) => {
  expect(await run(`certify ${line} --json`)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test.each([
  ['--patch 2x2@1,1 --patch 2x2@9,9', '--patch'],
  ['--rivals 1 --rivals 2', '--rivals'],
  ['--input paper.png', '--input'],
])('%s is refused, rather than certified for the last value alone', async (options, name) => {
  const { code, stdout, stderr } = await run(`certify mnist.onnx --input seven.png ${options}`);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(new RegExp(`${name} .* only once`));
});

test('a mean and a deviation may be spelt as in Python', async () => {
  const digest = async (options) =>
    (await run(`certify mnist.onnx --input seven.png --json ${options}`)).lines[0].digest;
  expect(await digest('--mean (0.286,) --std [0.353]')).toBe(await digest('--mean 0.286 --std 0.353'));
});
