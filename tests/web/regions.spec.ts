import { expect, test } from './fixtures.ts';

const maskOf = async (bench) => (await bench.exportJson('Problem')).region.noise.mask;
const count = (mask, strength) => mask.filter((each) => each === strength).length;
const centre = (column, row) => [(column + 0.5) / 28, (row + 0.5) / 28];

test('each painting tool has its own strength, and a stroke is one step to undo', async ({ bench, page }) => {
  await bench.choose('Paint');
  await bench.choose('Rectangle');
  await bench.field('Strength, exact value').fill('40');
  await bench.drag(bench.surface, [centre(2, 2), centre(9, 9), centre(5, 4)]);
  await expect(bench.verdict).toContainText('the 12 painted pixels changed by up to 0.25 times the strength');

  await bench.choose('Brush');
  await expect(bench.field('Strength, exact value')).toHaveValue('100');
  await bench.field('Size, exact value').fill('1');
  await bench.drag(bench.surface, [centre(10, 20), centre(19, 20)]);
  await bench.choose('Eraser');
  await bench.drag(bench.surface, [centre(2, 2), centre(5, 2)]);
  await expect(bench.verdict).toContainText('the 18 painted pixels');
  const mask = await maskOf(bench);
  expect([count(mask, 102), count(mask, 255), mask[20 * 28 + 19]]).toEqual([8, 10, 255]);

  await bench.button('Undo').click();
  await expect(bench.verdict).toContainText('the 22 painted pixels');
  await page.keyboard.press('Control+z');
  await expect(bench.verdict).toContainText('the 12 painted pixels');
  await bench.button('Redo').click();
  await bench.choose('Noise');
  await bench.choose('Paint');
  await expect(bench.verdict).toContainText('the 22 painted pixels');
});

test('every kind of region has controls and is verified as it is worded', async ({ bench, page }) => {
  const expectProof = async (words) => {
    await expect(bench.verdict).toContainText(words);
    await bench.expectVerdict('certified');
  };
  await bench.openGallery('mnist-conv-interval');
  await bench.select('Measure changes').selectOption({ index: 1 });
  await expectProof('changes of Euclidean length up to 0.2');
  await bench.select('Measure changes').selectOption({ index: 2 });
  await expectProof('changes that add up to at most 1');
  await bench.select('Measure changes').selectOption({ index: 3 });
  await expectProof('up to 1 pixel set to anything');

  await bench.choose('Sticker');
  await bench.drag(bench.surface, [centre(14, 14), [0.999, 0.001]]);
  await expectProof('any 2×2 sticker at column 26, row 0');
  await bench.field('Width, exact value').fill('1');
  await bench.field('Height, exact value').fill('1');
  await page.getByRole('checkbox', { name: 'At every place' }).check();
  await expectProof('any 1×1 sticker at any place');
  await expect(bench.readout('Where the sticker may go')).toHaveText('784 of 784 places certified');
  await bench.openTab('Layers');
  await expect(page.getByRole('note')).toContainText('for the sticker at its first place');
  await bench.openTab('Scores');

  await bench.choose('Light');
  await expect(page.getByRole('note')).toBeHidden();
  await expectProof('its contrast multiplied by 0.9 to 1.1 and its brightness changed by −0.05 to 0.05');
  await bench.button('Remove contrast').click();
  await bench.button('Combine with').click();
  await bench.button('Shift right').click();
  await expectProof('with its brightness changed by −0.05 to 0.05 and a shift to the right of −1 px to 1 px');
  await expect(bench.readout('Ranges')).toContainText('certified');
});

test('the darkest and brightest pictures are the region’s ends', async ({ bench, page }) => {
  const corner = (name) =>
    page.getByRole('img', { name }).evaluate((canvas) => canvas.getContext('2d').getImageData(0, 0, 1, 1).data[0]);
  await bench.setEps(0.2);
  await expect.poll(() => corner('Every pixel at its brightest')).toBe(51);
  expect(await corner('Every pixel at its darkest')).toBe(0);
  expect(await corner('Sample 2 from the region')).toBeLessThanOrEqual(51);
});

test('the dial shows the paper’s rotation certified, and an angle that breaks a wider range', async ({ bench }) => {
  await bench.openGallery('mnist-rotation');
  await expect(bench.verdict).toContainText('changed by up to 0.001 and any rotation from −45° to 65°');
  await bench.expectVerdict('certified');
  await expect(bench.readout('Rotation dial')).toHaveText('−45° to 65° is certified');
  await bench.button(/^Methods/).click();
  await bench.page.getByRole('checkbox', { name: 'Cover float32 rounding' }).uncheck();
  await bench.button('Close').click();
  await expect(bench.verdict).toContainText('65°, in exact arithmetic');
  await bench.field('Rotation to, exact value').fill('180');
  await bench.expectVerdict('falsified');
  await expect(bench.verdict).toContainText(/Rotation [\d.]+°/);
  await expect(bench.readout('Rotation dial')).toContainText('holds a counterexample');

  await bench.button(/^Methods/).click();
  await bench.page.getByRole('checkbox', { name: 'Use the paper’s boxes' }).check();
  await bench.button('Close').click();
  expect((await bench.exportJson('Problem')).region.geometry.bounds).toBe('boxes');
});

test('the property can be a rival, a constraint, or VNN-LIB with its errors marked', async ({ bench, page }) => {
  await bench.openGallery('toy');
  await bench.button(/^Property/).click();
  await bench.choose('Beats a class');
  await expect(page.locator('.verdict')).toContainText(
    'The network scores “x11” above “x12” for every input with x1 from −1 to 1 and x2 from −1 to 1.',
  );

  await page.getByRole('radio', { name: 'Constraints' }).click();
  await bench.field('Bound').fill('0.5');
  await expect(page.locator('.verdict')).toContainText('The outputs keep x11 − x12 > 0.5 for every input');
  await bench.select('Stays').selectOption({ label: 'below' });
  await bench.field('Weight of x12').fill('0');
  await bench.field('Bound').fill('6');
  await expect(page.locator('.verdict')).toContainText('The outputs keep x11 < 6 for every input');
  await bench.field('Weight of x12').fill('2');
  await expect(page.locator('.verdict')).toContainText('breaks a constraint');

  await page.getByRole('radio', { name: 'VNN-LIB' }).click();
  const editor = bench.field('VNN-LIB text');
  const exported = await editor.inputValue();
  await editor.fill(`${exported}(assert (>= Y_7 6))`);
  await expect(page.locator('mark')).toHaveText('Y_7');
  await expect(bench.button('Verify this')).toBeDisabled();
  await editor.fill(`${exported}(assert (>= Y_0 6))`);
  await bench.button('Verify this').click();
  await bench.button('Close').click();
  await expect(bench.verdict).toContainText('No input in the property’s region gives an unsafe output');
  await bench.openTab('Scores');
  await expect(bench.plot('Margins').getByRole('img')).toContainText('Y_0 ≥ 6');
  await bench.button('Undo').click();
  await expect(bench.verdict).toContainText('breaks a constraint');
});

test('a counterexample names the constraint that it breaks, and rounding is no difference', async ({ bench, page }) => {
  await bench.button(/^Property/).click();
  await page.getByRole('radio', { name: 'Constraints' }).click();
  await bench.button('Add a constraint').click();
  await bench.button('Close').click();
  await expect(bench.verdict).toContainText('breaks a constraint: score(0) > 0.');
  await expect(bench.region('Counterexample').locator('strong')).toHaveText([/^−11\.\d+$/, 'none', /^−11\.\d+$/]);
});
