import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { decode } from 'fast-png';
import jsQR from 'jsqr';
import { readProofLink, writeWorkLink } from '../../wasm/links/proof-link.ts';
import { toy } from '../../web/gallery/catalogue.ts';
import { polycert } from '../cli/polycert.ts';
import { claimCard, epsField, expectAccessible, test, verdict } from './browser.ts';
import { certify, fragmentOf, ownNetwork } from './claims.ts';
import { page as publicSite } from './examples.ts';

test.use({ serviceWorkers: 'block' });

async function share(page, form = 'Link') {
  await expect(verdict(page)).toContainText('Certified');
  await page.getByRole('button', { name: 'Share' }).click();
  const dialog = page.getByRole('dialog', { name: 'Share' });
  await dialog.getByText(form, { exact: true }).first().click();
  return dialog;
}

const field = (dialog, name: string) => dialog.getByRole('textbox', { name, exact: true });

async function enter(input, text: string) {
  await input.fill(text);
  await input.blur();
}

test('the dialog’s link is reproduced in a fresh profile and at the command line', async ({ page, browser, host }) => {
  await page.goto(host.url);
  await epsField(page).fill('2/255');
  const dialog = await share(page);
  await expect(dialog).toContainText('open only on this computer');
  await expect(dialog).toContainText('Anyone with the link can read the picture');
  const link = await field(dialog, 'Link').inputValue();
  expect(link.length).toBeLessThan(2000);
  expect(await field(dialog, 'Markdown').inputValue()).toContain(`](${link})`);
  await expectAccessible(page);

  const stranger = await browser.newPage({ serviceWorkers: 'block' });
  await stranger.goto(link);
  await expect(claimCard(stranger)).toContainText('bit for bit');
  await stranger.close();
  expect((await polycert(['check', link])).code).toBe(0);
});

test('the toy’s QR code scans at a fifth of a slide’s width, and has the public address', async ({
  page,
  host,
  engine,
}) => {
  await page.goto(host.url + fragmentOf(await certify(engine, { id: 'toy' })));
  const dialog = await share(page);
  const address = field(dialog, 'Public address of a polycert site');
  await enter(address, 'example.org');
  await expect(dialog.getByRole('alert')).toContainText('not a web address');
  await enter(address, publicSite);
  await expect(dialog).not.toContainText('open only on');
  const link = await field(dialog, 'Link').inputValue();
  expect(link.startsWith(`${publicSite}#proof1.`)).toBe(true);

  await dialog.getByText('QR code').click();
  const code = dialog.getByRole('img', { name: 'QR code' });
  await code.evaluate((image) => Object.assign(image.style, { width: '256px' }));
  const { data, width, height, channels } = decode(await code.screenshot());
  const rgba = Uint8ClampedArray.from({ length: 4 * width * height }, (_, i) =>
    i % 4 === 3 ? 255 : data[(i >> 2) * channels + (i % 4)],
  );
  const scanned = jsQR(rgba, width, height);
  expect(scanned.data).toBe(link);
  expect(scanned.version).toBeLessThanOrEqual(12);
});

test('a network of one’s own goes by hash, in the link with a warning, or in a bundle', async ({
  page,
  host,
  engine,
  files,
}) => {
  const onnx = await ownNetwork(engine, 400);
  const certification = await certify(engine, { onnx, problem: toy.problem });
  await page.goto(
    writeWorkLink({ ...certification, claim: undefined, model: { ...certification.model, files: { onnx } } }, host.url),
  );
  const dialog = await share(page);
  await expect(dialog).toContainText('only the name and hash');
  expect(readProofLink(await field(dialog, 'Link').inputValue()).model).toEqual(certification.model);
  await dialog.getByRole('combobox', { name: 'Network' }).selectOption({ label: 'Put it in the link' });
  await expect(dialog).toContainText('weights included');
  await expect(dialog).toContainText('too long for chat or mail');

  await dialog.getByText('Bundle', { exact: true }).click();
  const downloading = page.waitForEvent('download');
  await dialog.getByRole('button', { name: 'Download bundle' }).click();
  const bundle = files.write('own.polycert', readFileSync(await (await downloading).path()));
  await enter(dialog.getByRole('textbox', { name: /where you will put/ }), 'https://example.org/own.polycert');
  const short = await field(dialog, 'Short link').inputValue();
  expect((await polycert(['check', short, '--bundle', bundle])).code).toBe(0);
  await expectAccessible(page);
});

test('an embedding works on another site with storage blocked, and reports its height', async ({
  page,
  context,
  host,
  serve,
  engine,
  files,
}) => {
  const certification = await certify(engine);
  await page.goto(host.url);
  const dialog = await share(page, 'Embed');
  await dialog.getByRole('group', { name: 'Show' }).getByLabel('Scores').uncheck();
  await dialog.getByRole('group', { name: 'Lock' }).getByLabel('The kind of region').check();
  await expectAccessible(page);
  const snippet = await field(dialog, 'HTML for your page').inputValue();
  const listener = /```js\n([^`]*)```/.exec(readFileSync(new URL('../../docs/hosting.md', import.meta.url), 'utf8'))[1];
  const proof = `<iframe src="${host.url}?show=verdict${fragmentOf(certification)}" width="500"></iframe>`;
  files.write('index.html', `<!doctype html><script>${listener}</script>${snippet}${proof}`);

  await context.addInitScript(() => {
    if (window.top === window) return;
    const get = () => {
      throw new DOMException('Blocked', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB', 'caches'])
      Object.defineProperty(window, name, { get });
  });
  host.requests.length = 0;
  await page.goto((await serve(files.folder, { name: 'localhost' })).url);
  const entries = await page.evaluate(() => history.length);
  const [embedded, proved] = [0, 1].map((index) => page.locator('iframe').nth(index).contentFrame());
  await expect(verdict(embedded)).toContainText('Certified');
  await expect(claimCard(proved).getByTitle(certification.claim.digest)).toBeVisible();
  expect(host.engineBuild()).toBe('single');
  await expect(embedded.getByRole('banner')).toHaveCount(0);
  await expect(embedded.getByRole('tab')).toHaveCount(0);
  await expect(embedded.locator('.lockable:disabled')).not.toHaveCount(0);
  await epsField(embedded).fill('0.1');
  await expect(verdict(embedded)).toContainText('Falsified');
  const overhang = () => embedded.locator('html').evaluate((root) => Math.abs(innerHeight - root.offsetHeight));
  await expect.poll(overhang).toBeLessThanOrEqual(1);
  expect(await page.evaluate(() => history.length)).toBe(entries);
});
