import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createEngine } from '../../../dist/node.js';
import { readInputs } from '../../../wasm/inputs/index.ts';
import { type Context, figure, milliseconds } from '../context.ts';
import { gallery } from '../workloads.ts';

const BUDGET = 50_000;
const HEADER = ['Region', 'Certified', 'Falsified', 'Unknown', 'Mean subproblems', 'Mean milliseconds'];

const noise = { kind: 'linf', eps: 0.001 };

const KINDS = {
  'L∞, ε = 0.02': { noise: { kind: 'linf', eps: 0.02 } },
  'L2, ε = 0.25': { noise: { kind: 'l2', eps: 0.25 } },
  'L1, ε = 1': { noise: { kind: 'l1', eps: 1 } },
  '1 pixel': { noise: { kind: 'l0', pixels: 1 } },
  '4 × 4 patch at (12, 12)': { noise: { kind: 'patch', width: 4, height: 4, at: { x: 12, y: 12 } } },
  '2 × 2 patch at every place': { noise: { kind: 'patch', width: 2, height: 2 } },
  'brightness ±0.1, contrast 0.7 to 1.3': { lighting: { brightness: [-0.1, 0.1], contrast: [0.7, 1.3] } },
  'rotation ±10°': { geometry: { rotate: [-10, 10] } },
  'translation ±1 pixel each way': { geometry: { translateX: [-1, 1], translateY: [-1, 1] } },
  'scale 0.9 to 1.1': { geometry: { scale: [0.9, 1.1] } },
  'shear ±0.2': { geometry: { shear: [-0.2, 0.2] } },
  'L2, ε = 0.05, then rotation ±5°': { noise: { kind: 'l2', eps: 0.05 }, geometry: { rotate: [-5, 5] } },
};

/** A region with each kind of bounds on its geometry. */
const bothWays = (name: string, region) =>
  ['linear', 'boxes'].map((bounds) => [`${name}, ${bounds}`, { ...region, geometry: { ...region.geometry, bounds } }]);

export async function run(context: Context) {
  const engine = await createEngine({ threads: 2 });

  async function table(title: string, path: string, examplesFor, regions) {
    const row = context.table(`Regions: ${title}, in Node on two threads, ${figure(BUDGET)} work units each`, HEADER);
    const model = await engine.load(readFileSync(path));
    const examples = await examplesFor(model.info);
    for (const [name, region] of regions) {
      const verify = ({ input, label }) =>
        model.verify(
          { version: 1, kind: 'local', input, region, property: { kind: 'class', label } },
          { budget: BUDGET },
        );
      await verify(examples[0]); // to warm up
      const reports = [];
      for (const example of examples) reports.push(await verify(example));
      const count = (verdict: string) => reports.filter((report) => report.verdict === verdict).length;
      const mean = (of) => reports.reduce((sum, report) => sum + of(report), 0) / reports.length;
      row([
        name,
        ...['certified', 'falsified', 'unknown'].map(count),
        figure(mean(({ work }) => work.subproblems)),
        milliseconds(mean(({ seconds }) => seconds.analysis)),
      ]);
    }
    await model.dispose();
  }

  function onGallery(id: string, regions) {
    const { path, samples } = gallery(id);
    return table(`gallery ${id}`, path, () => samples.slice(0, context.options.first), regions);
  }

  try {
    await onGallery('mnist-dense-adversarial', Object.entries(KINDS));
    await onGallery('mnist-rotation', [
      ...bothWays('ε = 0.001, rotation -45° to 65°', { noise, geometry: { rotate: [-45, 65] } }),
      ...bothWays('rotation ±10°, scale 0.95 to 1.05, brightness ±0.05', {
        lighting: { brightness: [-0.05, 0.05] },
        geometry: { rotate: [-10, 10], scale: [0.95, 1.05] },
      }),
    ]);
    if (!context.options.corpus) return;
    const eran = join(context.options.corpus, 'eran');
    const testImages = async (info) => {
      const name = 'mnist_test.csv';
      const dataset = await readInputs({ name, bytes: readFileSync(join(eran, name)) }, info);
      return Array.from({ length: dataset.count }, (_, index) => dataset.example(index));
    };
    await table(
      "ERAN's convSmallRELU__PGDK and its test images",
      join(eran, 'mnist', 'convSmallRELU__PGDK.onnx'),
      testImages,
      bothWays('ε = 0.001, rotation ±30°', { noise, geometry: { rotate: [-30, 30] } }),
    );
  } finally {
    await engine.dispose();
  }
}
