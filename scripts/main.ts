import { buildAll, buildEngine, buildLibrary, buildPage } from './build.ts';

const tasks: Record<string, (args: string[]) => Promise<unknown>> = {
  build: buildAll,
  engine: buildEngine,
  library: buildLibrary,
  page: buildPage,
  'test-core': async (folders) => (await import('./test.ts')).testCore('wasm', folders),
  'test-sanitized': async (folders) => (await import('./test.ts')).testCore('sanitized', folders),
  test: async () => (await import('./test.ts')).testAll(),
  fuzz: async (args) => (await import('./test.ts')).fuzz(args),
  chromium: async () => (await import('./chromium.ts')).installChromium(),
  'recipe-tools': async () => console.log(`${await (await import('./toolchain.ts')).install('recipes')}/bin`),
  lint: async (paths) => (await import('./lint.ts')).lint(paths),
  format: async (paths) => (await import('./lint.ts')).format(paths),
};

const [name = '', ...args] = process.argv.slice(2);
try {
  const task = tasks[name];
  if (!task) throw new Error(`There is no task "${name}". The tasks are ${Object.keys(tasks).join(', ')}.`);
  await task(args);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
