import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sha256 } from '../../wasm/api/hash.ts';
import { markdownLink, reachOf, siteAddress } from '../../wasm/links/address.ts';
import {
  certificationAt,
  readBundle,
  readHostedBundle,
  readHostedLink,
  writeBundle,
  writeHostedLink,
} from '../../wasm/links/bundle.ts';
import { findLinks } from '../../wasm/links/find-links.ts';
import { readProofLink, writeProofLink } from '../../wasm/links/proof-link.ts';
import { packWitness, unpackWitness } from '../../wasm/links/witness.ts';
import { opening } from '../../web/gallery/catalogue.ts';
import { certificationWith, page, smallProblem, someHash } from './examples.ts';

const falsifiedAt = (input: number[]) => ({ verdict: 'falsified', counterexample: { input, output: [0, 1] } });
const noise = (count: number) =>
  Array.from(randomBytes(count), (byte) => Math.fround(byte / 255 + Math.random() / 300));

describe('a proof link', () => {
  const mask = Array.from({ length: 784 }, (_, index) => Math.max(0, 255 - Math.abs(400 - index)));
  const painted = { ...opening.problem, region: { noise: { kind: 'linf', eps: 2 / 255, mask } } };

  test('gives back the request and the claim', () => {
    const problem = {
      ...painted,
      normalisation: { mean: [0.1307], std: [0.3081] },
      region: { ...painted.region, lighting: { contrast: [0.9, 1.1] }, geometry: { rotate: [-0, 5], bounds: 'boxes' } },
      property: { kind: 'class', label: 3, rivals: [5, 8] },
      classNames: ['ゼロ', '<b>', '"#"'],
    };
    const certification = certificationWith({ arithmetic: 'exact' }, { problem, seed: 7 });
    expect(readProofLink(writeProofLink(certification, page))).toEqual(certification);
  });

  test('stays under 2,000 characters for each digit, with a painted mask and any witness', () => {
    for (const { input } of opening.samples) {
      const certification = certificationWith(falsifiedAt(noise(784)), { problem: { ...painted, input } });
      expect(writeProofLink(certification, page).length).toBeLessThan(2000);
    }
  });

  test('keeps a witness that fits, and drops one that does not', () => {
    const { problem } = opening;
    const corner = problem.input.values.map((value, index) => (index % 3 && value < 0.015 ? 0 : Math.fround(value)));
    const claimOf = (input) =>
      readProofLink(writeProofLink(certificationWith(falsifiedAt(input), { problem }), page)).claim;
    expect(unpackWitness(problem, claimOf(corner).witness).input).toEqual(corner);
    expect(claimOf(noise(784))).not.toHaveProperty('witness');
  });

  test('stores any witness exactly', () => {
    const witnesses = fc.array(fc.oneof(fc.float({ noNaN: true }), fc.constantFrom(-1, 0, -0, 1)), { maxLength: 4 });
    fc.assert(
      fc.property(witnesses, (input) => {
        expect(unpackWitness(smallProblem, packWitness(smallProblem, { input }))).toEqual({ input });
      }),
    );
  });

  test.each(['javascript:alert(1)', 'file:///model.onnx', 'data:,x', ' JavaScript:x'])(
    'cannot name a model at %s',
    (url) => {
      const link = writeProofLink(certificationWith({}, { model: { sha256: someHash, name: 'm', url } }), page);
      expect(() => readProofLink(link)).toThrow(/model.url: expected an http/);
    },
  );

  test('with a kind of region that this version lacks is refused, not simplified', () => {
    const problem = { ...smallProblem, region: { ...smallProblem.region, blur: 2 } };
    expect(() => readProofLink(writeProofLink(certificationWith({}, { problem }), page))).toThrow(/problem/);
  });
});

describe('a bundle', () => {
  const files = { onnx: new Uint8Array(randomBytes(500)), weights: { 'model.data': new Uint8Array(randomBytes(90)) } };
  const results = ['certified', 'unknown'].map((verdict) => ({
    title: verdict,
    certification: certificationWith({ verdict }),
  }));
  const bytes = writeBundle({ models: { [someHash]: files }, results });

  test('gives each result with its model', () => {
    const second = certificationAt(readBundle(bytes), 1);
    expect(second).toEqual({ ...results[1].certification, model: { sha256: someHash, name: 'model.onnx', files } });
    expect(() => certificationAt(readBundle(bytes), 2)).toThrow(/no result 3 in this bundle, which holds 2/);
  });

  test('without a model, or without a result, is refused', () => {
    expect(() => readBundle(writeBundle({ models: {}, results }))).toThrow(/a model is missing/);
    expect(() => readBundle(writeBundle({ models: {}, results: [] }))).toThrow(/bundle.results/);
  });

  test('is named by a short link, which takes no other file', async () => {
    const link = writeHostedLink({ sha256: await sha256(bytes), url: 'table1.polycert', result: 1 }, page);
    expect(link.length).toBeLessThan(200);
    expect((await readHostedBundle(readHostedLink(link), bytes)).results).toHaveLength(2);
    const other = writeBundle({ models: { [someHash]: files }, results: results.slice(1) });
    await expect(readHostedBundle(readHostedLink(link), other)).rejects.toThrow(
      /not the bundle that the claim is about/,
    );
  });
});

describe('an address', () => {
  test.each([
    ['https://example.org/course', 'https://example.org/course/'],
    ['https://me:secret@example.org/a b/?x=1#y', 'https://example.org/a%20b/'],
    ['https://example.org/v(2)/index.html', 'https://example.org/v%282%29/index.html'],
  ])('%s starts links as %s', (given, written) => expect(siteAddress(given)).toBe(written));

  test.each(['example.org', 'localhost:8080', 'file:///site/'])('%s is refused', (given) => {
    expect(() => siteAddress(given)).toThrow(/not a web address/);
  });

  test.each([
    [
      'computer',
      ['localhost:80', 'a.localhost', 'LOCALHOST.', '127.0.0.1', '127.1', '0.0.0.0', '[::1]', '[::ffff:127.0.0.1]'],
    ],
    ['network', ['192.168.1.4', '10.0.0.1', '172.20.1.1', 'laptop.local', 'laptop', '[fd00::1]']],
    ['public', ['example.org', 'localhost.example.org', '127.example.org', '172.32.1.1', '[2001:db8::1]']],
  ])('is told to reach the %s', (reach, hosts) => {
    expect(hosts.map((host) => reachOf(`http://${host}/`))).toEqual(hosts.map(() => reach));
  });
});

test('links are found in Markdown, LaTeX, HTML, JSON and mail', () => {
  const link = writeProofLink(certificationWith(), page);
  const text = [
    `See ${markdownLink('a [b] *c*', link)}.`,
    `\\href{${link.replace('#', '\\#')}}{proof} and <a href="${link}">`,
    JSON.stringify({ link }),
    `${link.replace(/^.{70}|.{60}/g, '$&\r\n> ')}`,
    'AND MORE',
  ].join('\n');
  expect(findLinks(text, ['proof'])).toEqual([1, 2, 2, 3, 4].map((line) => ({ link, line })));
  expect(markdownLink('a [b]\n*c*', page)).toBe(`[a \\[b\\] \\*c\\*](${page})`);
});
