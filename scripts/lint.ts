import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { tidy } from './clang-tidy.ts';
import { root, run } from './programs.ts';
import { Tally } from './tally.ts';
import { cache, install } from './toolchain.ts';

/** The project's files under `paths`, or all of them, by language. */
function listFiles(paths: string[]) {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...paths];
  const names = execFileSync('git', args, { cwd: root, encoding: 'utf8' }).split('\0');
  const matching = (pattern: RegExp) => names.filter((name) => pattern.test(name) && existsSync(join(root, name)));
  return {
    cpp: matching(/\.[ch]pp$/),
    python: matching(/\.py$/),
    web: matching(/\.(tsx?|js|css|json|html)$/),
  };
}

async function findLinters(): Promise<(name: string) => string> {
  const prefix = await install('linters');
  return (name) => join(prefix, 'bin', name);
}

export async function format(paths: string[]): Promise<void> {
  const { cpp, python, web } = listFiles(paths);
  const linter = await findLinters();
  if (cpp.length > 0) await run(linter('clang-format'), ['-i', ...cpp]);
  if (python.length > 0) await run(linter('ruff'), ['format', '--no-cache', ...python]);
  if (web.length > 0) await run('biome', ['check', '--write', '--no-errors-on-unmatched', ...web]);
}

export async function lint(paths: string[]): Promise<void> {
  const { cpp, python, web } = listFiles(paths);
  const typedPython = python.filter((name) => !name.startsWith('tests/'));
  const linter = await findLinters();
  const tally = new Tally();
  if (web.length > 0) {
    await tally.step('Biome', () => run('biome', ['check', '--error-on-warnings', '--no-errors-on-unmatched', ...web]));
    await tally.step('TypeScript', () => run('tsc', []));
  }
  if (python.length > 0) {
    await tally.step('Ruff', () => run(linter('ruff'), ['check', '--no-cache', ...python]));
    await tally.step('Ruff format', () => run(linter('ruff'), ['format', '--no-cache', '--check', ...python]));
  }
  if (typedPython.length > 0) {
    await tally.step('mypy', () => run(linter('mypy'), ['--cache-dir', join(cache, 'mypy'), ...typedPython]));
  }
  if (cpp.length > 0) {
    await tally.step('clang-format', () => run(linter('clang-format'), ['--dry-run', '--Werror', ...cpp]));
    await tally.step('clang-tidy', () => tidy(linter('clang-tidy'), cpp));
  }
  tally.finish();
}
