import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readBundle } from '../../wasm/links/bundle.ts';
import type { Certification } from '../../wasm/links/certification.ts';
import { writeFragment } from '../../wasm/links/envelope.ts';
import { proofFormat, readProofLink, writeProofLink } from '../../wasm/links/proof-link.ts';
import { packWitness, unpackWitness } from '../../wasm/links/witness.ts';
import { opening } from '../../web/gallery/catalogue.ts';
import { polycert, root, scratch } from '../cli/polycert.ts';
import { certify, galleryPath, ownNetwork, toyText, withClaim, withEngine } from './claims.ts';
import { page, smallProblem } from './examples.ts';
import { type StaticHost, staticHost } from './static-host.ts';

const { folder, write, remove } = scratch({
  'toy.vnnlib': toyText,
  'digits.csv': opening.samples
    .map(({ input }) => input.values.map((value) => Math.round(value * 255)).join())
    .join('\n'),
  'instances.csv': 'tiny.onnx,toy.vnnlib,60\nlarge.onnx,toy.vnnlib,60\n',
});
const run = (...args: string[]) => polycert(args, { cwd: folder });
const linkOf = async (...args: string[]) => (await run(...args, '--link', '--base', page, '--json')).lines[0].link;
const verify = (model: string) => ['verify', 'toy.vnnlib', '--network', model];
let host: StaticHost;

beforeAll(async () => {
  await withEngine(1, async (engine) => {
    write('tiny.onnx', await ownNetwork(engine, 3));
    write('large.onnx', await ownNetwork(engine, 400));
  });
  write('large.onnx.gz', gzipSync(readFileSync(join(folder, 'large.onnx'))));
  host = await staticHost(folder);
});
afterAll(() => {
  host?.close();
  remove();
});

describe('--link', () => {
  test('on gallery digits stays under 2,000 characters, and all check from a text', async () => {
    const asked = ['certify', galleryPath('mnist-dense'), '--input', 'digits.csv', '--eps', '0.03', '--budget', '500'];
    const { lines, stdout } = await run(...asked, '--link', '--base', page, '--json');
    for (const { link } of lines)
      expect(link).toMatch(/^https:\/\/example\.org\/polycert\/#proof1\.[A-Z2-7]{100,1950}$/);
    const checked = await run('check', write('results.jsonl', stdout), '--json');
    expect(checked.code).toBe(0);
    expect(checked.lines.map(({ digest, exact }) => [digest, exact])).toEqual(
      lines.map(({ digest }) => [digest, true]),
    );
  });

  test('holds a tiny model, and warns of a loopback address', async () => {
    const { stdout, stderr } = await run(...verify('tiny.onnx'), '--link');
    expect(stderr).toMatch(/loopback address.*--base/);
    const checked = await run('check', stdout.trim().split('\n').at(-1));
    expect(checked).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Reproduced .*bit for bit/) });
  });

  test('names a larger model by its hash, and no other is accepted', async () => {
    const link = await linkOf(...verify('large.onnx'));
    expect(await run('check', link)).toMatchObject({ code: 2, stderr: expect.stringContaining('--network') });
    expect(await run('check', link, '--network', 'tiny.onnx')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not the model'),
    });
    expect((await run('check', link, '--network', 'large.onnx.gz')).code).toBe(0);
    expect((await run('check', link, '--network', '.')).code).toBe(0);
  });

  test('with --model-url is fetched only on request', async () => {
    const link = await linkOf(...verify('large.onnx'), '--model-url', host.url);
    expect(await run('check', link)).toMatchObject({ code: 2, stderr: expect.stringContaining('--fetch') });
    expect(host.requests).toEqual([]);
    expect((await run('check', link, '--fetch')).code).toBe(0);
  });

  test('records a timeout by its work, which one thread reproduces', async () => {
    const asked = ['certify', galleryPath('mnist-deep'), '--input', 'digits.csv', '--rows', '3:4', '--eps', '0.062'];
    const link = await linkOf(...asked, '--timeout', '0.02');
    expect(readProofLink(link).claim.reason).toBe('timeout');
    expect((await run('check', link, '--threads', '1', '--json')).lines).toMatchObject([
      { outcome: 'reproduced', exact: true },
    ]);
  });
});

