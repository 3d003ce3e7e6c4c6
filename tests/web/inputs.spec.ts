import jpeg from 'jpeg-js';
import { readInputs } from '../../wasm/inputs/index.ts';
import { pictures } from '../inputs/targets.ts';
import { digitBytes, digitPng, digitsCsv, expect, file, fixture, ownCopy, png, test } from './fixtures.ts';

test('a drawing in a corner is scaled and centred as MNIST’s digits are', async ({ bench }) => {
  await bench.button('Draw').click();
  await bench.drag(bench.surface, [
    [0.05, 0.08],
    [0.4, 0.08],
    [0.18, 0.55],
  ]);
  await expect(bench.region('Input')).toContainText('The network says 7');
  const { values } = (await bench.exportJson('Problem')).input;
  const mean = (along) => values.reduce((sum, ink, at) => sum + ink * along(at), 0) / values.reduce((a, b) => a + b);
  expect(mean((at) => at % 28)).toBeCloseTo(14, 0);
  expect(mean((at) => Math.floor(at / 28))).toBeCloseTo(14, 0);
  const inkedRows = new Set(values.flatMap((ink, at) => (ink > 0.2 ? [Math.floor(at / 28)] : [])));
  expect([19, 20, 21]).toContain(inkedRows.size);
});

test('a pasted photograph of another shape is asked about, and can be inverted and cropped', async ({
  bench,
  page,
}) => {
  const ink = digitBytes(2);
  const photograph = png('photo.png', 56, 28, (x, y) => (x < 28 ? 255 - ink[28 * y + x] : 255));
  await bench.drop([photograph], 'paste');
  await expect(page.getByRole('dialog')).toContainText('is 56×28, but the network takes 28×28');
  await bench.button('Pad the sides').click();
  await expect(bench.button('Invert it')).toBeVisible();
  await bench.button(/^Preprocessing: .*padded with white/).click();
  await page.getByRole('dialog').getByRole('checkbox', { name: 'Invert' }).click();
  await bench.drag(bench.surface, [
    [0.001, 0.001],
    [0.495, 0.999],
  ]);
  await bench.button('Close').click();
  await expect(bench.region('Input')).toContainText(/cropped to 28×28 at 0,0.*inverted/);
  expect((await bench.exportJson('Problem')).input.values).toEqual(ink.map((level) => level / 255));

  const data = Buffer.alloc(400 * 400 * 4).map((_, at) => (at * at) % 251);
  const camera = file('camera.jpg', jpeg.encode({ width: 400, height: 400, data }).data);
  await bench.drop([camera]);
  await expect(bench.region('Input')).toContainText('resized from 400×400');
  const inNode = await readInputs(camera, pictures(28, 28));
  expect((await bench.exportJson('Problem')).input.values).toEqual(inNode.example(0).input.values);
});

test('normalisation and class names are stated, applied and checked', async ({ bench, page }) => {
  await bench.drop([digitPng(1)]);
  await expect(bench.region('Input')).toContainText('The network says 1');
  const before = await bench.exportJson('Report');
  await bench.button(/^Preprocessing/).click();
  await bench.field(/^Deviation/).fill('0');
  await expect(page.getByRole('dialog')).toContainText('A deviation must be above zero');
  await bench.field(/^Deviation/).fill('0.5');
  await bench.field('Class names').fill('a, b');
  await expect(page.getByRole('dialog')).toContainText('10 outputs, and there are 2 names');
  await bench.field('Class names').fill('nil, one, c, d, e, f, g, h, i, j');
  await bench.button('Close').click();
  await expect(bench.region('Input')).toContainText(/says one.*mean 0, deviation 0.5/);
  expect((await bench.exportJson('Report')).prediction.output[1]).toBeGreaterThan(1.5 * before.prediction.output[1]);
});

