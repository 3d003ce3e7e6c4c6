import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { boundFigure } from '../../wasm/cli/output/layout.ts';
import { decimal } from '../../wasm/cli/output/witness.ts';
import { endlessInstance, example, toyOutput, workspace } from './examples.ts';
import { finish, root, start } from './polycert.ts';

const version2 = `(vnnlib-version <2.0>)
(declare-network toy (declare-input in float32 [1, 2]) (declare-output out float32 [1, 2]))
(assert (and (>= in[0, 0] -1.0) (<= in[0, 0] 1.0) (>= in[0, 1] -1.0) (<= in[0, 1] 1.0) (>= out[0, 0] 4.5)))`;

/** A MatMul by the 2×2 matrix in the file at `location`. */
function modelWithWeightsIn(location: string) {
  const field = (number, ...parts) => {
    const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
    const length = bytes.length < 128 ? [bytes.length] : [(bytes.length & 127) | 128, bytes.length >> 7];
    return Buffer.concat([Buffer.of((number << 3) | 2, ...length), bytes]);
  };
  const whole = (number, value) => [number << 3, value];
  const shape = field(2, field(1, whole(1, 1)), field(1, whole(1, 2)));
  const tensor = (number, name) => field(number, field(1, name), field(2, field(1, whole(1, 1), shape)));
  const external = field(13, field(1, 'location'), field(2, location));
  const weights = field(5, whole(1, 2), whole(1, 2), whole(2, 1), field(8, 'w'), external, whole(14, 1));
  const node = field(1, field(1, 'x'), field(1, 'w'), field(2, 'y'), field(4, 'MatMul'));
  const graph = field(7, node, weights, tensor(11, 'x'), tensor(12, 'y'));
  return Buffer.concat([Buffer.from(whole(1, 8)), graph, field(8, whole(2, 13))]);
}

const { run, read, write, folder } = workspace({
  ...(await endlessInstance()),
  'two.vnnlib': version2,
  'n=2.onnx.gz': gzipSync(example('toy.onnx')),
  'toy.vnnlib.gz': gzipSync(example('toy.vnnlib')),
  'cut.onnx': example('toy.onnx').subarray(0, 100),
  'open.vnnlib': `${example('toy.vnnlib')}`.replace('(assert (<= X_1 1.0))', ''),
  'w.data': Buffer.from(Float32Array.of(5, 0, 0, 1).buffer),
});

test("the toy example's JSON has the paper's bounds, on the safe side", async () => {
  const { lines, code } = await run('verify toy.vnnlib --network toy.onnx --method deeppoly --json');
  expect([code, lines.length]).toEqual([0, 1]);
  const [{ margin, bounds, ...rest }] = lines;
  expect(rest).toMatchObject({
    verdict: 'certified',
    reason: null,
    method: 'deeppoly',
    arithmetic: 'float32',
    prediction: { output: [1, 0], class: 0 },
    counterexample: null,
    work: { subproblems: 1 },
    seconds: { load: expect.any(Number), analysis: expect.any(Number) },
    digest: expect.stringMatching(/^[0-9a-f]+$/),
  });
  for (const slack of [
    1 - margin,
    1 - bounds.lower[0],
    bounds.upper[0] - 5.5,
    0 - bounds.lower[1],
    bounds.upper[1] - 2,
  ]) {
    expect(slack).toBeGreaterThanOrEqual(0);
    expect(slack).toBeLessThan(1e-4);
  }
});

test('stdout holds only the standard’s answer, and stderr the property in words', async () => {
  const { stdout, stderr } = await run('verify toy.vnnlib --network toy.onnx --result out.txt');
  expect([stdout, read('out.txt')]).toEqual(['unsat\n', 'unsat\n']);
  expect(stderr).toMatch(/^Property .*Y_0.*Verdict +certified/s);
});

test('a witness for version 1 is in the standard’s format, and in VNN-COMP’s in the result file', async () => {
  const { stdout, code } = await run('verify toy-broken.vnnlib --network toy.onnx --result out.txt');
  const [, a, b, y, z] = /^sat\nX Real \[2\]\n(.+)\n(.+)\nY Real \[2\]\n(.+)\n(.+)\n$/.exec(stdout);
  expect([code, read('out.txt')]).toEqual([0, `sat\n((X_0 ${a})\n (X_1 ${b})\n (Y_0 ${y})\n (Y_1 ${z}))\n`]);
  expect(toyOutput([Number(a), Number(b)])[0]).toBeGreaterThanOrEqual(4.5);
});

test('a witness for version 2 uses the declared names, types and shapes', async () => {
  const { stdout } = await run('verify two.vnnlib --network toy=toy.onnx --result out.txt');
  expect(stdout).toMatch(/^sat\nin float32 \[1,2\]\n(-?\d+\.\d+\n){2}out float32 \[1,2\]\n(-?\d+\.\d+\n){2}$/);
  expect(read('out.txt')).toBe(stdout);
});

test('gzip, a name with "=" and the thread count leave the digest alone', async () => {
  const [plain] = (await run('verify toy.vnnlib --network toy.onnx --json --threads 1')).lines;
  const [other] = (await run('verify toy.vnnlib.gz --network n=2.onnx.gz --json --threads 2 --timeout 99')).lines;
  expect(other.digest).toBe(plain.digest);
});

