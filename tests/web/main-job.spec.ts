import { readFileSync } from 'node:fs';
import { opening } from '../../web/gallery/catalogue.ts';
import { digitPng, expect, file, fixture, ownCopy, test } from './fixtures.ts';

for (const [isolated, build] of [
  [true, 'threaded'],
  [false, 'single'],
]) {
  test.describe(`on the ${build} build`, () => {
    test.use({ isolated });

    test('a dropped network and picture get the engine’s verdict, which follows ε', async ({ bench, site, engine }) => {
      expect(site.engineBuild()).toBe(build);
      await expect(bench.verdict).toContainText('The network says “3” for every version of this picture');

      const mine = ownCopy('mnist-dense');
      await bench.drop([mine, digitPng(7)]);
      await expect(bench.region('Network')).toContainText('mine.onnx');
      await expect(bench.region('Input')).toContainText('The network says 7');
      await expect(bench.region('Input')).toContainText('pixels divided by 255');

      await bench.setEps('1/255');
      await bench.expectVerdict('certified');
      await expect(bench.verdict).toContainText('changed by up to 0.00392156.');
      const model = await engine.load(mine.bytes);
      const expected = await model.verify(await bench.exportJson('Problem'));
      await expect(bench.verdict).toHaveAttribute('data-digest', expected.digest);
      await expect(bench.plot('Class intervals')).toBeVisible();
      await expect(bench.readout('Margins')).toContainText('Lead over');

      await bench.drag(bench.page.getByRole('slider'), [
        [0.05, 0.5],
        [1, 0.5],
      ]);
      await expect(bench.eps).toHaveValue('0.1');
      await bench.setEps(0.3);
      await bench.expectVerdict('falsified');
      await expect(bench.region('Counterexample')).toContainText('Original 7');
    });

    test('a search can be stopped and taken up again', async ({ bench }) => {
      await bench.startLongSearch();
      await bench.button('Stop').click();
      await bench.expectVerdict('unknown');
      await expect(bench.verdict).toContainText('The search was stopped');
      const stopped = await bench.exportJson('Report');
      await bench.button('Keep going').click();
      await expect.poll(async () => (await bench.exportJson('Report')).work.units).toBeGreaterThan(stopped.work.units);
      await expect(bench.readout('The search’s progress')).toContainText('subproblem');
    });
  });
}

test('the paper’s example, dropped with its property, has the published bounds', async ({ bench }) => {
  await bench.drop([fixture('toy/toy.onnx'), fixture('toy/toy.vnnlib')]);
  await expect(bench.verdict).toContainText('No input in the property’s region gives an unsafe output');
  await expect(bench.verdict).toContainText('Margin at least 0.9999');
  const { lower, upper } = (await bench.exportJson('Bounds of every layer')).layers.at(-1);
  [1, 0].forEach((bound, output) => {
    expect(bound - lower[output]).toBeGreaterThanOrEqual(0);
    expect(bound - lower[output]).toBeLessThan(1e-4);
  });
  expect(upper).toEqual([expect.closeTo(5.5, 4), expect.closeTo(2, 4)]);
});

test('a loose method says why it cannot tell, and leads on to a counterexample that replays', async ({
  bench,
  engine,
}) => {
  await bench.setMethod('DeepPoly');
  await bench.setEps(0.12);
  await expect(bench.verdict).toContainText('The bounds from DeepPoly are too loose');
  await bench.button('Use the complete search').click();
  await bench.expectVerdict('falsified');

  const { input } = JSON.parse(String(await bench.save('Save the counterexample', 'Exact values as JSON')));
  const changes = opening.problem.input.values.map((value, pixel) => Math.abs(value - input[pixel]));
  expect(Math.max(...changes)).toBeLessThanOrEqual(0.12);
  const model = await engine.load(readFileSync(`web/gallery/models/${opening.file}`));
  const output = [...(await model.evaluate(input))];
  const winner = output.indexOf(Math.max(...output));
  expect(winner).not.toBe(3);
  await expect(bench.verdict).toContainText(`say “${winner}” instead of “3”`);

  await bench.button('Save the counterexample').click();
  await bench.button('Use it as the input').click();
  await expect(bench.verdict).toContainText(`already misclassifies this picture: it says “${winner}”, not “3”`);
});

test('a bad file is refused by name, and the page keeps what it had', async ({ bench }) => {
  const digest = await bench.verdict.getAttribute('data-digest');
  const mine = ownCopy('mnist-dense');
  const refusals = [
    [[file('cut.onnx', mine.bytes.subarray(0, 5000))], /^cut\.onnx: .*cut/],
    [[file('words.onnx', 'this is no network')], /^words\.onnx: .*ONNX/],
    [[file('net.pt', 'PK')], /net\.pt is not an ONNX file/],
    [[file('short.csv', '0.1,0.2,0.3')], /short\.csv.*784/],
    [[fixture('toy/toy.vnnlib')], /toy\.vnnlib.*784/],
    [[mine, file('also-short.csv', '0.1,0.2,0.3')], /^also-short\.csv.*784/],
    [[mine, ownCopy('mnist-conv', 'other.onnx')], /one network at a time/],
  ];
  for (const [files, message] of refusals) {
    await bench.drop(files);
    await expect(bench.alert).toHaveText(message);
    await expect(bench.verdict).toHaveAttribute('data-digest', digest);
  }
  await bench.setEps(-1);
  await expect(bench.eps).toHaveAccessibleDescription('This cannot be less than 0. It is still 0.03.');
  await expect(bench.verdict).toHaveAttribute('data-digest', digest);
});

test('a network opens from the picker, from an address, and with its weights dropped later', async ({
  bench,
  page,
  serve,
  files,
}) => {
  const chooser = page.waitForEvent('filechooser');
  await bench.button('Open ONNX').click();
  await (await chooser).setFiles(files.write('picked.onnx', ownCopy('mnist-conv').bytes));
  await expect(bench.region('Network')).toContainText('picked.onnx');

  const other = await serve(files.folder, { headers: { 'Access-Control-Allow-Origin': '*' } });
  files.write('far.onnx', ownCopy('pinwheel').bytes);
  await bench.button(/^Choose a network/).click();
  await bench.field('Address of an ONNX file').fill(`${other.url}far.onnx`);
  await bench.button('Fetch').click();
  await expect(bench.region('Network')).toContainText('far.onnx2 inputs · 3 outputs');

  await bench.drop([fixture('exports/tutorial-dynamo.onnx')]);
  await expect(page.getByText('keeps its weights in tutorial-dynamo.onnx.data')).toBeVisible();
  await bench.drop([fixture('exports/tutorial-dynamo.onnx.data')]);
  await expect(bench.region('Network')).toContainText('tutorial-dynamo.onnx');

  await bench.button(/^Choose a network/).click();
  await bench.button('picked.onnx').click();
  await expect(bench.region('Network')).toContainText('picked.onnx784 inputs');
});

test('one of the user’s networks does not inherit the gallery’s names or normalisation', async ({ bench }) => {
  await bench.openGallery('cruise-control');
  expect((await bench.exportJson('Problem')).normalisation).toBeDefined();
  await bench.drop([ownCopy('cruise-control')]);
  await expect(bench.region('Input')).toContainText('not normalised');
  expect(await bench.exportJson('Problem')).not.toHaveProperty('classNames');
});
