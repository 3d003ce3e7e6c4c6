import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../cli/polycert.ts';
import { readPage } from './pages.ts';

const core = join(root, 'core');
const order = [...readPage('docs/architecture.md').text.matchAll(/^\| `core\/(\w+)`/gm)].map(([, folder]) => folder);

test('the table of folders has all of core', () => {
  expect(order.toSorted()).toEqual(readdirSync(core).filter((name) => name !== 'CMakeLists.txt'));
});

test.each(order)('core/%s includes only the folders above it, and nothing of Emscripten', (folder) => {
  const allowed = order.slice(0, order.indexOf(folder) + 1);
  const files = readdirSync(join(core, folder), { recursive: true }).filter((name) => /\.[ch]pp$/.test(name));
  const includes = files.flatMap((file) =>
    [...readFileSync(join(core, folder, file), 'utf8').matchAll(/^\s*#\s*include\s*(["<])([^">]+)/gm)].map(
      ([, bracket, header]) => ({ file, header, isOwn: bracket === '"' || order.includes(header.split('/')[0]) }),
    ),
  );
  const isForbidden = ({ header, isOwn }) =>
    isOwn ? !allowed.includes(header.split('/')[0]) || header.includes('..') : header.includes('emscripten');
  expect(includes.length).toBeGreaterThan(0);
  expect(includes.filter(isForbidden)).toEqual([]);
});
