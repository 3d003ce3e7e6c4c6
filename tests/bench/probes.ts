/** Measurements that run alike in Node and in a page. Each takes an engine, files as bytes and a JSON argument. */

import type { Engine } from '../../wasm/api/engine.ts';
import { readInputs } from '../../wasm/inputs/index.ts';
import { readProblem } from '../../wasm/inputs/problem-file.ts';

/** Long enough for the optimising compiler and for the threads to start. */
const WARM_UP_SECONDS = 0.3;
const RUNS = 3;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

async function time(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

async function warmUp(work: () => Promise<unknown>): Promise<void> {
  for (let spent = 0; spent < WARM_UP_SECONDS; ) spent += await time(work);
}

async function bestOf(runs: number, measure: () => Promise<number>): Promise<number> {
  let best = Number.POSITIVE_INFINITY;
  for (let run = 0; run < runs; run++) best = Math.min(best, await measure());
  return best;
}

const vnnlib = (bytes: Uint8Array) => readProblem({ name: 'property', bytes });

export const probes = {
  /** GFLOP/s. */
  async kernel(engine: Engine) {
    let repeats = 1;
    await warmUp(() => engine.exerciseKernel(repeats));
    while ((await time(() => engine.exerciseKernel(repeats))) < 0.1) repeats *= 2;
    const flops = await engine.exerciseKernel(repeats);
    return [flops / (await bestOf(5, () => time(() => engine.exerciseKernel(repeats)))) / 1e9];
  },

  /** The engine's peak bytes, then each problem's best seconds of analysis. Further files are VNN-LIB problems. */
  async analyse(engine: Engine, [onnx, ...properties]: Uint8Array[], { problems = [], options }) {
    const model = await engine.load(onnx);
    const all = [...problems, ...(await Promise.all(properties.map(vnnlib)))];
    await warmUp(() => model.verify(all[0], options));
    const seconds: number[] = [];
    for (const problem of all) {
      seconds.push(await bestOf(RUNS, async () => (await model.verify(problem, options)).seconds.analysis));
    }
    return [await engine.memory(), ...seconds];
  },

  async load(engine: Engine, [onnx]: Uint8Array[]) {
    return [await bestOf(RUNS, () => time(async () => (await engine.load(onnx)).dispose()))];
  },

  async readProperty(engine: Engine, [onnx, property]: Uint8Array[]) {
    const model = await engine.load(onnx);
    return [await bestOf(RUNS, () => time(async () => (await model.start(await vnnlib(property))).dispose()))];
  },

  async readInput(engine: Engine, [onnx, bytes]: Uint8Array[]) {
    const { info } = await engine.load(onnx);
    return [await bestOf(RUNS, () => time(() => readInputs({ name: 'input', bytes }, info, { fit: 'crop' })))];
  },

  /** Seconds from a file's bytes to the last of its rows' reports. */
  async dataset(engine: Engine, [onnx, bytes]: Uint8Array[], { region, options }) {
    const model = await engine.load(onnx);
    const certify = async () => {
      const dataset = await readInputs({ name: 'input', bytes }, model.info);
      function* problems() {
        for (let row = 0; row < dataset.count; row++) {
          const { input, label } = dataset.example(row);
          yield { version: 1, kind: 'local', input, region, property: { kind: 'class', label } };
        }
      }
      for await (const report of model.verifyMany(problems(), options)) if (report.error) throw new Error(report.error);
    };
    return [await bestOf(2, () => time(certify))];
  },

  /** The median seconds that a call takes beyond the engine's own work: checking, copying, hashing, messages. */
  async trip(engine: Engine, [onnx]: Uint8Array[], { problem, options }) {
    const model = await engine.load(onnx);
    await warmUp(() => model.verify(problem, options));
    const extra: number[] = [];
    while (extra.length < 21) {
      const started = performance.now();
      const { seconds } = await model.verify(problem, options);
      extra.push((performance.now() - started) / 1000 - seconds.analysis);
    }
    return [median(extra)];
  },

  /** Seconds from asking for an engine. */
  async firstVerdict(engine: Engine, [onnx, property]: Uint8Array[], _argument, started: number) {
    await (await engine.load(onnx)).verify(await vnnlib(property));
    return [(performance.now() - started) / 1000];
  },
};

export async function runProbe(
  createEngine,
  probe: keyof typeof probes,
  threads: number,
  files: Uint8Array[],
  argument,
) {
  const started = performance.now();
  const engine = await createEngine({ threads });
  try {
    if (engine.threads !== threads) throw new Error(`asked for ${threads} threads and got ${engine.threads}`);
    return await probes[probe](engine, files, argument, started);
  } finally {
    await engine.dispose();
  }
}
