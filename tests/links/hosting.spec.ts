import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { writeBundle } from '../../wasm/links/bundle.ts';
import type { Certification } from '../../wasm/links/certification.ts';
import { toy } from '../../web/gallery/catalogue.ts';
import { siteHeaders } from '../../web/src/hosting/policy.ts';
import { emptySite } from '../../web/src/hosting/site.ts';
import { finishSite } from '../../web/src/hosting/write-site.ts';
import { polycert } from '../cli/polycert.ts';
import { claimCard, test, verdict } from './browser.ts';
import { allClaims, certify, fragmentOf, openInPage, ownNetwork } from './claims.ts';
import { page as publicSite } from './examples.ts';
import { builtSite } from './static-host.ts';

const bestBuild = availableParallelism() > 1 ? 'threaded' : 'single';
const digestsOf = (claims) => Object.entries(claims).map(([name, { claim }]) => [name, claim.digest]);

/** On a busy machine the first visit may stop waiting for the service worker; the next one then has it. */
async function visitIsolated(page, url: string) {
  await page.goto(url);
  await expect(page.getByText('Ready offline')).toBeVisible();
  if (!(await page.evaluate(() => crossOriginIsolated))) await page.reload();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
}

test.describe('every method and kind of region', () => {
  let claims: Record<string, Certification>;
  test.beforeAll(async () => {
    claims = await allClaims(1);
  });
  test.use({ serviceWorkers: 'block' });

  test('has one digest in Node on one and two threads', async () => {
    expect(digestsOf(await allClaims(2))).toEqual(digestsOf(claims));
  });

  for (const [build, headers] of [
    ['threaded', siteHeaders],
    ['single', {}],
  ]) {
    test(`has that digest in Chromium, on the ${build} build`, async ({ page, serve }) => {
      const host = await serve(builtSite, { headers });
      await page.goto(`${host.url}#`);
      await expect(verdict(page)).toContainText('Certified');
      const found = [];
      for (const [name, certification] of Object.entries(claims)) {
        found.push([name, await page.evaluate(`(${openInPage})(${JSON.stringify(fragmentOf(certification))})`)]);
      }
      expect(found).toEqual(digestsOf(claims));
      expect(host.engineBuild()).toBe(build === 'single' ? build : bestBuild);
    });
  }

  const memoryUpTo = (pages: number) => `WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct(Memory, [limits]) {
      if (limits.shared && limits.maximum > ${pages}) throw new RangeError('Out of memory');
      return new Memory(limits);
    },
  });`;
  const noThreads = `self.Worker = class extends Worker { constructor(_, options) { super('missing.js', options); } };`;

  for (const [title, prelude, build] of [
    ['with less shared memory', memoryUpTo(8192), bestBuild],
    ['with no shared memory', memoryUpTo(0), 'single'],
    ['with no SharedArrayBuffer', 'delete self.SharedArrayBuffer;', 'single'],
    ['when its threads cannot be loaded', noThreads, bestBuild],
  ]) {
    test(`has it ${title}`, async ({ page, serve }) => {
      const host = await serve(builtSite, { headers: siteHeaders });
      await page.route(`${host.url}assets/worker-*.js`, async (route) => {
        const response = await route.fetch();
        await route.fulfill({ response, body: prelude + (await response.text()) });
      });
      await page.goto(host.url + fragmentOf(claims['stopped by its budget']));
      await expect(claimCard(page)).toContainText('bit for bit');
      expect(host.engineBuild()).toBe(build);
    });
  }
});

test('a plain host gives threads, asks no third party, and has the whole gallery offline', async ({
  page,
  context,
  host,
  engine,
}) => {
  const addresses = [];
  context.on('request', (request) => addresses.push(request.url()));
  await visitIsolated(page, host.url);
  expect(addresses.filter((address) => /^http/.test(address) && !address.startsWith(host.url))).toEqual([]);
  await page.close();
  host.close();

  const offline = await context.newPage();
  await offline.goto(host.url + fragmentOf(await certify(engine, { id: 'road-signs' })));
  await expect(claimCard(offline)).toContainText('bit for bit');
  expect(await offline.evaluate(() => crossOriginIsolated)).toBe(true);
  await offline.getByRole('button', { name: 'Share' }).click();
  await expect(offline.getByRole('textbox', { name: 'Markdown' })).toBeVisible();
});

