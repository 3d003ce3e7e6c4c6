/** The two places where the engine runs, behind one interface. */

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { createEngine } from '../../dist/node.js';
import { launchOptions } from '../../scripts/chromium.ts';
import { siteHeaders } from '../../web/src/hosting/policy.ts';
import { type probes, runProbe } from './probes.ts';

export interface Host {
  name: string;
  /** Runs a probe on a new engine. `files` are paths, which the probe gets as bytes. */
  run(probe: keyof typeof probes, threads: number, files?: string[], argument?: unknown): Promise<number[]>;
  close(): Promise<void>;
}

export async function openNode(): Promise<Host> {
  return {
    name: 'Node',
    run: async (probe, threads, files = [], argument = null) =>
      runProbe(createEngine, probe, threads, await Promise.all(files.map((path) => readFile(path))), argument),
    close: async () => {},
  };
}

export async function openChromium(scratchFolder: string): Promise<Host> {
  const [{ build }, { chromium }] = await Promise.all([import('vite'), import('@playwright/test')]);
  const site = join(scratchFolder, 'page');
  const root = fileURLToPath(new URL('page', import.meta.url));
  await build({ root, logLevel: 'error', worker: { format: 'es' }, build: { outDir: site, emptyOutDir: true } });

  let offered: string[] = [];
  const pages = sirv(site);
  const server = createServer(async (request, response) => {
    for (const [name, value] of Object.entries(siteHeaders)) response.setHeader(name, value);
    const path = offered[Number(/^\/file\/(\d+)$/.exec(request.url)?.[1])];
    if (path) response.end(await readFile(path));
    else pages(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await chromium.launch(launchOptions());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return {
    name: 'Chromium',
    run(probe, threads, files = [], argument = null) {
      offered = files;
      return page.evaluate(
        (request) => globalThis.probe(JSON.parse(request)),
        JSON.stringify([probe, threads, files.length, argument]),
      );
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