describe('check', () => {
  let honest: Certification;
  const check = (certification, ...args) => run('check', writeProofLink(certification, page), ...args);
  beforeAll(async () => {
    const problem = { ...opening.problem, region: opening.breaking };
    honest = await withEngine(1, (engine) => certify(engine, { problem }));
  });

  test('fails a forged claim, and shows the difference', async () => {
    const { code, stdout } = await check(withClaim(honest, { verdict: 'certified', engine: '0.0.1' }));
    expect(code).toBe(1);
    expect(stdout).toMatch(/^Not reproduced[\s\S]*verdict +certified +falsified/);
  });

  test('does not finish within too small a budget, and can be continued', async () => {
    const starved = withClaim(honest, {}, { budget: 0 });
    expect(await check(starved)).toMatchObject({ code: 1, stdout: expect.stringMatching(/^Not finished/) });
    expect((await check(starved, '--budget', '100000')).code).toBe(0);
  });

  test('confirms a counterexample that a later engine’s search misses, but not one outside the region', async () => {
    const missed = withClaim(honest, { engine: '0.0.1' }, { method: 'interval' });
    const { code, stdout } = await run('check', write('missed.txt', `#${writeFragment(proofFormat, missed)}`));
    expect([code, stdout]).toEqual([0, expect.stringContaining('the engine confirms it')]);
    const { input } = unpackWitness(honest.problem, honest.claim.witness);
    const elsewhere = {
      ...withClaim(missed, { witness: packWitness(opening.problem, { input }) }),
      problem: opening.problem,
    };
    expect((await run('check', write('elsewhere.txt', `#${writeFragment(proofFormat, elsewhere)}`))).code).toBe(1);
  });

  test('confirms the ends of an earlier engine’s radius, unless one is false', async () => {
    const problem = { ...smallProblem, input: { values: [0.15, 0.55] } };
    const found = await withEngine(1, (engine) => certify(engine, { id: 'pinwheel', problem, radius: true }));
    const { certified, falsified } = found.claim.radius;
    const claiming = (radius) => check(withClaim(found, { engine: '0.0.1', radius }));
    const nudged = await claiming({ certified: certified * (1 + 1e-9), falsified });
    expect([nudged.code, nudged.stdout]).toEqual([0, expect.stringContaining('the engine confirms it')]);
    expect((await claiming({ certified: 2 * falsified, falsified: null })).code).toBe(1);
  });

  test('goes on past a damaged link in a text, and names its line', async () => {
    const link = writeProofLink(honest, page);
    const { code, stdout } = await run('check', write('README.md', `[a](${link.slice(0, -9)})\n\n[b](${link})`));
    expect(code).toBe(2);
    expect(stdout).toMatch(/Refused +\S*README.md:1\n.*cut short[\s\S]*Reproduced .*README.md:3/);
  });

  test.each([
    [page, /not a polycert link/],
    [`${page}#proof1.AAAA`, /cut short/],
    [`${page}#proof9.AAAA`, /newer polycert/],
    ['toy.vnnlib', /is a VNN-LIB property, not a bundle/],
    ['absent.polycert', /no such file/],
  ])('refuses %s', async (source, message) => {
    expect(await run('check', source)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

describe('--bundle', () => {
  beforeAll(() => run('batch', 'instances.csv', '--bundle', 'table.polycert'));

  test('holds a table with its models', async () => {
    const { models, results } = readBundle(readFileSync(join(folder, 'table.polycert')));
    expect(Object.keys(models)).toHaveLength(2);
    expect(results.map(({ title }) => title)).toEqual(['tiny.onnx, toy.vnnlib', 'large.onnx, toy.vnnlib']);
    expect(await run('check', 'table.polycert')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('2 reproduced'),
    });
  });

  test('is named by short links, for the table or one result', async () => {
    const asked = ['link', 'table.polycert', '--url', 'table.polycert', '--base', host.url];
    const table = (await run(...asked)).stdout.trim();
    const [second] = (await run(...asked, '--each')).stdout.split('\n')[1].split('\t');
    expect((await run('check', table, '--fetch', '--json')).lines).toHaveLength(2);
    expect((await run('check', second, '--bundle', 'table.polycert', '--json')).lines).toMatchObject([
      { model: { name: 'large.onnx' }, outcome: 'reproduced' },
    ]);
    expect((await run('check', table, '--bundle', 'tiny.onnx')).stderr).toMatch(/not the bundle/);
  });

  test('never replaces a file of another kind', async () => {
    expect((await run(...verify('tiny.onnx'), '--bundle', 'toy.vnnlib')).code).toBe(2);
    expect(readFileSync(join(folder, 'toy.vnnlib'), 'utf8')).toBe(toyText);
  });
});

describe('site', () => {
  test('is updated in place: what is no longer named goes, and foreign files stay', async () => {
    const published = () => readdirSync(join(folder, 'public'), { recursive: true }).join();
    expect((await run('site', 'public', '--model', 'large.onnx')).code).toBe(0);
    expect(published()).toMatch(/large\.onnx/);
    write('public/CNAME', 'example.org');
    expect((await run('site', 'public', '--model', 'toy.vnnlib')).code).toBe(2);
    expect(published()).toMatch(/large\.onnx/);
    expect((await run('site', 'public')).code).toBe(0);
    expect(published()).not.toMatch(/large\.onnx/);
    for (const name of ['CNAME', '_headers', '.nojekyll']) expect(existsSync(join(folder, 'public', name))).toBe(true);
  });

  test('carries the licences of its scripts, its workers and its fonts, and so does the package', async () => {
    await run('site', 'noted');
    for (const path of [join(folder, 'noted/NOTICES.md'), join(root, 'dist/NOTICES.md')]) {
      const notices = readFileSync(path, 'utf8');
      for (const name of ['preact', 'katex', 'exifr', 'comlink', 'protozero', '@fontsource-variable/inter']) {
        expect(notices).toMatch(new RegExp(`^## ${name} \\S+.*\n\n(?!##)`, 'm'));
      }
    }
  });

  test('leaves a folder with other things in it alone', async () => {
    mkdirSync(join(folder, 'blog'));
    write('blog/index.html', 'mine');
    expect((await run('site', 'blog')).code).toBe(2);
    expect(readdirSync(join(folder, 'blog'))).toEqual(['index.html']);
  });
});
