import { readFileSync } from 'node:fs';
import { digitsCsv, expect, ownCopy, test } from './fixtures.ts';
import { Workbench } from './workbench.ts';

test('through quick edits during a long search, every verdict on screen is for the ε on screen', async ({
  bench,
  page,
  engine,
}) => {
  await bench.startLongSearch();
  const problem = await bench.exportJson('Problem');
  await page.evaluate(() => {
    const verdict = document.querySelector('.verdict');
    globalThis.seen = new Map();
    const note = () => {
      const eps = Number(document.querySelector('.slider .number-field').title);
      const { state, digest } = verdict.dataset;
      if (state === 'certified' || state === 'falsified') globalThis.seen.set(`${eps} ${digest}`, { eps, digest });
    };
    new MutationObserver(note).observe(document.body, { subtree: true, attributes: true, characterData: true });
  });
  const hard = await bench.eps.inputValue();
  for (const eps of [0.001, hard, 0.5, 0.002, hard, 0.003, 0.6, hard, 0.004]) await bench.setEps(eps);
  await bench.expectVerdict('certified');
  await bench.setEps(hard);
  await bench.expectVerdict('searching');
  await bench.drag(
    page.getByRole('slider'),
    [
      [0.05, 0.5],
      [0.02, 0.5],
    ],
    3,
  );
  await bench.expectVerdict('certified');
  await bench.setEps(0.7);
  await bench.expectVerdict('falsified');

  const seen = await page.evaluate(() => [...globalThis.seen.values()]);
  expect(seen.length).toBeGreaterThanOrEqual(3);
  const model = await engine.load(await bench.save('Export', 'Network as ONNX'));
  for (const { eps, digest } of seen) {
    const report = await model.verify({ ...problem, region: { noise: { kind: 'linf', eps } } });
    expect(digest, `at ε = ${eps}`).toBe(report.digest);
  }
});

test('a drag that rests on a hard size goes on to search it', async ({ bench, page }) => {
  await bench.startLongSearch();
  const slider = page.getByRole('slider');
  const share = await slider.evaluate(({ value, min, max }) => (value - min) / (max - min));
  await bench.setEps(0.001);
  await bench.expectVerdict('certified');
  await bench.drag(slider, [
    [0.02, 0.5],
    [share, 0.5],
  ]);
  await expect(bench.plot('The search’s progress')).toBeVisible();
  await bench.expectVerdict('searching');
});

test('a crashed worker is restarted with a message, and a reload does not run the same thing', async ({
  bench,
  page,
}) => {
  await bench.startLongSearch();
  const eps = await bench.eps.inputValue();
  const engine = page.workers().find((worker) => /\/worker-/.test(worker.url()));
  await engine.evaluate(() => {
    setTimeout(() => {
      throw new RangeError('out of memory');
    });
  });
  await expect(bench.alert).toContainText(/The engine crashed and has been restarted.*out of memory/);
  await bench.expectVerdict('paused');

  await page.reload();
  await bench.expectVerdict('paused');
  await expect(bench.eps).toHaveValue(eps);
  await bench.setEps(0.001);
  await bench.expectVerdict('certified');
  await page.reload();
  await bench.expectVerdict('certified');
});

test('an uploaded network, its data file and a painted region outlive a reload and a new tab', async ({
  bench,
  page,
  site,
  context,
}) => {
  await bench.drop([
    ownCopy('mnist-dense'),
    digitsCsv([
      [0, 0],
      [1, 1],
      [2, 2],
    ]),
  ]);
  await bench.button('Next row').click();
  await bench.choose('Paint');
  await bench.drag(bench.surface, [
    [0.1, 0.1],
    [0.1, 0.1],
  ]);
  await expect(bench.verdict).toContainText('“1” for every version of this picture with the 9 painted pixels');
  const digest = await bench.verdict.getAttribute('data-digest');
  await expect(page).toHaveURL(/#/);
  const expectRestored = async (restored) => {
    await expect(restored.verdict).toHaveAttribute('data-digest', digest);
    await expect(restored.region('Network')).toContainText('mine.onnx');
    await expect(restored.field('Go to row')).toHaveValue('1');
  };

  await page.reload();
  await expectRestored(bench);
  const other = await context.newPage();
  await other.goto(site.url);
  await expectRestored(new Workbench(other));
});

test('a hundred model switches do not grow memory', async ({ bench, page, context }) => {
  const models = ['mnist-dense', 'mnist-conv'].map((id) =>
    readFileSync(`web/gallery/models/${id}.onnx`).toString('base64'),
  );
  const switchModels = (times) =>
    page.evaluate(
      async ([encoded, count]) => {
        const bytes = encoded.map((text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)));
        const verdict = document.querySelector('.verdict');
        for (let turn = 0; turn < count; turn++) {
          const [before, dataTransfer] = [verdict.dataset.digest, new DataTransfer()];
          dataTransfer.items.add(new File([bytes[(turn + 1) % 2]], 'switched.onnx'));
          dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
          while ([before, undefined].includes(verdict.dataset.digest))
            await new Promise((resolve) => setTimeout(resolve, 2));
        }
      },
      [models, times],
    );
  const session = await context.newCDPSession(page);
  const megabytes = async () => {
    await bench.button('How it works').click();
    const engine = Number(/([\d.]+) MB in use/.exec(await page.getByText(/MB in use/).innerText())[1]);
    await bench.button('Close').click();
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    return { engine, page: (usedSize + backingStorageSize) / 2 ** 20 };
  };
  await bench.setEps(0.001);
  await bench.expectVerdict('certified');
  await switchModels(10);
  const before = await megabytes();
  await switchModels(100);
  const after = await megabytes();
  // Keeping the models would take over 20 MB on either side.
  expect(after.engine - before.engine).toBeLessThanOrEqual(1);
  expect(after.page - before.page).toBeLessThan(4);
});
