import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { InputOptions, OutputChunk } from 'rolldown';
import { buildFolder, buildTargets } from './cmake.ts';
import { exclusively } from './lock.ts';
import { noticesFile, writeNotices } from './notices.ts';
import { root, run } from './programs.ts';

const dist = join(root, 'dist');

/** Readers see the old file or the new one, never half. An unchanged file keeps its date. */
async function publish(name: string, content: Uint8Array | string, mode = 0o644): Promise<void> {
  const path = join(dist, name);
  if (existsSync(path) && (await readFile(path)).equals(Buffer.from(content))) return;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.new`, content, { mode });
  await rename(`${path}.new`, path);
}

export async function buildEngine(): Promise<void> {
  const builds = ['single', 'threaded'];
  await buildTargets('wasm', builds, async () => {
    for (const file of builds.flatMap((name) => [`${name}.wasm`, `${name}.js`])) {
      await publish(join('engine', file), await readFile(join(buildFolder('wasm'), 'wasm', file)));
    }
  });
}

/** What nearly every command imports goes into two files, since Node takes a millisecond or two for each. */
const startUpChunks = [
  { name: 'api', test: /wasm[\\/]api[\\/]|package\.json$/ },
  { name: 'command', test: /cli[\\/](?:session|exit|files|models|options|output)/ },
];

/** A picture decoder's WebAssembly, which the source finds in its package. */
const decoderPath = /(?<=")\.\.\/\.\.\/(node_modules\/[^"]+\.wasm)(?=")/g;

async function bundle(options: InputOptions, groups: typeof startUpChunks = []): Promise<OutputChunk[]> {
  const { rolldown } = await import('rolldown');
  const build = await rolldown({ cwd: root, external: /^#engine\//, ...options });
  const { output } = await build.generate({
    format: 'es',
    minify: 'dce-only',
    comments: { jsdoc: false },
    codeSplitting: { groups },
  });
  await build.close();
  // Entries last, so that what they import is already there.
  const chunks = output.filter((file) => file.type === 'chunk').sort((a, b) => Number(a.isEntry) - Number(b.isEntry));
  for (const { fileName, code } of chunks) {
    const mode = code.startsWith('#!') ? 0o755 : 0o644;
    for (const [, path = ''] of code.matchAll(decoderPath)) {
      await publish(join('decoders', basename(path)), await readFile(join(root, path)));
    }
    const relocated = code.replace(decoderPath, (path) => `./decoders/${basename(path)}`);
    await publish(fileName, relocated.replace('"./worker.ts"', '"./worker.js"'), mode);
  }
  return chunks;
}

/** The command and the API, for Node and for browsers. */
export function buildLibrary(): Promise<OutputChunk[]> {
  return exclusively(join(root, 'build', 'library'), async () => [
    ...(await bundle({ platform: 'node', input: { cli: 'wasm/cli/bin.ts', node: 'wasm/api/node.ts' } }, startUpChunks)),
    ...(await bundle({ platform: 'browser', input: { browser: 'wasm/api/browser.ts' } })),
    ...(await bundle({ platform: 'browser', input: { worker: 'wasm/api/worker.ts' } })),
  ]);
}

/** The names, sizes and dates of everything that the page is made from. */
async function pageSources(): Promise<string> {
  const paths = ['package-lock.json', 'LICENSE', 'scripts/notices.ts'].map((name) => join(root, name));
  for (const folder of ['web', 'wasm', 'dist/engine']) {
    paths.push(...(await readdir(join(root, folder), { recursive: true })).map((name) => join(root, folder, name)));
  }
  const files = await Promise.all(paths.map(async (path) => ({ path, status: await stat(path) })));
  return files
    .flatMap(({ path, status }) => (status.isFile() ? `${path} ${status.size} ${status.mtimeMs}` : []))
    .join();
}

export async function buildPage(): Promise<void> {
  const staging = join(root, 'build', 'page');
  const record = `${staging}.sources`;
  const page = join(dist, 'web');
  await exclusively(staging, async () => {
    const sources = await pageSources();
    if (existsSync(page) && existsSync(record) && (await readFile(record, 'utf8')) === sources) return;
    await run('vite', ['build', 'web', '--outDir', staging, '--emptyOutDir', '--logLevel', 'warn']);
    await rm(page, { recursive: true, force: true });
    await rename(staging, page);
    await writeFile(record, sources);
  });
}

export async function buildAll(): Promise<void> {
  await buildEngine();
  const chunks = await buildLibrary();
  await buildPage();
  const included = chunks.flatMap((chunk) => chunk.moduleIds);
  const ofPage = await readFile(join(dist, 'web', noticesFile), 'utf8');
  await publish(noticesFile, await writeNotices(root, included, ofPage));
  const current = [...chunks.map((chunk) => chunk.fileName), noticesFile, 'decoders', 'engine', 'web'];
  for (const name of await readdir(dist)) {
    if (!current.includes(name)) await rm(join(dist, name), { recursive: true });
  }
  await run('tsc', ['--project', 'wasm/api/tsconfig.types.json']);
}
