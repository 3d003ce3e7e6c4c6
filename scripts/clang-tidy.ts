import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { jobs } from './cmake.ts';
import { root } from './programs.ts';
import { cache, installCompiler } from './toolchain.ts';

const INCLUDE_FOLDERS = ['core', 'tests/core'];

/** As the engine is compiled. clang-tidy cannot read the build's own commands, which name Emscripten's driver. */
async function compilerFlags(): Promise<string[]> {
  const { prefix, environment } = await installCompiler();
  const sysroot = join(environment.EM_CACHE as string, 'sysroot');
  if (!existsSync(sysroot)) throw new Error('clang-tidy needs the headers that `npm run build` installs.');
  const libraries = [join(sysroot, 'include', 'compat'), join(prefix, 'include'), 'node_modules/protozero/include'];
  return [
    ...['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`, '-std=c++23', '-msimd128', '-pthread'],
    ...['-fwasm-exceptions', '-Wall', '-Wextra', '-Wshadow', '-Wno-missing-designated-field-initializers'],
    '-DPOLYCERT_FIXTURES="tests/fixtures"',
    ...INCLUDE_FOLDERS.map((folder) => `-I${folder}`),
    ...libraries.map((folder) => `-isystem${folder}`),
  ];
}

/** The texts of `file` and of the project's headers that it reaches. */
async function readWithHeaders(file: string, texts = new Map<string, string>()): Promise<Map<string, string>> {
  const text = await readFile(join(root, file), 'utf8');
  texts.set(file, text);
  for (const [, name = ''] of text.matchAll(/^\s*#\s*include "([^"]+)"/gm)) {
    const candidates = [dirname(file), ...INCLUDE_FOLDERS].map((folder) => join(folder, name));
    const header = candidates.find((path) => existsSync(join(root, path)));
    if (header && !texts.has(header)) await readWithHeaders(header, texts);
  }
  return texts;
}

/** A file takes many seconds, so one that has passed is not checked again until something that it reads changes. */
export async function tidy(program: string, files: string[]): Promise<void> {
  const flags = await compilerFlags();
  const configuration = await Promise.all(
    ['.clang-tidy', 'tests/.clang-tidy'].map((name) => readFile(join(root, name))),
  );
  const passed = join(cache, 'clang-tidy');
  await mkdir(passed, { recursive: true });

  const waiting = files.filter((file) => file.endsWith('.cpp'));
  const failed: string[] = [];
  const check = async (file: string) => {
    const inputs = JSON.stringify([program, flags, configuration.join(), [...(await readWithHeaders(file))]]);
    const record = join(passed, createHash('sha256').update(inputs).digest('hex'));
    if (existsSync(record)) return;
    try {
      await promisify(execFile)(program, ['--quiet', file, '--', ...flags], { cwd: root, maxBuffer: 2 ** 26 });
      await writeFile(record, '');
    } catch (error) {
      console.log((error as { stdout?: string }).stdout || String(error));
      failed.push(file);
    }
  };
  const work = async () => {
    for (let file = waiting.shift(); file; file = waiting.shift()) await check(file);
  };
  await Promise.all(Array.from({ length: jobs }, work));
  if (failed.length > 0) throw new Error(`clang-tidy found faults through ${failed.join(', ')}.`);
}
