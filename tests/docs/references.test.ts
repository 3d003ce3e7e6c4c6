import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scripts } from '../../package.json';
import { createProgram } from '../../wasm/cli/program.ts';
import { root } from '../cli/polycert.ts';
import { pages, readPage } from './pages.ts';

const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, match]) => match);

/** As GitHub makes them from headings. */
const anchorsOf = (path: string) =>
  found(readPage(path).prose, /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const program = createProgram();
const commands = program.commands.map((command) => command.name());
const helps = [program, ...program.commands].map((command) => command.helpInformation());
const tools = ['bench', 'conformance'].map((name) => readFileSync(join(root, 'tests', name, 'main.ts'), 'utf8'));
const options = found([...helps, ...tools].join(), /--([a-z][a-z-]*)/g);

describe.each(pages)('$path', ({ path, text, prose }) => {
  test('links only to files and headings that exist', () => {
    const broken = found(prose, /\]\((?!https?:)([^)]+)\)/g).filter((link) => {
      const [file, anchor] = link.split('#');
      const target = file ? join(dirname(path), file) : path;
      return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  test('names only files, scripts, commands and options that exist', () => {
    const files = found(text, /(?<![\w/.-])((?:core|docs|scripts|tests|wasm|web)\/[\w/.-]*\w)/g);
    const missing = [
      // PrairieLearn's own folder is called tests too.
      ...files.filter((file) => !existsSync(join(root, file)) && !/^tests\/(?:polycert|assignment)/.test(file)),
      ...found(text, /npm run ([\w:-]+)/g).filter((name) => !(name in scripts)),
      ...found(prose, /`polycert ([a-z]+)/g).filter((name) => !commands.includes(name)),
      ...found(prose, /`(?:polycert [^`]*?)?--([a-z][a-z-]*)/g).filter((name) => !options.includes(name)),
    ];
    expect(missing).toEqual([]);
  });
});

test('the manual has every command, and the README leads to every page', () => {
  const manual = readPage('docs/cli.md').prose;
  expect(commands.length).toBeGreaterThan(10);
  expect(commands.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  expect(
    pages
      .slice(1)
      .filter(({ path }) => !pages[0].prose.includes(`](${path})`))
      .map(({ path }) => path),
  ).toEqual([]);
});
