import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { catalogue, findByHash } from '../../web/gallery/catalogue.ts';

const folder = new URL('../../web/gallery/models/', import.meta.url);

// Links that people hold name these files by hash. Add lines to released.sha256; never edit or remove one.
const released = readFileSync(new URL('released.sha256', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split(/\s+/));

test.each(released)('the released file with hash %s is still %s, and is still found by that hash', (sha256, file) => {
  const bytes = readFileSync(new URL(file, folder));
  expect(createHash('sha256').update(bytes).digest('hex')).toBe(sha256);
  expect(findByHash(sha256)).toMatchObject({ file, bytes: bytes.length });
});

test('every file in the gallery has one card and is listed as released', () => {
  const files = readdirSync(folder).sort();
  expect(catalogue.map(({ file }) => file).sort()).toEqual(files);
  expect(released.map(([, file]) => file).sort()).toEqual(files);
});

test('the whole gallery is under 5 MB', () => {
  expect(catalogue.reduce((total, { bytes }) => total + bytes, 0)).toBeLessThan(5e6);
});