test('the policy stops inline script, even on a host that sends no headers', async ({ browser, host }) => {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  await page.goto(host.url);
  await expect(page.addScriptTag({ content: 'window.ran = true' })).rejects.toThrow(/Content Security Policy/);
  await page.close();
});

test('everything that the page loads is named after its contents', () => {
  expect(readdirSync(builtSite).sort()).toEqual([
    '.nojekyll',
    'NOTICES.md',
    '_headers',
    'assets',
    'index.html',
    'service-worker.js',
  ]);
  expect(readdirSync(join(builtSite, 'assets')).filter((name) => !/-[\w-]{8,16}\.\w+$/.test(name))).toEqual([]);
});

test('an update neither reloads an open page nor takes its files away', async ({ page, context, serve, files }) => {
  await polycert(['site', files.folder]);
  const host = await serve(files.folder);
  await visitIsolated(page, host.url);
  await expect(page.getByText('Ready offline')).toBeVisible();
  await page.evaluate(() => Object.assign(window, { sameDocument: true }));

  // A release in which every script has another name, and the dialog another title.
  const assets = join(files.folder, 'assets');
  const scripts = readdirSync(assets).filter((name) => name.endsWith('.js'));
  const renamed = (text: string) =>
    scripts.reduce((result, name) => result.replaceAll(name, name.replace('.js', '2.js')), text);
  for (const path of [join(files.folder, 'index.html'), ...scripts.map((name) => join(assets, name))]) {
    writeFileSync(path, renamed(readFileSync(path, 'utf8')).replace('Way of sharing', 'New way'));
    renameSync(path, renamed(path));
  }
  await finishSite(files.folder, emptySite);

  const copies = (tab) => tab.evaluate(async () => (await caches.keys()).length);
  const updated = await context.newPage();
  await visitIsolated(updated, host.url);
  for (const [tab, name] of [
    [updated, 'New way'],
    [page, 'Way of sharing'],
  ]) {
    await tab.getByRole('button', { name: 'Share' }).click();
    await expect(tab.getByRole('group', { name })).toBeVisible();
  }
  expect(await page.evaluate(() => window.sameDocument)).toBe(true);
  expect(await copies(updated)).toBe(2);
  await page.close();
  await updated.reload();
  await expect.poll(() => copies(updated)).toBe(1);
});

test('a half-published site is not called ready offline', async ({ page, serve, files }) => {
  await polycert(['site', files.folder]);
  const model = readdirSync(join(files.folder, 'assets')).find((name) => name.startsWith('toy-'));
  files.write(`assets/${model}`, 'not found');
  await page.goto((await serve(files.folder)).url);
  await expect(page.getByText('Not saved for offline use')).toBeVisible();
});

test.describe('a site with files of one’s own', () => {
  test.use({ serviceWorkers: 'block' });

  test('offers its models, opens links to them and to its bundles, and shares its public address', async ({
    page,
    serve,
    engine,
    files,
  }) => {
    const onnx = await ownNetwork(engine, 400);
    const certification = await certify(engine, { onnx, problem: toy.problem });
    const bundle = writeBundle({
      models: { [certification.model.sha256]: { onnx } },
      results: [{ title: '', certification }],
    });
    const own = ['--model', files.write('<!--my net.onnx', onnx), '--bundle', files.write('one.polycert', bundle)];
    const { stdout } = await polycert(['site', join(files.folder, 'site'), '--base', publicSite, ...own]);
    const host = await serve(join(files.folder, 'site'));

    await page.goto(stdout.split('\t')[0].replace(publicSite, host.url));
    await expect(claimCard(page)).toContainText('bit for bit');
    await page.goto(host.url + fragmentOf(certification));
    await expect(claimCard(page)).toContainText('bit for bit');
    expect(host.requests.filter((url) => url.endsWith('my-net.onnx'))).toHaveLength(1);
    await page.getByRole('button', { name: 'Choose a network' }).click();
    await page.getByRole('button', { name: '<!--my net.onnx' }).click();
    await expect(claimCard(page)).toHaveCount(0);
    await page.getByRole('button', { name: 'Share' }).click();
    await expect(page.getByRole('textbox', { name: 'Link', exact: true })).toHaveValue(
      /^https:\/\/example\.org\/polycert\/#/,
    );
  });
});
