import { expect, test } from 'vitest';
import { GrowingBundle, readBundle, writeBundle } from '../../wasm/links/bundle.ts';
import { writeDocument } from '../../wasm/links/document.ts';
import { readProofLink } from '../../wasm/links/proof-link.ts';
import { workspace } from '../cli/examples.ts';

const { run } = workspace();
const [{ link }] = (await run('verify toy.vnnlib --network toy.onnx --link --json')).lines;
const on = (digit: string) => ({ ...readProofLink(link), model: { name: 'a.onnx', sha256: digit.repeat(64) } });
const files = { onnx: new Uint8Array(10_000) };

test('a bundle counts a model once, and ends before the first that does not fit', () => {
  const growing = new GrowingBundle(18_000);
  expect(['a', 'a', 'b', 'a'].map((digit) => growing.add(digit, on(digit), files))).toEqual([true, true, false, false]);
  expect(Object.keys(readBundle(writeBundle(growing.bundle)).models)).toEqual(['a'.repeat(64)]);
});

test('a full bundle is within its size, and short of it by less than two results', () => {
  const growing = new GrowingBundle(50_000);
  const certification = on('a');
  while (growing.add('title', certification, files));
  const spare = 50_000 - writeDocument(growing.bundle).length;
  expect(spare).toBeGreaterThanOrEqual(0);
  expect(spare).toBeLessThan(2 * writeDocument(certification).length);
});

test('a bundle that is full of JSON can still be written and read', () => {
  const growing = new GrowingBundle();
  const certification = on('a');
  while (growing.add('\0'.repeat(1000), certification, files));
  expect(readBundle(writeBundle(growing.bundle)).results).toHaveLength(growing.bundle.results.length);
});
