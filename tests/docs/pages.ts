import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../cli/polycert.ts';

const fenced = /^ *```([^\n]*)\n(.*?)^ *```$/gms;

export function readPage(path: string) {
  const text = readFileSync(join(root, path), 'utf8');
  const blocks = [...text.matchAll(fenced)].map(([, language, code]) => ({ language, code }));
  return { path, text, blocks, prose: text.replace(fenced, '') };
}

const manual = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));

export const pages = ['README.md', 'CHANGELOG.md', ...manual.map((name) => `docs/${name}`)].map(readPage);
