// The package as a user gets it: packed, and installed outside the checkout with no compiler and no registry.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import jpeg from 'jpeg-js';
import { build, createServer, preview } from 'vite';
import { root } from '../../scripts/programs.ts';
import { endless, toyOnnx, toyVnnlib, twins } from './examples.ts';

const samples = [...readFileSync(join(root, 'docs/api.md'), 'utf8').matchAll(/^```js( browser)?\n(.*?)^```/gms)];
// Not the settings of the npm that runs these tests.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_|^FORCE_COLOR$/i.test(name)));

let project: string;
const write = (name: string, content: string | Uint8Array) => writeFileSync(join(project, name), content);
const run = (program: string, args: string[], cwd = project) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8' });

test.beforeAll(() => {
  project = realpathSync(mkdtempSync(join(tmpdir(), 'polycert user ')));
  const tarball = run('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', project], root).trim();
  write('package.json', '{"type": "module"}');
  run('npm', ['install', '--offline', '--no-audit', `./${tarball}`]);
  mkdirSync(join(project, 'public'));
  for (const folder of ['.', 'public']) {
    write(join(folder, 'toy.onnx'), toyOnnx);
    write(join(folder, 'toy.vnnlib'), toyVnnlib.text);
  }
  for (const [, browser, code] of samples) if (browser) write(/^\/\/ (.*)/.exec(code)[1], code);
  write('index.html', '<!doctype html><title>A user</title><script type="module" src="main.js"></script>');
  write('api.html', '<!doctype html><title>API</title><script type="module" src="api.js"></script>');
  write('api.js', "import * as polycert from 'polycert'; Object.assign(window, polycert);");
});

test.afterAll(() => rmSync(project, { recursive: true, force: true }));

test('the command verifies', () => {
  const output = run('npx', ['--no', 'polycert', 'verify', 'toy.vnnlib', '--network', 'toy.onnx', '--json']);
  expect(JSON.parse(output).verdict).toBe('certified');
});

test('the command finds its JPEG decoder', () => {
  write('white.jpg', jpeg.encode({ width: 2, height: 1, data: Buffer.alloc(8, 255) }).data);
  const output = run('node_modules/.bin/polycert', ['inspect', 'toy.onnx', '--input', 'white.jpg', '--json']);
  expect(JSON.parse(output).prediction.output).toEqual([5, 2]);
});

test('the command serves the page, which reaches a verdict', async ({ browser }) => {
  const server = spawn(join(project, 'node_modules/.bin/polycert'), ['serve', '--port', '0'], { cwd: project, env });
  const page = await browser.newPage({ serviceWorkers: 'block' });
  try {
    const [said] = await once(server.stdout, 'data');
    await page.goto(/http:\S+/.exec(String(said))[0]);
    await expect(page.getByRole('heading', { name: /^certified/i }).first()).toBeVisible();
  } finally {
    await page.close();
    server.kill();
  }
});

test("the manual's samples print what it says", () => {
  const code = samples.flatMap(([, browser, sample]) => (browser ? [] : sample)).join('\n');
  write('samples.js', code);
  const promised = [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line);
  expect(promised.length).toBeGreaterThan(4);
  expect(run(process.execPath, ['samples.js']).trim().split('\n')).toEqual(promised);
});

for (const [module, moduleResolution] of [
  ['nodenext', 'nodenext'],
  ['esnext', 'bundler'],
]) {
  test(`the types resolve as ${moduleResolution}`, () => {
    write(
      'typed.ts',
      `import { createEngine, type Verdict } from 'polycert';
       const model = await (await createEngine()).load(new Uint8Array());
       export const verdict: Verdict = (await model.verify({ version: 1, kind: 'vnnlib', text: '' })).verdict;
       // @ts-expect-error
       await model.verify({ version: 1, kind: 'local' });`,
    );
    const options = ['--noEmit', '--strict', '--target', 'es2023', '--module', module];
    const tsc = join(root, 'node_modules/.bin/tsc');
    expect(run(tsc, [...options, '--moduleResolution', moduleResolution, 'typed.ts'])).toBe('');
  });
}

test("the manual's Vite project works under the development server", async ({ page }) => {
  const server = await (await createServer({ root: project, logLevel: 'error', server: { port: 0 } })).listen();
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page.locator('body')).toHaveText('certified');
  } finally {
    await server.close();
  }
});

