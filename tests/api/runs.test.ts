import { afterAll, describe, expect, test } from 'vitest';
import { connect } from '../../wasm/api/native.ts';
import { createEngine, EngineCrashError, type Report } from '../../wasm/api/node.ts';
import { around, endless, toyOnnx, toyProblem, twins, twinsProblem } from './examples.ts';

const engines = [await createEngine({ threads: 1 }), await createEngine({ threads: 3 })];
const onnx = await engines[0].writeOnnx(twins());
const [single, threaded] = await Promise.all(engines.map((engine) => engine.load(onnx)));
afterAll(() => Promise.all(engines.map((engine) => engine.dispose())));

const untimed = ({ seconds, ...report }: Report) => report;

async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

describe('limits', () => {
  test('a budget gives the same report on one thread and on three', async () => {
    expect(engines.map((engine) => engine.threads)).toEqual([1, 3]);
    const report = await single.verify(endless, { budget: 5000 });
    expect(report).toMatchObject({ verdict: 'unknown', reason: 'budget' });
    expect(untimed(await threaded.verify(endless, { budget: 5000 }))).toEqual(untimed(report));
  });

  test('a run that timed out is replayed by its work', async () => {
    const report = await threaded.verify(endless, { timeout: 0.1 });
    expect(report.reason).toBe('timeout');
    expect((await single.verify(endless, { budget: report.work.units })).digest).toBe(report.digest);
  });

  test('a run that was cancelled keeps its bounds, and is replayed by its work', async () => {
    const stop = new AbortController();
    const onProgress = ({ bounds }) => bounds && setTimeout(() => stop.abort());
    const report = await threaded.verify(endless, { budget: Infinity }, { signal: stop.signal, onProgress });
    expect(report).toMatchObject({ verdict: 'unknown', reason: 'cancelled', bounds: { lower: expect.any(Array) } });
    expect((await single.verify(endless, { budget: report.work.units })).digest).toBe(report.digest);
  });

  test('a glance bounds every case, stops soon after, and is replayed by its work', async () => {
    const pass = await single.verify(endless, { method: 'deeppoly' });
    const report = await threaded.verify(endless, { glance: true });
    expect(report).toMatchObject({ verdict: 'unknown', reason: 'budget', bounds: pass.bounds });
    expect(report.work.units).toBeLessThan(3 * pass.work.units + 50);
    expect((await single.verify(endless, { budget: report.work.units })).digest).toBe(report.digest);
  });

  test('a glance never raises a run’s budget', async () => {
    const run = await single.start(twinsProblem(0), { budget: 0 });
    expect((await run.advance({ glance: true })).reason).toBe('budget');
    await run.dispose();
  });

  test('a run that is cancelled before it begins certifies nothing', async () => {
    const report = await single.verify(twinsProblem(0), {}, { signal: AbortSignal.abort() });
    expect(report).toMatchObject({ verdict: 'unknown', reason: 'cancelled', margin: null, work: { units: 0 } });
  });

  test('going on in steps reaches the report of one long run', async () => {
    const run = await single.start(endless, { budget: 500 });
    expect((await run.advance()).work.units).toBeLessThan(2000);
    const report = await run.advance({ budget: 2000 });
    expect(untimed(report)).toEqual(untimed(await single.verify(endless, { budget: 2000 })));
    await run.dispose();
    await expect(run.advance()).rejects.toThrow('disposed of');
  });

  test('other calls are answered during a search, and disposing of it cancels it', async () => {
    const run = await single.start(endless);
    const searching = run.advance({ budget: Infinity });
    expect((await single.verify(twinsProblem(0))).verdict).toBe('certified');
    await run.dispose();
    expect((await searching).reason).toBe('cancelled');
  });
});

const toy = await engines[0].load(toyOnnx);
const digest = async (problem, options = {}) => (await toy.verify(problem, options)).digest;
const plain = await digest(toyProblem);

describe('the digest', () => {
  test('ignores names, the order of keys, the sign of zero, detail and unused limits', async () => {
    expect(plain).toMatch(/^[0-9a-f]{64}$/);
    expect(await digest({ ...toyProblem, classNames: ['a', 'b'], featureNames: ['x', 'y'] })).toBe(plain);
    expect(await digest(Object.fromEntries(Object.entries(toyProblem).reverse()))).toBe(plain);
    expect(await digest(around([-0, 0], 1))).toBe(plain);
    expect(await digest(toyProblem, { detail: true, budget: 1e9, timeout: 1000, method: 'complete' })).toBe(plain);
  });

  test('covers the problem, the method, the arithmetic and the seed', async () => {
    const others = [
      await digest(around([Number.MIN_VALUE, 0], 1)),
      await digest(around([0, 0], 0.5)),
      await digest(toyProblem, { method: 'deeppoly' }),
      await digest(toyProblem, { arithmetic: 'exact' }),
      await digest(toyProblem, { seed: 1 }),
    ];
    expect(new Set([plain, ...others]).size).toBe(6);
  });

  test('a finished analysis is replayed by its work', async () => {
    for (const method of ['interval', 'deeppoly', 'complete'] as const) {
      const report = await toy.verify(toyProblem, { method });
      expect(await digest(toyProblem, { method, budget: report.work.units })).toBe(report.digest);
    }
  });
});

describe('many problems', () => {
  const problems = Array.from({ length: 60 }, (_, row) => (row % 25 === 3 ? endless : twinsProblem(row / 1e5)));
  const options = { budget: 2000 };

  test('give, in order, the reports that they give alone', async () => {
    const alone = [];
    for (const problem of problems) alone.push(untimed(await single.verify(problem, options)));
    for (const model of [single, threaded]) {
      expect((await collect(model.verifyMany(problems, options))).map(untimed)).toEqual(alone);
    }
  });

  test('go on past one that cannot be read', async () => {
    const results = await collect(threaded.verifyMany([problems[0], toyProblem, {}, problems[1]]));
    expect(results.map((result) => result.verdict ?? result.error)).toEqual([
      'certified',
      'the input has 2 values, but the network takes 30',
      expect.stringContaining('problem.kind'),
      'certified',
    ]);
  });

  test('are taken as they are needed, and end when cancelled', async () => {
    function* forEver() {
      yield problems[0];
      for (;;) yield endless;
    }
    const stop = new AbortController();
    const reasons = [];
    for await (const report of threaded.verifyMany(forEver(), { budget: Infinity }, stop.signal)) {
      reasons.push(report.reason);
      setTimeout(() => stop.abort());
    }
    expect(reasons).toEqual([null, 'cancelled']);
  });

  test('leave no memory behind', async () => {
    const round = async () => {
      const model = await engines[0].load(onnx);
      await collect(model.verifyMany([twinsProblem(1e-3), toyProblem], { method: 'deeppoly', detail: true }));
      await model.dispose();
    };
    await round();
    const before = await engines[0].memory();
    for (let i = 0; i < 200; i++) await round();
    expect(await engines[0].memory()).toBe(before);
  });
});

test('after a trap, the engine answers nothing more', () => {
  const { native } = connect({
    memorySize: () => 1,
    exerciseKernel() {
      throw new WebAssembly.RuntimeError('unreachable');
    },
  });
  expect(native.memorySize()).toBe(1);
  expect(() => native.exerciseKernel(1)).toThrow(EngineCrashError);
  expect(() => native.memorySize()).toThrow(EngineCrashError);
});