test('a data file is paged through, certified row by row, and plotted against ε', async ({ bench }) => {
  await bench.setEps(0.001);
  await bench.drop([
    digitsCsv([
      [0, 0],
      [9, 1],
      [2, 2],
      [3, 3],
    ]),
  ]);
  await expect(bench.region('Input')).toContainText('The network says 0');
  await bench.button('Next row').click();
  await expect(bench.region('Input')).toContainText('Misclassified: the label is 9');
  await expect(bench.verdict).toContainText('already misclassifies');

  await bench.openTab('Data set');
  await bench.button('Certify the rows').click();
  await expect(bench.region('At this region')).toContainText('4 of 4Accuracy75%Certified accuracy75%');
  await bench
    .plot('Rows')
    .getByRole('img')
    .click({ position: { x: 50, y: 34 } });
  await expect(bench.field('Go to row')).toHaveValue('2');
  await expect(bench.readout('Rows')).toContainText('Row 2: certified');

  await bench.button('Compare the domains').click();
  await expect(bench.plot('Time against ε')).toBeVisible();
  await expect(bench.region('Across sizes')).toHaveAttribute('aria-busy', 'false');
  const rows = String(await bench.exportPlot('Certified share against ε', 'CSV'))
    .trim()
    .split('\r\n');
  expect([rows[0], rows[1], rows.at(-1)]).toEqual(['ε,Intervals,Zonotopes,DeepPoly', '0,0.75,0.75,0.75', '0.15,0,0,0']);

  await bench.setEps(0.002);
  await expect(bench.region('At this region')).toContainText('0 of 4Accuracy–');
});

test('a feature’s box moves with its value, and cannot be reversed', async ({ bench }) => {
  await bench.openGallery('toy');
  await bench.field('x1').fill('0.5');
  await expect(bench.field('x1 from')).toHaveValue('-0.5');
  await expect(bench.field('x1 to')).toHaveValue('1.5');
  await bench.field('x2 from').fill('3');
  await expect(bench.field('x2 from')).toHaveAttribute('aria-invalid', 'true');
  expect((await bench.exportJson('Problem')).region.noise).toEqual({ kind: 'box', lower: [-0.5, -1], upper: [1.5, 1] });

  await bench.drop([file('points.csv', 'speed;load\n12,5;200\n3;4\n')]);
  await expect(bench.field('speed')).toHaveValue('12.5');
  await expect(bench.field('load')).toHaveValue('200');

  await bench.drop([file('swapped.csv', 'load,speed\n300,14\n')]);
  await bench.button('The order that the names suggest').click();
  await expect(bench.field('speed')).toHaveValue('14');
});

test('a network’s weights may come after it, for its owner and for the reader of a link', async ({
  bench,
  page,
  browser,
}) => {
  await bench.drop([fixture('exports/tutorial-dynamo.onnx', 'download'), digitPng(4)]);
  const chooser = page.waitForEvent('filechooser');
  await bench.button('Choose').click();
  await (await chooser).setFiles('tests/fixtures/exports/tutorial-dynamo.onnx.data');
  await expect(bench.region('Network')).toContainText('download');
  await expect(bench.region('Input')).toContainText('4.png');

  await bench.button('Share').click();
  const reader = await browser.newPage({ serviceWorkers: 'block' });
  await reader.goto(await bench.field('Link').inputValue());
  await page.close();
  const picker = reader.locator('.visit-card input[type=file]');
  await picker.setInputFiles('tests/fixtures/exports/tutorial-dynamo.onnx');
  await expect(reader.locator('.visit-card')).toContainText('tutorial-dynamo.onnx.data');
  await picker.setInputFiles('tests/fixtures/exports/tutorial-dynamo.onnx.data');
  await expect(reader.getByRole('region', { name: 'Network' })).toContainText('download');
  await reader.close();
});

test('a row keeps its label when a network of one’s own replaces the gallery’s', async ({ bench }) => {
  await bench.drop([
    digitsCsv([
      [9, 1],
      [2, 2],
    ]),
  ]);
  await expect(bench.verdict).toContainText('already misclassifies');
  await bench.drop([ownCopy('mnist-dense')]);
  await expect(bench.region('Network').locator('strong')).toHaveText('mine.onnx');
  await expect(bench.verdict).toContainText('already misclassifies');
});

test('a problem that was exported as JSON opens whole', async ({ bench }) => {
  await bench.setEps(0.011);
  await expect(bench.verdict).toContainText('0.011');
  const digest = await bench.verdict.getAttribute('data-digest');
  const bytes = await bench.save('Export', 'Problem as JSON');
  await bench.choose('Sticker');
  await expect(bench.verdict).toContainText('sticker');
  await bench.drop([
    digitsCsv([
      [0, 0],
      [7, 7],
    ]),
  ]);
  await expect(bench.field('Go to row')).toHaveValue('0');
  await bench.drop([file('problem.json', bytes)]);
  await expect(bench.verdict).toHaveAttribute('data-digest', digest);
  // The verdict is for no row of the file that is still open.
  await expect(bench.field('Go to row')).toHaveValue('');
  await bench.button('Next row').click();
  await expect(bench.field('Go to row')).toHaveValue('0');
});
