import { readFileSync } from 'node:fs';
import { stored } from '../links/browser.ts';
import { expect, ownCopy, test } from './fixtures.ts';
import { Workbench } from './workbench.ts';

const frozen = JSON.parse(readFileSync('tests/fixtures/store/format-1.json', 'utf8'));

test('a store of format 1 opens whole', async ({ browser, site }) => {
  const origins = [{ origin: new URL(site.url).origin, localStorage: [], indexedDB: frozen.indexedDB }];
  const context = await browser.newContext({ storageState: { cookies: [], origins }, serviceWorkers: 'block' });
  const page = await context.newPage();
  const bench = new Workbench(page);
  await page.goto(site.url);
  await bench.expectVerdict('certified');
  await expect(bench.region('Network')).toContainText('mine.onnx');
  await expect(bench.region('Input')).toContainText('angle');
  await expect(bench.field('Go to row')).toHaveValue('1');
  await expect(bench.eps).toHaveValue('0.125');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await bench.button('Assignments').click();
  await bench.button('Continue').click();
  await expect(bench.field('Title')).toHaveValue('Week one');

  const student = await context.newPage();
  await student.goto(site.url + frozen.assignment);
  await expect(student.locator('.typed-number').first()).toHaveValue('7/2');
  await context.close();
});

test('an edit outlives a reload that follows it at once', async ({ bench, page }) => {
  await Promise.all([
    page.waitForEvent('load'),
    bench.eps.evaluate((field) => {
      field.value = '0.0031';
      field.dispatchEvent(new Event('input', { bubbles: true }));
      location.reload();
    }),
  ]);
  await expect(bench.eps).toHaveValue('0.0031');
});

test('each of two tabs comes back with its own work', async ({ bench, page, context, site }) => {
  await bench.drop([ownCopy('mnist-dense', 'first.onnx')]);
  await expect(bench.region('Network')).toContainText('first.onnx');
  await bench.setEps(0.002);
  await expect.poll(async () => (await stored(page, 'workbench'))?.problem.region.noise.eps).toBe(0.002);

  const other = new Workbench(await context.newPage());
  await other.page.goto(site.url);
  await expect(other.eps).toHaveValue('0.002');
  await other.drop([ownCopy('mnist-conv', 'second.onnx')]);
  await expect.poll(async () => (await stored(page, 'workbench')).model.name).toBe('second.onnx');

  await Promise.all([page.reload(), other.page.reload()]);
  await expect(bench.region('Network')).toContainText('first.onnx');
  await expect(other.region('Network')).toContainText('second.onnx');
});

test('a full store is named, and the network that did not fit is still verified', async ({ bench, page }) => {
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await bench.drop([ownCopy('mnist-dense')]);
  await expect(page.getByText(/storage is full.*open “mine.onnx” again/)).toBeVisible();
  await bench.setEps(0.001);
  await bench.expectVerdict('certified');
});
