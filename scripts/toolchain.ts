import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { exclusively } from './lock.ts';
import { type Environment, findProgram, root, run } from './programs.ts';

export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'polycert');

const emscripten = '4.0.9';

const packages = {
  compiler: [
    `emscripten=${emscripten}`,
    'clangxx=21.1.8',
    'cmake=4.4.4',
    'ninja=1.13.2',
    'ccache=4.14',
    'xtensor=0.27.1',
    'xsimd=13.2.0',
    'fast_float=8.1.0',
    'doctest=2.5.2',
  ],
  // Apart, because Emscripten's package insists on an older Binaryen, which cannot optimise its output.
  binaryen: ['binaryen=121'],
  linters: ['clang-tools=21.1.8', 'clang-format=21.1.8', 'clangxx=21.1.8', 'ruff=0.16.9', 'mypy=2.3.0'],
  // What the manual's shell recipes call. Their tests are skipped without it.
  recipes: ['parallel=20260922'],
};

function findConda(): string {
  const conda = findProgram('micromamba', 'mamba', 'conda') ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
  if (conda) return conda;
  throw new Error(
    'The build needs micromamba, mamba or conda: get one at https://conda-forge.org/download/ and run this again.',
  );
}

/** The folder of a set of conda-forge packages, installed on first use. Other versions get another folder. */
export async function install(name: keyof typeof packages): Promise<string> {
  const prefix = join(cache, `${name}-${createHash('sha256').update(packages[name].join()).digest('hex').slice(0, 8)}`);
  const finished = join(prefix, 'installed');
  if (existsSync(finished)) return prefix;
  const conda = findConda();
  await exclusively(prefix, async () => {
    if (existsSync(finished)) return;
    console.error(`Installing ${packages[name].join(', ')} in ${prefix}`);
    await rm(prefix, { recursive: true, force: true });
    const source = ['--override-channels', '--channel', 'conda-forge'];
    await run(conda, ['create', '--yes', '--quiet', '--prefix', prefix, ...source, ...packages[name]]);
    await writeFile(finished, '');
  });
  return prefix;
}

export interface Compiler {
  prefix: string;
  /** For C++ builds only: its PATH leads to another Node. */
  environment: Environment;
}

export async function installCompiler(): Promise<Compiler> {
  const prefix = await install('compiler');
  const environment = {
    PATH: [join(prefix, 'bin'), process.env.PATH].join(delimiter),
    EM_BINARYEN_ROOT: await install('binaryen'),
    // The system libraries take minutes to build and depend on Emscripten's version alone.
    // Its own check would discard them whenever the compiler's folder changes.
    EM_CACHE: join(cache, `emscripten-${emscripten}`),
    EMCC_SKIP_SANITY_CHECK: '1',
    EM_COMPILER_WRAPPER: 'ccache',
    // With these, every clone shares compiled files.
    CCACHE_DIR: join(cache, 'ccache'),
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: '1',
    CCACHE_SLOPPINESS: 'pch_defines,time_macros',
    CCACHE_MAXSIZE: '2G',
  };
  return { prefix, environment };
}
