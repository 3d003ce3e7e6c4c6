import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import papa from 'papaparse';
import { expect, file, test } from './fixtures.ts';

const table = async (bench, title) =>
  papa.parse(String(await bench.exportPlot(title, 'CSV')).trim(), { dynamicTyping: true }).data;

test('plots are linked by pointing, and export the report’s own numbers', async ({ bench, page }) => {
  await bench
    .plot('Class intervals')
    .getByRole('img')
    .hover({ position: { x: 100, y: 5 * 23 + 10 } });
  await expect(bench.readout('Class intervals')).toContainText('5: from');
  await expect(bench.readout('Margins')).toContainText('Lead over 5');
  await bench
    .plot('Which pixels cost the most margin')
    .getByRole('img')
    .hover({ position: { x: 63, y: 33 } });
  await expect(page.locator('.focused-pixel')).toHaveAttribute('x', '10');

  const { margins, bounds } = await bench.exportJson('Report');
  expect((await table(bench, 'Margins')).slice(1)).toEqual(
    [0, 1, 2, 4, 5, 6, 7, 8, 9].map((rival, at) => [rival, margins[at]]),
  );
  expect((await table(bench, 'Class intervals')).slice(1).map((row) => row[1])).toEqual(bounds.lower);

  const svg = String(await bench.exportPlot('Margins', 'SVG'));
  expect(svg).toContain('>Margins</text>');
  expect(svg).not.toContain('var(');
  const picture = decode(await bench.exportPlot('Margins', 'PNG'));
  expect(picture.width).toBe(3 * Number(/width="(\d+)"/.exec(svg)[1]));
  expect(new Set(picture.data).size).toBeGreaterThan(100);
});

test('the graph leads to a layer, and a neuron to the paper’s relaxation', async ({ bench }) => {
  await bench.openGallery('toy');
  await bench.openTab('Graph');
  await bench
    .plot('The network, as it was read')
    .getByRole('img')
    .click({ position: { x: 100, y: 2.5 * 46 } });
  await expect(bench.readout('Unstable neurons by layer')).toHaveText('Layer 2 (ReLU): 2 of 2 neurons unstable');
  await expect(bench.readout('Neuron 0: relaxation')).toHaveText('0 ≤ y ≤ 0.5 x + 1');
  await bench
    .plot('Layer 2 (ReLU): neurons')
    .getByRole('img')
    .click({ position: { x: 120, y: 40 } });
  await expect(bench.readout('Layer 2 (ReLU): neurons')).toContainText(/Neuron 1 is in \[0, 2(\.001)?\], unstable/);
  await expect(bench.plot('Neuron 1: relaxation')).toBeVisible();
});

test('the three domains are compared against ε, with a radius that the verdicts bear out', async ({ bench }) => {
  await bench.setMethod('DeepPoly');
  await bench.openTab('Compare');
  await expect(bench.region('Radius')).toContainText('Certified up to');
  await expect(bench.region('Radius')).toHaveAttribute('aria-busy', 'false');
  const radius = Number(/Certified up to ([\d.]*\d)/.exec(await bench.region('Radius').innerText())[1]);

  const [header, ...rows] = await table(bench, 'Margin against ε');
  expect(header).toEqual(['ε', 'Intervals', 'Zonotopes', 'DeepPoly']);
  const lastProved = (column) => rows.findLast((row) => row[column] > 0)[0];
  expect(lastProved(1)).toBeLessThan(lastProved(2));
  expect(lastProved(3)).toBeLessThanOrEqual(radius);

  await bench.setEps(radius);
  await bench.expectVerdict('certified');
  await bench.setEps(1.02 * radius);
  await bench.expectVerdict('unknown');
});

