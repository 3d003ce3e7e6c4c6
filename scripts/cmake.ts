import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { exclusively } from './lock.ts';
import { root, run } from './programs.ts';
import { type Compiler, cache, installCompiler } from './toolchain.ts';

export type Flavour = 'wasm' | 'sanitized' | 'fuzz';

export const jobs = Number(process.env.CMAKE_BUILD_PARALLEL_LEVEL) || availableParallelism();

export const buildFolder = (flavour: Flavour): string => join(root, 'build', flavour);

async function configure(flavour: Flavour, { prefix, environment }: Compiler): Promise<void> {
  const native = [
    `-DCMAKE_PREFIX_PATH=${prefix}`,
    '-DCMAKE_CXX_COMPILER=clang++',
    '-DCMAKE_CXX_COMPILER_LAUNCHER=ccache',
    '-DPOLYCERT_SANITIZE=ON',
  ];
  const settings = {
    wasm: [`-DCMAKE_FIND_ROOT_PATH=${prefix}`, '-DCMAKE_BUILD_TYPE=Release'],
    sanitized: native,
    fuzz: [...native, '-DPOLYCERT_FUZZ=ON'],
  }[flavour];
  const folder = buildFolder(flavour);
  const args = [
    '-S',
    root,
    '-B',
    folder,
    '-G',
    'Ninja',
    '--log-level=WARNING',
    `-DPOLYCERT_CACHE=${cache}`,
    ...settings,
  ];

  const record = join(folder, 'configuration');
  if (existsSync(record) && (await readFile(record, 'utf8')) === args.join('\n')) return;
  await rm(folder, { recursive: true, force: true });
  if (flavour === 'wasm') await run('emcmake', ['cmake', ...args], environment);
  else await run('cmake', args, environment);
  await writeFile(record, args.join('\n'));
}

/** Builds CMake targets. `then` runs only on success, before anyone else can build in the folder. */
export async function buildTargets(flavour: Flavour, targets: string[], then?: () => Promise<void>): Promise<void> {
  const compiler = await installCompiler();
  await exclusively(buildFolder(flavour), async () => {
    await configure(flavour, compiler);
    await run('ninja', ['-C', buildFolder(flavour), '-j', String(jobs), '-k', '0', ...targets], compiler.environment);
    await then?.();
  });
}
