import { readFileSync } from 'node:fs';
import { expect, expectAccessible, file, test } from './fixtures.ts';

const map = 'Decision map';
const reach = 'Reachable outputs';
const box = (page) => page.getByRole('application', { name: /^Region: / });

async function open(bench, id) {
  await bench.openGallery(id);
  if (id === 'toy') await bench.openTab('Plane');
  await expect(bench.readout(reach)).toContainText('Areas');
}

async function exportRows(bench, title) {
  const lines = String(await bench.exportPlot(title, 'CSV')).split('\r\n');
  return (kind) => lines.map((line) => line.split(',')).filter(([first]) => first === kind);
}

test('dragging an edge over a boundary falsifies the box, and shows which parts still hold', async ({
  bench,
  page,
  engine,
}) => {
  await open(bench, 'pinwheel');
  await expect(page.locator('.zone-name')).toHaveCount(3);
  await expect(page.locator('.tiles .tile')).toHaveClass(['tile certified']);
  await bench.drag(box(page), [
    [0.97, 0.5],
    [1.7, 0.5],
  ]);
  await bench.expectVerdict('falsified');
  await expect(bench.readout(map)).toContainText(/x from −0.65 to 0\.\d+, y from −0.4 to 0.1\. \d+ of \d{3} parts/);
  await expect(page.locator('.tiles .tile')).toHaveClass(['tile certified', 'tile falsified']);
  await expectAccessible(page);

  const pinwheel = await engine.load(readFileSync(new URL('../../web/gallery/models/pinwheel.onnx', import.meta.url)));
  const certified = (await exportRows(bench, map))('part').filter((row) => row.at(-1) === 'certified');
  expect(certified.length).toBeGreaterThan(10);
  for (const [, left, right, bottom, top] of certified) {
    for (const corner of [left, right].flatMap((x) => [bottom, top].map((y) => [Number(x), Number(y)]))) {
      const [a, b, c] = await pinwheel.evaluate(corner);
      expect(b).toBeGreaterThan(Math.max(a, c));
    }
  }

  await bench.drag(box(page), [
    [0.5, 0.5],
    [0.5, 1.5],
  ]);
  await expect(bench.readout(map)).toContainText(/x from −0.65 to 0\.\d+, y from −0\.9\d* to −0\.4/);
});

test('the box moves and resizes by keyboard alone', async ({ bench, page }) => {
  await open(bench, 'pinwheel');
  await box(page).press('ArrowLeft');
  await box(page).press('ArrowLeft');
  await box(page).press('Shift+ArrowDown');
  await expect(bench.readout(map)).toContainText('x from −0.75 to −0.35, y from −0.4 to 0.05');
  await expect(box(page)).toBeFocused();
  await bench.expectVerdict('certified');
});

test('the toy’s polygons are the paper’s, and hold every sampled output', async ({ bench }) => {
  await open(bench, 'toy');
  const rows = await exportRows(bench, reach);
  const points = (kind) => rows(kind).map(([, x, y]) => [Number(x), Number(y)]);
  const leastLead = (polygon) => Math.min(...polygon.map(([x, y]) => x - y));
  const deeppoly = points('deeppoly');
  expect(leastLead(deeppoly)).toBeCloseTo(1, 3);
  expect(Math.max(...deeppoly.map(([x]) => x))).toBeCloseTo(5.5, 3);
  expect(leastLead(points('interval'))).toBeCloseTo(-1, 3);

  const samples = points('sample');
  expect(samples.length).toBeGreaterThan(100);
  for (const polygon of [deeppoly, points('zonotope'), points('interval')]) {
    const outside = ([x, y]) =>
      polygon.some(([fromX, fromY], index) => {
        const [toX, toY] = polygon[(index + 1) % polygon.length];
        return (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX) < -1e-12;
      });
    expect(polygon.length).toBeGreaterThanOrEqual(4);
    expect(samples.filter(outside)).toEqual([]);
  }
});

test('any pair of named features can be mapped, on a phone, where a finger drags without scrolling', async ({
  bench,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await open(bench, 'cruise-control');
  await page
    .getByRole('group', { name: 'Inputs to plot' })
    .getByLabel('Up')
    .selectOption({ label: 'Lead speed (m/s)' });
  await expect(bench.readout(map)).toContainText('Gap (m) from 15 to 40, Lead speed (m/s) from 10 to 18');
  await expect(page.locator('.zone-name')).toHaveText(['Brake', 'Hold', 'Accelerate']);

  await box(page).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await box(page).boundingBox();
  const scrolled = await page.evaluate(() => scrollY);
  const device = await page.context().newCDPSession(page);
  const touch = (type, up) =>
    device.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: type === 'touchEnd' ? [] : [{ x: x + width / 2, y: y + height / 2 - up }],
    });
  await touch('touchStart', 0);
  for (const up of [10, 20, 30]) await touch('touchMove', up);
  await touch('touchEnd', 30);
  await expect(bench.readout(map)).toContainText(/from 15 to 40, Lead speed \(m\/s\) from 14(\.\d)? to 22/);
  expect(await page.evaluate(() => scrollY)).toBe(scrolled);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await expectAccessible(page);
});

test('a picture has polygons for its class and nearest rival, and no map', async ({ bench }) => {
  await bench.openTab('Plane');
  await expect(bench.readout(reach)).toContainText(/Intervals .* \(beyond the plot\)/);
  await expect(bench.select('Across').locator(':checked')).toHaveText('3');
  await expect(bench.plot(map)).toHaveCount(0);
});

test('a VNN-LIB region is drawn and cannot be dragged, and the gap between two is not certified', async ({
  bench,
  page,
}) => {
  await open(bench, 'toy');
  const declarations = ['X_0', 'X_1', 'Y_0', 'Y_1'].map((name) => `(declare-const ${name} Real)`);
  const facts = ['>= X_0 0', '<= X_0 1', '>= X_1 -2', '<= X_1 3', '<= Y_0 Y_1'].map((fact) => `(assert (${fact}))`);
  await bench.drop([file('wide.vnnlib', [...declarations, ...facts].join('\n'))]);
  await expect(bench.readout(map)).toContainText(/from 0 to 1, .* from −2 to 3/);
  await expect(page.locator('.tiles .certified')).toHaveCount(1);
  await expect(box(page)).toHaveCount(0);

  const sides = '(assert (or (and (>= X_0 -1) (<= X_0 -0.5)) (and (>= X_0 0.5) (<= X_0 1))))';
  const rest = facts.slice(2);
  await bench.drop([file('two.vnnlib', [...declarations, sides, ...rest].join('\n'))]);
  await expect(bench.readout(map)).toContainText(/from −1 to 1, .* from −2 to 3/);
  await bench.expectVerdict('certified');
  const parts = (await exportRows(bench, map))('part');
  expect(parts.filter(([, left, right]) => Number(left) < 0 && Number(right) > 0)).toEqual([]);
  await bench.openTab('Explain');
  await expect(page.getByRole('note')).toContainText('the first of the property’s input regions');
  await expect(bench.region('Input')).toContainText('At the first region’s centre');
});
