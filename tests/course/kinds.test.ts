import { unzipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { readResults, zipCases } from '../../wasm/course/cases.ts';
import { relaxationOf, substitute } from '../../wasm/course/kinds/slopes.ts';
import { snapped } from '../../wasm/course/numbers.ts';
import { resized } from '../../wasm/course/variants/sizes.ts';
import { openLab, sit, textFile } from './classroom.ts';

const lab = await openLab();
afterAll(() => lab.engine.dispose());

const paper = await sit(lab, 'deeppoly-by-hand', 'paper');
const sheet = await paper.key();

describe('bounds by hand', () => {
  test('the key to the paper’s example has the published numbers, and a tie takes the slope 0', () => {
    expect(sheet).toMatchObject({
      ...{ 'x3.lower': '-2', 'x5.lowerSlope': '0', 'x5.upperSlope': '1/2', 'x5.upperIntercept': '1' },
      ...{ 'x7.upper': '3', 'x8.lower': '-2', 'x11.upper': '11/2', 'x12.upper': '2', 'margin.lower': '1' },
    });
  });

  test('intervals on the same network are looser', async () => {
    const intervals = await sit(lab, 'deeppoly-by-hand', 'paper', (task) => ({ ...task, method: 'interval' }));
    expect(await intervals.key()).toMatchObject({ 'x5.lower': '0', 'x7.upper': '4', 'x11.upper': '7' });
  });

  test.each(['5.5', '11/2', '5,5', ' 22 / 4 ', '5.504'])('%j is eleven halves', async (typed) => {
    expect((await paper.mark({ ...sheet, 'x11.upper': typed })).share).toBe(1);
  });

  test('feedback names the first wrong step, and not its answer', async () => {
    const mark = await paper.mark({ ...sheet, 'x7.upper': '4', 'x11.upper': '7' });
    expect(mark).toMatchObject({ step: 'x7', share: 1 - 2 / 16 });
    expect(mark.message).toMatch(/bounds of x7: the upper bound/);
    expect(mark.message).not.toContain('3');
  });

  test('a blank, a word and the other side of the tie are each wrong in their own way', async () => {
    expect(await paper.mark({})).toMatchObject({ share: 0, message: expect.stringContaining('blank') });
    expect((await paper.mark({ ...sheet, 'x4.lower': 'two' })).message).toContain('not a number');
    expect((await paper.mark({ ...sheet, 'x5.lowerSlope': '1' })).message).toContain('tie rule');
    expect((await paper.mark([1, 2])).message).toContain('cannot be read');
  });

  test('a drawn network’s numbers are all small fractions', async () => {
    for (const student of ['s001', 's002', 's003', 's004']) {
      const own = await sit(lab, 'deeppoly-by-hand', 'own', undefined, student);
      for (const typed of Object.values(await own.key())) expect(typed).toMatch(/^-?\d{1,3}(\/([2-689]|10|12))?$/);
    }
  });
});

const task = await sit(lab, 'deeppoly-by-hand', 'slopes');
const proof = await task.key();

describe('slopes', () => {
  test('the paper’s example is substituted as in the paper, and a steeper line changes what follows it', async () => {
    const deep = await sit(lab, 'deeppoly-by-hand', 'paper', ({ method: _, ...rest }) => ({ ...rest, kind: 'slopes' }));
    const worked = (chosen) =>
      deep.working(async (posed) => {
        const { lines, margin } = await substitute(posed, await relaxationOf(posed), chosen);
        return [...lines.map(({ coefficients, constant }) => [...coefficients, constant].map(snapped)), margin].join(
          ' ',
        );
      });
    expect(await worked({})).toBe('1,-1,0 1,0,1 1,0,1 1,1,1 0,0,1 0,0,1 1');
    expect(await worked({ x5: 1, x6: 0.5 })).toBe('1,-1,0 1,0,1 1,0,1 1,1,1 1,0.5,1 1.5,0.5,1 -1');
  });

  test('what the key proves is true', async () => {
    expect((await task.mark(proof)).share).toBe(1);
    expect((await task.working(({ model, problem }) => model.verify(problem))).verdict).toBe('certified');
  });

  test('no choice of 0 and 1 is enough, and a slope outside them earns nothing', async () => {
    const names = Object.keys(proof);
    for (let code = 0; code < 2 ** names.length; code++) {
      const corner = Object.fromEntries(names.map((name, at) => [name, (code >> at) & 1]));
      expect((await task.mark(corner)).share).toBeLessThanOrEqual(0.5);
    }
    expect((await task.mark({})).share).toBe(0);
    expect(await task.mark({ ...proof, [names[0]]: 1.5 })).toMatchObject({
      share: 0,
      message: expect.stringContaining('not below'),
    });
  });
});

describe('counterexamples', () => {
  test('a picture counts only if it is in the region and fools the network', async () => {
    const { key, mark, variant } = await sit(lab, 'attack-against-proof', 'paint');
    const { input } = await key();
    expect((await mark({ input })).share).toBe(1);
    expect(await mark({ input: variant.problem.input.values })).toEqual({
      share: 0,
      message: 'The property still holds here.',
    });
    expect((await mark({ input: input.with(0, 0.5) })).message).toMatch(/Value 1 is outside the region/);
    expect((await mark({ input: [1, 2] })).message).toMatch(/784 values/);
  });

  test('an angle counts only within its range', async () => {
    const { key, mark } = await sit(lab, 'rotations', 'turn');
    expect((await mark(await key())).share).toBe(1);
    for (const parameters of [{ rotate: 0 }, { rotate: 180 }, {}]) expect((await mark({ parameters })).share).toBe(0);
  });

  test('a task with no counterexample in any variant says why', async () => {
    const tiny = (task) => ({ ...task, setup: { ...task.setup, vary: { sizes: [1e-6] } } });
    await expect(sit(lab, 'intervals', 'break', tiny)).rejects.toThrow(/task "break": none of 300 draws.*hardly find/);
  });
});

test('a certified size earns its share of the best, and an uncertified one nothing', async () => {
  const { key, mark, working } = await sit(lab, 'robust-training', 'adversarial');
  const best = await key();
  const beyond = await working(({ model, problem }) =>
    model.verify(resized(problem, best.size + 0.004), { method: 'deeppoly' }),
  );
  expect(beyond.verdict).toBe('unknown');
  expect((await mark(best)).share).toBe(1);
  expect((await mark({ ...best, size: best.size / 2 })).share).toBeCloseTo(0.5);
  expect(await mark({ ...best, size: best.size + 0.004 })).toMatchObject({
    share: 0,
    message: expect.stringContaining('loose'),
  });
  expect((await mark({ ...best, method: 'interval' })).share).toBe(0);
  expect((await mark({ ...best, method: 'complete' })).message).toContain('not allowed');
  expect((await mark({ ...best, size: 1e9 })).message).toContain('at most 0.4');
});

test('a patch is certified by its whole side', async () => {
  const patch = (task) => ({
    ...task,
    ...{ step: 1, most: 20 },
    setup: { ...task.setup, region: { noise: { kind: 'patch', width: 1, height: 1, at: { x: 8, y: 8 } } } },
  });
  const { key, mark } = await sit(lab, 'robust-training', 'certified', patch);
  const best = await key();
  expect(best.size).toBeGreaterThanOrEqual(1);
  expect((await mark(best)).share).toBe(1);
  expect((await mark({ ...best, size: 1.5 })).message).toContain('whole number');
});

test('a repair must make the property hold, keep the examples and change little', async () => {
  const { key, mark, variant } = await sit(lab, 'attack-against-proof', 'repair');
  const repaired = await key();
  const withLast = ({ layers }, change) => ({ layers: layers.with(-1, change(layers.at(-1))) });
  const doubled = ({ weights, bias }) => ({
    weights: weights.map((row) => row.map((w) => 2 * w)),
    bias: bias.map((b) => 2 * b),
  });
  const constant = (layer) => ({ ...layer, bias: layer.bias.with(variant.problem.property.label, 1000) });
  expect((await mark(repaired)).share).toBe(1);
  expect(await mark(variant.network)).toMatchObject({
    share: 0,
    message: expect.stringContaining('still fails, at ('),
  });
  expect(await mark(withLast(variant.network, constant))).toMatchObject({
    share: 0,
    message: expect.stringContaining('lost its class'),
  });
  expect((await mark(withLast(repaired, doubled))).share).toBe(0.5);
  expect((await mark({ layers: repaired.layers.slice(1) })).message).toContain('keep its layers');
  expect((await mark(withLast(repaired, (layer) => ({ ...layer, bias: [1e300, 0] })))).share).toBe(0);
});

const program = await sit(lab, 'intervals', 'program');
const reference = await program.key();

describe('a student’s own bounds', () => {
  const { mark, variant, working } = program;
  const scaled = (factor) =>
    reference.map(({ lower, upper }) => {
      const extra = lower.map((end, at) => ((factor - 1) * (upper[at] - end)) / 2);
      return { lower: lower.map((end, at) => end - extra[at]), upper: upper.map((end, at) => end + extra[at]) };
    });

  test('twice as wide earns half, and tighter than the reference is proved and earns all', async () => {
    const deepPoly = await working(({ model, cases }) =>
      Promise.all(cases.map(async (problem) => (await model.verify(problem, { method: 'deeppoly' })).bounds)),
    );
    expect((await mark(scaled(2))).share).toBeCloseTo(0.5);
    expect(await mark(deepPoly)).toMatchObject({ share: 1, message: 'Cases: 4 sound.' });
  });

  test('too tight is refuted by an input of the region that escapes', async () => {
    const claimed = scaled(0.001);
    const { share, findings } = await mark(claimed);
    expect(share).toBe(0);
    for (const [at, { status, input }] of findings.entries()) {
      const { input: centre, region } = variant.cases[at];
      const output = await working(({ model }) => model.evaluate(input));
      expect(status).toBe('refuted');
      expect(input.every((value, i) => Math.abs(value - centre.values[i]) <= region.noise.eps + 1e-7)).toBe(true);
      expect(output.some((value, i) => value < claimed[at].lower[i] || value > claimed[at].upper[i])).toBe(true);
    }
  });

  test('crossed, enormous and missing bounds earn nothing', async () => {
    const all = (lower, upper) => reference.map(() => ({ lower: Array(3).fill(lower), upper: Array(3).fill(upper) }));
    for (const claimed of [all(1, -1), all(1e308, 1e308), all(-1e308, 1e308), [], [{ lower: [0], upper: [0] }]]) {
      expect((await mark(claimed)).share).toBe(0);
    }
  });

  test('what a tiny budget cannot settle is undecided, and earns half', async () => {
    const hard = await sit(lab, 'robust-training', 'program', (task) => ({
      ...task,
      asks: 'bounds',
      sizes: [0.1],
      budget: 1,
    }));
    const [{ lower, upper }] = await hard.key();
    const { share, findings } = await hard.mark([{ lower: lower.map((end) => end + 0.1), upper }]);
    expect([share, findings[0].status]).toEqual([0.5, 'undecided']);
  });

  test('the cases’ own files give the reference’s bounds, and the table reads back', async () => {
    const files = unzipSync(await working(zipCases));
    const text = (name) => new TextDecoder().decode(files[name]);
    const model = await lab.engine.load(files['network.onnx']);
    const { bounds } = await model.verify(
      { version: 1, kind: 'vnnlib', text: text('case-1.vnnlib') },
      { method: 'interval' },
    );
    expect(bounds.lower[0]).toBeCloseTo(reference[0].lower[0], 3);
    const read = (csv) => working((posed) => readResults(textFile(csv), posed));
    const filled = text('results.csv').replace(/(\d),(\d),,/g, (_, at, output) => {
      return `${at},${output},${reference[at - 1].lower[output]},${reference[at - 1].upper[output]}`;
    });
    expect(await read(filled)).toEqual(reference);
    expect(await read(`\uFEFF${filled.replaceAll(',', ';').replaceAll('.', ',')}`)).toEqual(reference);
    await expect(read(text('results.csv'))).rejects.toThrow('no results yet');
    await expect(read('case,output,lower,upper\n1,0,nan,1')).rejects.toThrow('line 2: the lower bound "nan"');
    await expect(read('case,output,lower,upper\n9,0,0,1')).rejects.toThrow('not a case from 1 to 4');
    await expect(read('case,output,lower,upper\n1,2,0,1')).rejects.toThrow('all 3 outputs');
  });
});

test('guessing "certified" is refuted and costs at least half, and "unknown" earns nothing', async () => {
  const { key, mark } = await sit(lab, 'robust-training', 'program');
  const honest = await key();
  const guessed = await mark(honest.map(() => ({ verdict: 'certified' })));
  expect(guessed.findings.some(({ status, input }) => status === 'refuted' && input.length === 784)).toBe(true);
  expect(guessed.share).toBeLessThanOrEqual(0.5);
  expect((await mark(honest.map(() => ({ verdict: 'unknown' })))).share).toBe(0);
  const first = honest.findIndex(({ verdict }) => verdict === 'certified');
  const proved = honest.filter(({ verdict }) => verdict === 'certified').length;
  expect((await mark(honest.with(first, { verdict: 'unknown' }))).share).toBeCloseTo(1 - 1 / proved);
  expect((await mark(honest.with(first, { verdict: 'falsified' }))).findings[first].status).toBe('refuted');
});

test('a wrong choice cancels a right one, and one choice means one', async () => {
  const several = await sit(lab, 'deeppoly-by-hand', 'loss');
  const shares = [['b', 'e'], ['b'], ['b', 'b'], ['a', 'b'], [...'abcde']].map(
    async (ids) => (await several.mark(ids)).share,
  );
  expect(await Promise.all(shares)).toEqual([1, 0.5, 0.5, 0, 0]);
  expect((await (await sit(lab, 'intervals', 'meaning')).mark(['a', 'b'])).share).toBe(0);
});

test('a number is right within its tolerance', async () => {
  const { mark } = await sit(lab, 'intervals', 'dependency', (task) => ({ ...task, key: 0.3, tolerance: 0.1 }));
  const shares = ['0.2', '2/5', '0,3', '0.41', 'twelve', ''].map(async (typed) => (await mark(typed)).share);
  expect(await Promise.all(shares)).toEqual([1, 1, 1, 0, 0, 0]);
});
