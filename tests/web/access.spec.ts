import { expect, expectAccessible, file, test } from './fixtures.ts';

const phone = { viewport: { width: 390, height: 844 }, hasTouch: true };

async function expectUsable(page) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

for (const [name, options] of [
  ['a light projector', { viewport: { width: 1280, height: 720 } }],
  ['a dark phone', { ...phone, colorScheme: 'dark' }],
]) {
  test.describe(`on ${name}`, () => {
    test.use(options);

    test('no view has an axe violation or scrolls sideways', async ({ bench, page }) => {
      await expectUsable(page);
      await bench.setEps(0.12);
      await bench.openTab('Layers');
      await bench.expectVerdict('falsified');
      await expect(bench.plot(/relaxation/)).toBeVisible();
      await expectUsable(page);

      await bench.choose('Paint');
      await bench.openTab('Data set');
      await bench.button('Certify the rows').click();
      await expect(bench.region('At this region')).toContainText('10 of 10');
      await expectUsable(page);

      await bench.button(/^Choose a network/).click();
      await expect(page.getByRole('dialog')).toBeVisible();
      await expectUsable(page);
      await bench.button('Close').click();

      await bench.openGallery('cruise-control');
      await bench.setMethod('Intervals');
      await bench.openTab('Compare');
      await expect(bench.region('Radius')).toContainText('Certified up to');
      await expectUsable(page);
      await bench.button(/^Property/).click();
      await page.getByRole('radio', { name: 'Constraints' }).click();
      await expect(bench.field('Bound')).toBeVisible();
      await expectUsable(page);
      await bench.button('Close').click();

      await bench.openTab('Graph');
      await bench.button('How it works').click();
      await expect(page.getByRole('dialog')).toContainText('MB in use');
      await expectUsable(page);
    });
  });
}

test('the keyboard alone moves ε, paints, changes view and reads a plot', async ({ bench, page }) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (target, key = 'Tab') => {
    await expect(target).toBeAttached();
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await press(key);
    }
    throw new Error(`${key} never reaches ${target}`);
  };
  await tabTo(page.getByRole('slider'));
  await press('End');
  await bench.expectVerdict('falsified');

  await tabTo(page.getByRole('radio', { name: 'Noise' }), 'Shift+Tab');
  await press('ArrowRight');
  await tabTo(bench.surface, 'Shift+Tab');
  await press('Shift+ArrowUp', 'Shift+ArrowUp', 'Space', 'ArrowLeft', 'Space', 'ArrowDown');
  await expect(bench.verdict).toContainText('the 12 painted pixels');

  await tabTo(page.getByRole('tab', { name: 'Scores' }));
  await press('ArrowRight');
  await tabTo(bench.plot('Bound width by layer').getByRole('img'));
  await press('ArrowLeft', 'Enter');
  await expect(bench.plot(/\(Dense\): neurons/)).toBeVisible();

  await tabTo(bench.button(/^Choose a network/), 'Shift+Tab');
  await press('Enter');
  await expect(page.getByRole('dialog')).toBeVisible();
  await press('Escape');
  await expect(bench.button(/^Choose a network/)).toBeFocused();
});

test.describe('with a finger', () => {
  test.use(phone);

  test('painting never scrolls the page, and a tap shows what hovering does', async ({ bench, page, context }) => {
    const session = await context.newCDPSession(page);
    const swipeUp = async (target) => {
      const { x, y, width, height } = await target.boundingBox();
      for (let step = 0; step <= 6; step++) {
        const touchPoints = [{ x: x + width / 2, y: y + height * (0.9 - 0.13 * step) }];
        await session.send('Input.dispatchTouchEvent', { type: step === 0 ? 'touchStart' : 'touchMove', touchPoints });
      }
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    await bench.choose('Paint');
    await page.evaluate(() => scrollTo(0, 0));
    await swipeUp(bench.surface);
    await expect(bench.verdict).toContainText(/the \d\d painted pixels/);
    expect(await page.evaluate(() => scrollY)).toBe(0);

    await bench
      .plot('Margins')
      .getByRole('img')
      .tap({ position: { x: 100, y: 7 * 23 + 10 } });
    await expect(bench.readout('Margins')).toContainText('Lead over 7');
    await expect(bench.readout('Class intervals')).toContainText('7: from');
  });

  test('the verdict is in view beside the slider, and the plots stay still as it changes', async ({ bench, page }) => {
    const dock = page.locator('.verdict-dock');
    const plotTop = () => bench.plot('Margins').evaluate((plot) => plot.getBoundingClientRect().top + scrollY);
    const top = await plotTop();
    await bench.setEps(0.12);
    await expect(dock).toContainText(/^Falsified.*up to 0\.12/);
    await expect(dock).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole('slider')).toBeInViewport();
    expect(await plotTop()).toBe(top);

    await bench.drop([file('x.onnx', 'no network')]);
    const notice = await bench.alert.boundingBox();
    expect(notice.y + notice.height).toBeLessThan((await dock.boundingBox()).y);

    await bench.setMethod('Intervals');
    await bench.expectVerdict('unknown');
    expect(await plotTop()).toBe(top);
    await bench.verdict.evaluate((card) => card.scrollIntoView());
    await expect(dock).toBeHidden();
  });
});