test.describe('a built Vite project', () => {
  const budget = 3000;
  const request = { network: twins(), endless, budget };
  const servers = {};
  let digest: string;

  test.beforeAll(async () => {
    const input = ['index.html', 'api.html'].map((name) => join(project, name));
    await build({ root: project, logLevel: 'error', build: { rolldownOptions: { input } } });
    servers.isolated = await preview({ root: project, preview: { port: 0 } });
    servers.plain = await preview({ root: project, configFile: false, preview: { port: 0 } });
    write(
      'digest.js',
      `import { createEngine } from 'polycert';
       const { network, endless, budget } = ${JSON.stringify(request)};
       const engine = await createEngine({ threads: 2 });
       const model = await engine.load(await engine.writeOnnx(network));
       console.log((await model.verify(endless, { budget })).digest);`,
    );
    // Threads must start under a flag that Node refuses to workers, and must not keep the process alive.
    digest = run(process.execPath, ['--input-type=module', '--eval', "await import('./digest.js')"]).trim();
  });
  test.afterAll(() => Promise.all(Object.values(servers).map((server) => server.close())));

  const address = (host: string) => `${servers[host].resolvedUrls.local[0]}api.html`;

  /** Runs `script` in the engine's worker before anything else does. */
  const prefixWorker = (page, script: string) =>
    page.route('**/assets/worker-*.js', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `${script};\n${await response.text()}` });
    });

  const search = (page) =>
    page.evaluate(async ({ network, endless, budget }) => {
      const engine = await createEngine({ threads: 2 });
      const model = await engine.load(await engine.writeOnnx(network));
      return { threads: engine.threads, digest: (await model.verify(endless, { budget })).digest };
    }, request);

  test("runs the manual's sample", async ({ page }) => {
    await page.goto(servers.isolated.resolvedUrls.local[0]);
    await expect(page.locator('body')).toHaveText('certified');
  });

  for (const [host, threads] of [
    ['isolated', 2],
    ['plain', 1],
  ]) {
    test(`gives Node's bits with ${threads} thread(s) on the ${host} host`, async ({ page }) => {
      await page.goto(address(host));
      expect(await search(page)).toEqual({ threads, digest });
      await expect.poll(() => page.workers().length).toBe(threads);
    });

    test(`cancels, goes on and keeps its errors' types on the ${host} host`, async ({ page }) => {
      await page.goto(address(host));
      const seen = await page.evaluate(async ({ network, endless, budget }) => {
        const engine = await createEngine({ threads: 2 });
        const model = await engine.load(await engine.writeOnnx(network));
        const run = await model.start(endless);
        const stop = new AbortController();
        const stopped = await run.advance(
          { budget: Infinity },
          { signal: stop.signal, onProgress: () => stop.abort() },
        );
        const further = await run.advance({ budget: stopped.work.units + budget });
        const error = await model.describe({ version: 1, kind: 'vnnlib', text: '\n(' }).catch((thrown) => thrown);
        const many = [];
        const problems = Array.from({ length: 200 }, (_, row) => (row === 150 ? {} : { ...endless, region: {} }));
        for await (const result of model.verifyMany(problems, { method: 'deeppoly' })) many.push(result.verdict);
        return [stopped.reason, further.reason, error instanceof InputError, error.line, many.length, many.indexOf()];
      }, request);
      expect(seen).toEqual(['cancelled', 'budget', true, 2, 200, 150]);
    });
  }

  for (const [most, threads] of [
    [16384, 2],
    [0, 1],
  ]) {
    test(`has ${threads} thread(s) where shared memory is limited to ${most} pages`, async ({ page }) => {
      const limited = `WebAssembly.Memory = new Proxy(WebAssembly.Memory, { construct(Memory, [asked]) {
        if (asked.shared && asked.maximum > ${most}) throw new RangeError('refused');
        return new Memory(asked);
      } })`;
      await prefixWorker(page, limited);
      await page.goto(address('isolated'));
      expect(await search(page)).toEqual({ threads, digest });
    });
  }

  test('falls back to one thread when the threaded build stalls', async ({ page }) => {
    await page.clock.install();
    await page.route('**/threaded-*.wasm', () => page.clock.fastForward('01:00'));
    await page.goto(address('isolated'));
    expect(await search(page)).toEqual({ threads: 1, digest });
  });

  test('rejects pending and later calls when its worker dies', async ({ page }) => {
    const fragile =
      "addEventListener('message', ({ data }) => { if (JSON.stringify(data).includes('operators')) throw 0 })";
    await prefixWorker(page, fragile);
    await page.goto(address('plain'));
    const crashes = await page.evaluate(async ({ network, endless }) => {
      const engine = await createEngine();
      const model = await engine.load(await engine.writeOnnx(network));
      const pending = model.verify(endless, { budget: Infinity }).catch((error) => error);
      engine.operators().catch(() => undefined);
      return [await pending, await engine.memory().catch((error) => error)].map((e) => e instanceof EngineCrashError);
    }, request);
    expect(crashes).toEqual([true, true]);
  });
});