test('running out of time is timed-out, and running out of work is unknown with advice', async () => {
  const late = await run('verify hard.vnnlib --network hard.onnx --timeout 0.1 --result out.txt');
  expect([late.code, late.stdout, read('out.txt')]).toEqual([0, 'timed-out\n', 'timeout\n']);
  const spent = await run('verify hard.vnnlib --network hard.onnx --budget 50');
  expect([spent.stdout, spent.stderr]).toEqual(['unknown\n', expect.stringMatching(/Next .*--budget/)]);
});

test('a method without a search finishes its pass whatever the timeout', async () => {
  const [result] = (await run('verify hard.vnnlib --network hard.onnx --method deeppoly --timeout 1e-9 --json')).lines;
  expect(result).toMatchObject({ reason: 'imprecise', margin: expect.any(Number) });
});

test('Ctrl-C ends the search as cancelled', async () => {
  const child = start(['verify', 'hard.vnnlib', '--network', 'hard.onnx', '--timeout', '100'], { cwd: folder });
  const ended = finish(child);
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ code: 130, stdout: 'unknown\n', stderr: expect.stringContaining('cancelled') });
});

test.each([
  ['toy.vnnlib --network absent.onnx', /cannot read absent.onnx: no such file/],
  ['toy.vnnlib --network cut.onnx', /cut.onnx: .*cut/],
  ['toy.vnnlib --network toy.vnnlib', /toy.vnnlib: .*ONNX/],
  ['toy.onnx --network toy.onnx', /toy.onnx is an ONNX model, not a VNN-LIB property/],
  ['open.vnnlib --network toy.onnx', /open.vnnlib: .*X_1/],
  ['two.vnnlib --network other=toy.onnx', /declares the network "toy"/],
  ['toy.vnnlib --network toy.onnx --network toy.onnx', /more than once/],
  ['toy.vnnlib --network toy.onnx --method fast', /deeppoly/],
  ['toy.vnnlib --network toy.onnx --result toy.vnnlib', /toy.vnnlib exists and is not a result file/],
  ['toy.vnnlib --network toy.onnx --result w.data', /w.data exists and is not a result file/],
  ['toy.vnnlib --network toy.onnx --result absent/out.txt', /cannot write absent.out.txt: no such/],
  ['toy.vnnlib', /--network/],
])('verify %s is refused with its cause', async (line, message) => {
  expect(await run(`verify ${line}`)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('bad input replaces an earlier answer in the result file', async () => {
  write('old.txt', 'sat\n((X_0 0.5))\n');
  await run('verify toy.vnnlib --network cut.onnx --result old.txt');
  expect(read('old.txt')).toBe('error\n');
});

test('weights are read from beside the model, and from nowhere outside its folder', async () => {
  write('beside.onnx', modelWithWeightsIn('w.data'));
  expect((await run('verify toy-broken.vnnlib --network beside.onnx')).stdout).toMatch(/^sat/);
  mkdirSync(join(folder, 'inner'));
  symlinkSync(join(folder, 'w.data'), join(folder, 'inner', 'link.data'));
  for (const location of ['../w.data', join(folder, 'w.data'), 'link.data']) {
    write('inner/model.onnx', modelWithWeightsIn(location));
    expect(await run('verify toy.vnnlib --network inner/model.onnx')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/folder/),
    });
  }
});

test('the standard’s global options and capabilities are answered', async () => {
  expect(await run('--name')).toMatchObject({ code: 0, stdout: 'polycert\n', stderr: '' });
  expect((await run('--version')).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  expect((await run('supports --vnnlib-versions')).stdout).toBe('1.0\n2.0\n');
  expect((await run('supports --onnx-operators')).stdout.split('\n')).toEqual(expect.arrayContaining(['Conv', 'Relu']));
  const opsets = /opsets (\d+) to (\d+)/.exec(readFileSync(join(root, 'docs', 'operators.md'), 'utf8'));
  expect((await run('supports --onnx-opset-versions')).stdout).toBe(`${opsets[1]}\n${opsets[2]}\n`);
  expect((await run('supports')).code).toBe(2);
});

test('a witness’s numbers read back exactly, without exponents', () => {
  expect([0, -1, 0.5, 1e21, -1.25e-7, 120].map(decimal)).toEqual([
    '0.0',
    '-1.0',
    '0.5',
    `1${'0'.repeat(21)}.0`,
    '-0.000000125',
    '120.0',
  ]);
  expect(Number(decimal(Math.fround(0.1)))).toBe(Math.fround(0.1));
});

test('a bound is printed on its safe side', () => {
  expect([boundFigure(0.99999996, 'lower'), boundFigure(5.5000001, 'upper'), boundFigure(-2.0000001, 'lower')]).toEqual(
    ['0.999999', '5.50001', '-2.00001'],
  );
});

test('a problem that was saved as JSON is decided whole', async () => {
  const saved = (eps: number) => ({
    version: 1,
    kind: 'local',
    input: { values: [0, 0] },
    region: { noise: { kind: 'linf', eps } },
    property: { kind: 'linear', constraints: [{ coefficients: [-1, 0], constant: 4.5 }] },
  });
  write('small.json', JSON.stringify(saved(0.1)));
  write('large.json', JSON.stringify(saved(1), null, 2));
  expect((await run('verify small.json --network toy.onnx')).stdout).toBe('unsat\n');
  expect((await run('verify large.json --network toy.onnx')).stdout).toMatch(/^sat\nX Real \[2\]\n/);
});
