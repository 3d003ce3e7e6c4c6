import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { buildAll } from './build.ts';
import { installChromium } from './chromium.ts';
import { buildFolder, buildTargets } from './cmake.ts';
import { root, run } from './programs.ts';
import { Tally } from './tally.ts';
import { installCompiler } from './toolchain.ts';

/** A path for a tool's report, with nothing there yet. */
async function reportPath(name: string): Promise<string> {
  const folder = join(root, 'build', 'reports');
  await mkdir(folder, { recursive: true });
  await rm(join(folder, name), { force: true });
  return join(folder, name);
}

async function coreFolders(): Promise<string[]> {
  const paths = await readdir(join(root, 'tests', 'core'), { recursive: true });
  return [...new Set(paths.flatMap((path) => /^([^/]+)\/.*_test\.cpp$/.exec(path)?.[1] ?? []))].sort();
}

async function runDoctest(tally: Tally, flavour: 'wasm' | 'sanitized', args: string[]): Promise<void> {
  const options = args.filter((arg) => arg.startsWith('-'));
  const chosen = args.filter((arg) => !arg.startsWith('-'));
  const targets = (chosen.length > 0 ? chosen : await coreFolders()).map((folder) => `${folder}_tests`);
  await buildTargets(flavour, targets);
  // The sanitizers find the symbolizer on its PATH.
  const { environment } = await installCompiler();
  for (const target of targets) {
    const program = join(buildFolder(flavour), 'tests', target);
    const report = await reportPath(`${flavour}-${target}.txt`);
    const flags = [`--out=${report}`, '--no-intro', '--no-colors', ...options];
    await tally.step(
      `${target} (${flavour})`,
      () =>
        flavour === 'wasm' ? run(process.execPath, [`${program}.cjs`, ...flags]) : run(program, flags, environment),
      async () => {
        const text = await readFile(report, 'utf8');
        console.log(text.trim());
        const [, passed, failed] = /test cases:.*?(\d+) passed.*?(\d+) failed/.exec(text) ?? [];
        return [Number(passed ?? 0), Number(failed ?? 1)];
      },
    );
  }
}

/** `args` are folders of tests/core, or none for all, and doctest's own options. */
export async function testCore(flavour: 'wasm' | 'sanitized', args: string[]): Promise<void> {
  const tally = new Tally();
  await runDoctest(tally, flavour, args);
  tally.finish();
}

export async function testAll(): Promise<void> {
  await buildAll();
  await installChromium();
  const tally = new Tally();
  await runDoctest(tally, 'wasm', []);

  const vitest = await reportPath('vitest.json');
  await tally.step(
    'Vitest',
    () => run('vitest', ['run', '--reporter=default', '--reporter=json', `--outputFile=${vitest}`]),
    async () => {
      const { numPassedTests, numFailedTests } = JSON.parse(await readFile(vitest, 'utf8'));
      return [numPassedTests, numFailedTests];
    },
  );

  const playwright = await reportPath('playwright.json');
  await rm(join(root, 'test-results'), { recursive: true, force: true });
  await tally.step(
    'Playwright',
    () => run('playwright', ['test', '--reporter=list,json'], { PLAYWRIGHT_JSON_OUTPUT_FILE: playwright }),
    async () => {
      const { stats } = JSON.parse(await readFile(playwright, 'utf8'));
      return [stats.expected, stats.unexpected + stats.flaky];
    },
  );
  tally.finish();
}

/** `args` are a fuzzer's name, such as onnx, and libFuzzer's own arguments. */
export async function fuzz([name, ...args]: string[]): Promise<void> {
  if (!name) throw new Error('Name a fuzzer of tests/fuzz: npm run fuzz -- onnx -max_total_time=60');
  await buildTargets('fuzz', [`${name}_fuzzer`]);
  const corpus = join(buildFolder('fuzz'), `${name}_corpus`);
  await mkdir(corpus, { recursive: true });
  const program = join(buildFolder('fuzz'), 'tests', `${name}_fuzzer`);
  await run(program, [corpus, `-artifact_prefix=${corpus}-`, ...args], (await installCompiler()).environment);
}
