import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readManifest } from '../../wasm/cli/manifest.ts';
import { readBundle } from '../../wasm/links/bundle.ts';
import { endlessInstance, example, workspace } from './examples.ts';
import { finish, polycert, root, start } from './polycert.ts';

const { run, read, write, folder } = workspace({
  ...(await endlessInstance()),
  'zipped.onnx.gz': gzipSync(example('toy.onnx')),
  'instances.csv': 'zipped.onnx,./toy.vnnlib,30\n',
  'three.csv': 'toy.onnx,toy.vnnlib,30\ntoy.onnx,toy-broken.vnnlib,30\nzipped.onnx,./toy.vnnlib,30\n',
});
const summary = (lines) => lines.map(({ onnx, vnnlib, verdict }) => `${onnx} ${vnnlib} ${verdict}`);
const all = [
  'toy.onnx toy.vnnlib certified',
  'toy.onnx toy-broken.vnnlib falsified',
  'zipped.onnx ./toy.vnnlib certified',
];
const stored = (name) =>
  read(name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('paths are relative to the manifest, keep their spelling, and find a gzipped file', async () => {
  const { lines, code, stderr } = await polycert(['batch', join(folder, 'three.csv'), '--json'], { cwd: root });
  expect([code, summary(lines)]).toEqual([0, all]);
  expect(stderr).toContain('2 certified, 1 falsified, 0 unknown');
});

test('a folder stands for its instances.csv', async () => {
  expect(summary((await polycert(['batch', folder, '--json'])).lines)).toEqual([all[2]]);
});

test.each([
  'a.onnx,p.vnnlib,1200.5',
  '\uFEFFtimeout,note,VNNLIB,ONNX\r\n\r\n1200.5,"x, y",p.vnnlib,a.onnx\r\n',
  'My runs\n\nmodel;property;timeout (s)\na.onnx;p.vnnlib;1.200,5\n;;\nThe end\n',
  '# first\n"a.onnx"\t"p.vnnlib"\t1200.5\n',
  'acas, a.onnx, p.vnnlib, 1200.5\n',
])('the manifest %j has one instance', async (text) => {
  expect(await readManifest(write('form.csv', text))).toEqual([
    { onnx: 'a.onnx', vnnlib: 'p.vnnlib', timeout: 1200.5 },
  ]);
});

test('a row that cannot be read gets an error, and the rest are done', async () => {
  write('bad.csv', 'absent.onnx,toy.vnnlib,9\ntoy.onnx,hard.vnnlib,9\ntoy.onnx,toy.vnnlib,soon\ntoy.onnx,toy.vnnlib\n');
  const { lines, code } = await run('batch bad.csv --json');
  expect([code, ...lines.map(({ error, verdict }) => error ?? verdict)]).toEqual([
    2,
    expect.stringContaining('absent.onnx'),
    expect.stringContaining('hard.vnnlib'),
    expect.stringContaining('line 3'),
    'certified',
  ]);
});

test('the shorter of the manifest’s timeout and --timeout holds', async () => {
  write('short.csv', 'hard.onnx,hard.vnnlib,0.05');
  write('long.csv', 'hard.onnx,hard.vnnlib,9999');
  expect((await run('batch short.csv --json --timeout 9999')).lines[0].reason).toBe('timeout');
  expect((await run('batch long.csv --json --timeout 0.05')).lines[0].reason).toBe('timeout');
});

test('shards share the rows out, whether counted from 0 or from 1', async () => {
  const shards = await Promise.all(
    [0, 1, 2].map(async (index) => summary((await run(`batch three.csv --json --shard ${index}/2`)).lines)),
  );
  expect(shards).toEqual([[all[1]], [all[0], all[2]], [all[1]]]);
  expect((await run('batch three.csv --shard 3/2')).code).toBe(2);
});

test('a batch resumes from its results, even after a torn line', async () => {
  await run('batch three.csv --output out.jsonl');
  const [first, second] = read('out.jsonl').split('\n');
  write('out.jsonl', `${first}\n${second.slice(0, 60)}`);
  expect(summary((await run('batch three.csv --output out.jsonl --json')).lines)).toEqual(all.slice(1));
  expect(summary(stored('out.jsonl'))).toEqual(all);
  expect((await run('batch three.csv --output out.jsonl --json --method interval')).lines).toHaveLength(3);
});

test('a batch does not resume from a verdict on a file that has since changed', async () => {
  write('edited.csv', 'toy.onnx,edited.vnnlib,9\n');
  write('edited.vnnlib', read('toy.vnnlib'));
  await run('batch edited.csv --output edited.jsonl');
  const before = read('edited.jsonl');
  write('edited.vnnlib', read('toy.vnnlib').replace('(<= X_1 1.0)', '(<= X_1 9.0)'));
  const { code, stderr } = await run('batch edited.csv --output edited.jsonl');
  expect([code, stderr, read('edited.jsonl')]).toEqual([2, expect.stringContaining('has changed'), before]);
});

test('a file that holds no results is not appended to', async () => {
  const before = read('three.csv');
  expect([(await run('batch three.csv --output three.csv')).code, read('three.csv')]).toEqual([2, before]);
});

/** Presses Ctrl-C once the first of two instances has ended. */
async function interruptedBatch(...options: string[]) {
  write('mixed.csv', 'toy.onnx,toy.vnnlib,9\nhard.onnx,hard.vnnlib,100\n');
  const child = start(['batch', 'mixed.csv', ...options], { cwd: folder });
  const ended = finish(child);
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  return ended;
}

test('Ctrl-C keeps the finished results and records nothing for the interrupted instance', async () => {
  const ended = await interruptedBatch('--output', 'mixed.jsonl');
  expect(ended).toMatchObject({ code: 130, stdout: expect.stringContaining('after 1 of 2') });
  expect(summary(stored('mixed.jsonl'))).toEqual([all[0]]);
});

test('the interrupted instance is not in the bundle', async () => {
  await interruptedBatch('--bundle', 'mixed.polycert');
  const { results, models } = readBundle(readFileSync(join(folder, 'mixed.polycert')));
  expect([results.map(({ title }) => title), Object.keys(models).length]).toEqual([['toy.onnx, toy.vnnlib'], 1]);
});

test('a closed pipe ends the batch quietly, with a bundle of what was finished', async () => {
  write('many.csv', `${'toy.onnx,toy.vnnlib,9\n'.repeat(5000)}hard.onnx,hard.vnnlib,9999\n`);
  const child = start(['batch', 'many.csv', '--json', '--bundle', 'many.polycert'], { cwd: folder });
  const ended = finish(child);
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ code: 0, stderr: expect.not.stringMatching(/EPIPE|Error/) });
  expect(read('many.polycert')).toMatch(/^polycert bundle/);
});

test('nothing that fails only by rounding is certified', async () => {
  const { lines } = await polycert([
    'batch',
    join(root, 'tests/fixtures/rounding/instances.csv'),
    '--json',
    '--budget',
    '200',
  ]);
  expect(lines.map(({ verdict }) => ['falsified', 'unknown'].includes(verdict))).toEqual(new Array(6).fill(true));
});