test('the problem exports as VNN-LIB that has the same margin, or says why it cannot', async ({ bench, engine }) => {
  const text = String(await bench.save('Export', 'Problem as VNN-LIB'));
  const model = await engine.load(readFileSync('web/gallery/models/mnist-dense.onnx'));
  const { margin } = await model.verify({ version: 1, kind: 'vnnlib', text });
  expect(margin).toBeCloseTo((await bench.exportJson('Report')).margin, 3);
  await bench.choose('Rotate');
  await bench.button('Export').click();
  await bench.button('Problem as VNN-LIB').click();
  await expect(bench.alert).toContainText('VNN-LIB');
});

test('names from files stay text in the page, in SVG and in CSV', async ({ bench, page }) => {
  const [markup, formula] = ['<b id=x>&"\u0001</b>', '=1+1'];
  await bench.openGallery('toy');
  await bench.openTab('Scores');
  await bench.drop([file('<b id=y>.csv', `"${markup.replace('"', '""')}",${formula}\n0,0\n`)]);
  await expect(bench.region('Input')).toContainText('<b id=y>.csv');
  await expect(bench.plot('Which inputs cost the most margin')).toContainText('<b id=x>');
  await expect(page.locator('b#x, b#y')).toHaveCount(0);

  const svg = String(await bench.exportPlot('Which inputs cost the most margin', 'SVG'));
  const parsed = await page.evaluate((text) => {
    const drawing = new DOMParser().parseFromString(text, 'image/svg+xml');
    return { strays: drawing.querySelectorAll('b, parsererror').length, words: drawing.documentElement.textContent };
  }, svg);
  expect(parsed).toEqual({ strays: 0, words: expect.stringContaining('<b id=x>&"') });
  const names = (await table(bench, 'Which inputs cost the most margin')).map(([name]) => name);
  expect(names).toEqual(['input', markup, `'${formula}`]);
});

test('a heat map marks the neurons that the engine counts as unstable, whatever the method', async ({
  bench,
  engine,
}) => {
  const layer = (weights, bias, name) => ({ weights, bias, activation: name && { name, a: 0.3, b: 0 } });
  const hidden = layer([[1], [1], [1]], [-5, 0, 5], 'leaky_relu');
  await bench.drop([file('leaky.onnx', await engine.writeOnnx({ layers: [hidden, layer([[1, 1, 1]], [0])] }))]);
  await expect(bench.region('Network')).toContainText('1 input');
  await bench.openTab('Layers');
  for (const method of ['Intervals', 'Zonotopes', 'DeepPoly']) {
    await bench.setMethod(method);
    await expect(bench.readout('Unstable neurons by layer')).toContainText('1 of 3');
    const rows = await table(bench, 'Layer 2 (LeakyRelu): neurons');
    expect(rows.map((row) => row[3])).toEqual(['unstable', 0, 1, 0]);
  }
});

test('plots and previews claim no more than they show', async ({ bench, page }) => {
  await expect(bench.plot('Which pixels cost the most margin')).toBeVisible();
  await bench.setMethod('Intervals');
  await bench.expectVerdict('unknown');
  await expect(bench.plot('Which pixels cost the most margin')).toBeHidden();

  await bench.setMethod('DeepPoly');
  const preview = page.locator('.region-preview figcaption');
  await expect(preview).toHaveText(['Darkest', 'Brightest', /^Some pictures/]);
  await bench.select('Measure changes').selectOption({ label: 'Limit their length (L2)' });
  await expect(preview).toHaveText(['Each pixel’s limits', /^Some pictures/]);
  await bench.choose('Sticker');
  await page.getByLabel('At every place').check();
  await expect(preview).toHaveText([/^Some pictures/]);
  await expect(bench.plot('Margins')).toContainText('At the first place only');
});

test('a plot that leaves rows out says so', async ({ bench, engine }) => {
  const bias = Array.from({ length: 100 }, (_, output) => output);
  await bench.drop([file('wide.onnx', await engine.writeOnnx({ layers: [{ weights: bias.map(() => [1]), bias }] }))]);
  for (const title of ['Class intervals', 'Margins']) await expect(bench.plot(title)).toContainText('the 16 of 100');
});
