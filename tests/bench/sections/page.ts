/** The built page as a user meets it: arriving, dragging ε, and opening files. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Browser, chromium, type Page } from '@playwright/test';
import { launchOptions } from '../../../scripts/chromium.ts';
import { findById } from '../../../web/gallery/catalogue.ts';
import { siteHeaders } from '../../../web/src/hosting/policy.ts';
import { builtSite, staticHost } from '../../links/static-host.ts';
import { Workbench } from '../../web/workbench.ts';
import { type Context, figure } from '../context.ts';
import { median } from '../probes.ts';

const site = process.env.POLYCERT_SITE ?? builtSite;
const coldLoads = 5;
const dragSteps = 90;
const frameMilliseconds = 1000 / 60;

const newPage = (browser: Browser) =>
  browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });

/** Notes when the first verdict is in the page. These probes are text, so that no bundler's helpers get into them. */
const arrivalProbe = `globalThis.firstVerdict = new Promise((resolve) => new MutationObserver(() => {
  if (document.querySelector('.verdict[data-digest]')) resolve(performance.now());
}).observe(document, { subtree: true, childList: true, attributes: true }))`;

/** For each position of the slider, the time until a frame holds bounds for it or for a later one. */
const dragProbe = `{
  const waiting = [];
  globalThis.drag = { delays: [], tasks: [] };
  addEventListener('input', (event) => waiting.push({ eps: event.target.valueAsNumber, at: event.timeStamp }), true);
  new PerformanceObserver((list) => drag.tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: 'longtask' });
  const afterFrame = new MessageChannel();
  let drawn = [];
  afterFrame.port1.onmessage = () => drag.delays.push(...drawn.splice(0).map(({ at }) => performance.now() - at));
  const look = () => {
    const eps = Number(document.querySelector('.slider .number-field').title);
    if (!document.querySelector('.verdict[data-state=checking], .plot.stale')) {
      drawn.push(...waiting.splice(0, waiting.findIndex((position) => position.eps === eps) + 1));
      afterFrame.port2.postMessage(0);
    }
    requestAnimationFrame(look);
  };
  look();
}`;

async function arrival(context: Context, browser: Browser) {
  const row = context.table('Page: a cold load on loopback', ['Build', 'First verdict, ms', 'kB gzipped', 'Model, kB']);
  for (const [build, headers] of [
    ['threaded', siteHeaders],
    ['single thread', {}],
  ]) {
    const host = await staticHost(site, { headers });
    const times: number[] = [];
    let fetched: string[] = [];
    while (times.length < coldLoads) {
      const page = await newPage(browser);
      await page.addInitScript(arrivalProbe);
      await page.goto(host.url);
      times.push(await page.evaluate('firstVerdict'));
      fetched = [
        ...new Set(host.requests.splice(0).map((url) => url.slice(new URL(host.url).pathname.length) || 'index.html')),
      ];
      await page.close();
    }
    const kilobytes = (paths: string[]) =>
      paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(site, path))).length, 0) / 1000;
    const files = (isModel: boolean) => fetched.filter((path) => path.endsWith('.onnx') === isModel);
    row([build, figure(median(times)), figure(kilobytes(files(false))), figure(kilobytes(files(true)))]);
    host.close();
  }
}

async function dragAcross(page: Page) {
  const { x, y, width, height } = await page.getByRole('slider').boundingBox();
  await page.mouse.move(x + 0.05 * width, y + height / 2);
  await page.mouse.down();
  await page.evaluate(dragProbe);
  const started = performance.now();
  for (let step = 1; step <= dragSteps; step++) {
    await page.mouse.move(x + (0.05 + (0.9 * step) / dragSteps) * width, y + height / 2);
    await page.waitForTimeout(Math.max(0, started + step * frameMilliseconds - performance.now()));
  }
  await page.mouse.up();
  await page.waitForTimeout(500);
  return page.evaluate('drag');
}

async function drags(context: Context, browser: Browser, url: string) {
  const header = ['Network', 'View', 'CPU', 'Median, ms', '95th percentile, ms', 'Tasks over 50 ms'];
  const row = context.table('Page: from a move of the ε slider to the frame with its verdict and plots', header);
  for (const id of ['mnist-dense', 'mnist-conv']) {
    for (const [view, rate] of [
      ['Scores', 1],
      ['Layers', 1],
      ['Scores', 4],
    ]) {
      const page = await newPage(browser);
      const bench = new Workbench(page);
      await page.goto(url);
      await bench.openGallery(id);
      await bench.openTab(view);
      await bench.plot(/Margins|relaxation/).waitFor();
      await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate });
      const { delays, tasks } = await dragAcross(page);
      const slow = delays.toSorted((a, b) => a - b)[Math.floor(0.95 * delays.length)];
      const long = tasks.length > 0 ? `${tasks.length}, up to ${Math.max(...tasks)} ms` : 0;
      row([id, view, rate === 1 ? 'as it is' : `${rate}× slower`, figure(median(delays)), figure(slow), long]);
      await page.close();
    }
  }
}

async function files(context: Context, browser: Browser, url: string) {
  const row = context.table('Page: a data file', ['Rows', 'Open, ms', 'Certify with DeepPoly, ms']);
  const digits = findById('mnist-dense').samples.map(({ label, input }) => [
    label,
    ...input.values.map((value) => Math.round(255 * value)),
  ]);
  for (const count of [100, 10_000]) {
    const path = context.files.write(
      'rows.csv',
      Array.from({ length: count }, (_, at) => digits[at % 10].join(',')).join('\n'),
    );
    const page = await newPage(browser);
    const bench = new Workbench(page);
    await page.goto(url);
    await bench.setMethod('DeepPoly');
    await bench.openTab('Data set');
    const timed = async (start: () => Promise<unknown>, text: string) => {
      const started = performance.now();
      await start();
      await page.waitForFunction((wanted) => document.body.textContent.includes(wanted), text, { timeout: 0 });
      return figure(performance.now() - started);
    };
    const opened = await timed(() => bench.region('Input').locator('[type=file]').setInputFiles(path), 'rows.csv:');
    if (count > 100) await bench.select('Rows to use').selectOption({ label: 'all' });
    const rows = count.toLocaleString('en');
    row([rows, opened, await timed(() => bench.button('Certify the rows').click(), `${rows} of ${rows}`)]);
    await page.close();
  }
}

export async function run(context: Context) {
  if (!context.options.browser) return;
  const browser = await chromium.launch(launchOptions());
  const host = await staticHost(site, { headers: siteHeaders });
  try {
    await arrival(context, browser);
    await drags(context, browser, host.url);
    await files(context, browser, host.url);
  } finally {
    host.close();
    await browser.close();
  }
}
