import { readFileSync } from 'node:fs';
import { expect, expectAccessible, test } from './fixtures.ts';

/** What is typeset inside `place`, as TeX. */
const tex = (place) => place.locator('annotation');
const steps = (page) => page.getByRole('list', { name: 'Steps' }).getByRole('listitem');
const neuron = (page, name) => tex(page.getByRole('list', { name: `Neuron ${name}`, exact: true }));
const range = (name, lower, upper) => `${name} \\in \\left[${lower},\\, ${upper}\\right]`;

async function openToy(bench) {
  await bench.openTab('Explain');
  await bench.button('Open the paper’s example').click();
  await expect(steps(bench.page)).toHaveCount(1);
}

test('the toy’s walk-through is the paper’s: −1 from the bounds, 1 from back-substitution', async ({ bench, page }) => {
  await openToy(bench);
  await expect(neuron(page, 'x5')).toHaveText([
    'x_{5} \\ge 0',
    'x_{5} \\le \\frac{1}{2}x_{3} + 1',
    range('x_{5}', 0, 2),
  ]);
  await expect(neuron(page, 'x7').last()).toHaveText(range('x_{7}', 0, 3));
  await expect(neuron(page, 'x11').last()).toHaveText(range('x_{11}', 1, '\\frac{11}{2}'));
  await expect(tex(steps(page))).toHaveText(['x_{11} - x_{12}', '\\ge -1']);

  await bench.button('Enlarge the plots').click();
  await expect(bench.region('Network')).toBeHidden();
  await expect(page.locator('.verdict-dock')).toContainText('Certified');
  await bench.button('Next step').press('Enter');
  await expect(tex(steps(page).nth(1)).first()).toHaveText('=');
  await expect(tex(page.locator('.expression')).last()).toHaveText('x_{9} + 1');
  await bench.button('Show all').click();
  await expect(tex(page.locator('.conclusion'))).toHaveText(['-1', '1']);
  await expect(page.locator('.conclusion')).toContainText('holds for every input');
  await expectAccessible(page);
});

test('a clicked neuron’s upper bound is derived from upper and lower lines by sign', async ({ bench, page }) => {
  await openToy(bench);
  await page.locator('.neuron-graph .neuron').nth(7).click();
  await bench.choose('Upper bound');
  await bench.button('Show all').click();
  await expect(tex(page.locator('.expression'))).toHaveText([
    'x_{8}',
    'x_{5} - x_{6}',
    '\\frac{1}{2}x_{3} + 1',
    '\\frac{1}{2}x_{1} + \\frac{1}{2}x_{2} + 1',
  ]);
  await expect(tex(steps(page).nth(2).locator('.reason'))).toHaveText([
    'x_{5} \\le \\frac{1}{2}x_{3} + 1',
    'x_{6} \\ge 0',
  ]);
  await expect(tex(page.locator('.bound')).last()).toHaveText('\\le 2');
});

test('an edited weight or bias changes the walk-through and the verdict, and can be undone', async ({
  bench,
  page,
}) => {
  await openToy(bench);
  await bench.button('Edit the network').click();
  const weight = bench.field('Weight from x1 to x3');
  await weight.fill('');
  await weight.pressSequentially('1/3');
  await expect(neuron(page, 'x3').last()).toHaveText(range('x_{3}', '-\\frac{4}{3}', '\\frac{4}{3}'));
  await expect(weight).toBeFocused();

  await bench.field('Bias of x12').fill('1/2');
  await bench.field('Weight from x10 to x12').fill('3');
  await bench.expectVerdict('falsified');
  await expect(weight).toHaveValue('1/3');
  await bench.field('Bias of x3').fill('one');
  await expect(bench.field('Bias of x3')).toHaveAttribute('aria-invalid', 'true');
  await bench.button('Undo edit').click();
  await bench.expectVerdict('certified');
  await expectAccessible(page);
});

test('added neurons, layers and activations are in the saved ONNX', async ({ bench, page, engine }) => {
  await openToy(bench);
  await bench.button('Edit the network').click();
  await bench.button('Add neuron').first().click();
  await bench.button('Add layer').click();
  await bench.select('Activation').nth(2).selectOption({ label: 'Tanh' });
  await expect(page.locator('.neuron-graph .neuron')).toHaveCount(18);

  const [download] = await Promise.all([page.waitForEvent('download'), bench.button('Save as ONNX').click()]);
  const saved = await engine.load(readFileSync(await download.path()));
  expect(saved.info.layers.map(({ size }) => size)).toEqual([2, 3, 3, 2, 2, 2, 2, 2]);
  const [first, second] = await saved.evaluate([1, 0.5]);
  expect(first).toBeCloseTo(Math.tanh(2) + Math.tanh(1) + 1, 5);
  expect(second).toBeCloseTo(Math.tanh(1), 5);

  await bench.button('Remove layer 3').click();
  await bench.button('Remove x3').click();
  await expect(page.locator('.neuron-graph .neuron')).toHaveCount(12);
});

test('a neuron that is always zero keeps its place in the next layer’s constraints', async ({ bench, page }) => {
  await openToy(bench);
  await bench.button('Edit the network').click();
  await bench.field('Bias of x4').fill('-3');
  await expect(neuron(page, 'x6').last()).toHaveText(range('x_{6}', 0, 0));
  await expect(neuron(page, 'x7').first()).toHaveText('x_{7} \\ge x_{5} + x_{6}');
});

test('a trained network with normalisation is followed down to its own inputs, on a phone', async ({ bench, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await bench.openGallery('cruise-control');
  await bench.openTab('Explain');
  await bench.button('Show all').click();
  await expect(steps(page)).toHaveCount(6);
  await expect(tex(page.locator('.expression')).last()).toHaveText(/^-?[\d.]+x_\{1\}.*x_\{4\} [+-] [\d.]+$/);
  await expectAccessible(page);
  await bench.button('Edit the network').click();
  await expect(bench.field('Weight from x1 to x5')).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});
