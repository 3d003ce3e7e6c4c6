/** What is timed: the gallery's networks, any manifests' networks, and large files made on the spot. */

import { dirname, join } from 'node:path';
import { createEngine } from '../../dist/node.js';
import { readManifest, resolveFrom } from '../../wasm/cli/manifest.ts';
import { catalogue } from '../../web/gallery/catalogue.ts';
import { root } from '../cli/polycert.ts';
import type { Context } from './context.ts';

export const toy = ['toy.onnx', 'toy.vnnlib'].map((name) => join(root, 'tests', 'fixtures', 'toy', name));

/** Networks that share a folder with this many others, as ACAS Xu's do, are one family. */
const FAMILY = 10;

export function gallery(id: string) {
  const entry = catalogue.find((candidate) => candidate.id === id);
  const region = { noise: entry.problem.region.noise };
  return {
    path: join(root, 'web', 'gallery', 'models', entry.file),
    region,
    samples: entry.samples,
    problems: entry.samples.map(({ input }) => ({ ...entry.problem, input, region, property: { kind: 'class' } })),
  };
}

/** Groups of {name, models: [{files: [onnx, ...vnnlib], problems, keys}]}, where keys name a peer's lines. */
export async function networks({ options }: Context) {
  const groups = ['mnist-dense', 'mnist-deep', 'mnist-sigmoid', 'mnist-conv', 'mnist-max-pool', 'road-signs'].map(
    (name) => {
      const { path, problems } = gallery(name);
      return {
        name: `gallery ${name}`,
        models: [{ files: [path], problems: problems.slice(0, options.first), keys: [] }],
      };
    },
  );
  const fromCorpus = options.corpus ? [join(options.corpus, 'vnncomp2021', 'instances.csv')] : [];
  for (const manifest of [...fromCorpus, ...(options.manifest ?? [])]) {
    const instances = (await readManifest(manifest)).filter(({ onnx }) => dirname(onnx) !== 'test');
    const names = [...new Set(instances.map(({ onnx }) => onnx))];
    for (const onnx of names) {
      const own = instances.filter((instance) => instance.onnx === onnx).slice(0, options.first);
      const folder = dirname(onnx);
      const inFamily = folder !== '.' && names.filter((other) => dirname(other) === folder).length > FAMILY;
      const name = inFamily ? folder : onnx.replace(/\.onnx$/, '');
      if (!groups.some((group) => group.name === name)) groups.push({ name, models: [] });
      groups
        .find((group) => group.name === name)
        .models.push({
          files: [onnx, ...own.map(({ vnnlib }) => vnnlib)].map((path) => resolveFrom(manifest, path)),
          problems: [],
          keys: own.map(({ vnnlib }) => `${onnx} ${vnnlib}`),
        });
    }
  }
  return groups.filter(({ name }) => new RegExp(options.match ?? '').test(name));
}

/** A dense ReLU network with layers of these sizes, and arbitrary weights. */
export async function denseModel(sizes: number[]): Promise<Uint8Array> {
  const layers = sizes.slice(1).map((outputs, index) => ({
    weights: Array.from({ length: outputs }, (_, row) =>
      Array.from({ length: sizes[index] }, (_, column) => Math.sin(row * 7 + column * column) / sizes[index]),
    ),
    bias: new Array(outputs).fill(0),
    ...(index < sizes.length - 2 && { activation: { name: 'relu', a: 0, b: 0 } }),
  }));
  const engine = await createEngine({ threads: 1 });
  return engine.writeOnnx({ layers }).finally(() => engine.dispose());
}

/** A box of `inputs` values around grey, in which the first of two outputs must win. */
export function boxProperty(inputs: number): string {
  const each = (line) =>
    Array.from({ length: inputs }, (_, index) => line(`X_${index}`, 0.4 + index / inputs / 7)).join('');
  const declarations = each((name) => `(declare-const ${name} Real)\n`);
  const bounds = each((name, lower) => `(assert (>= ${name} ${lower}))\n(assert (<= ${name} ${lower + 0.01}))\n`);
  return `${declarations}(declare-const Y_0 Real)\n(declare-const Y_1 Real)\n${bounds}(assert (<= Y_0 Y_1))\n`;
}

/** A table of labelled digits: the gallery's, shifted and dimmed so that no two rows are the same. */
export function digitTable(rows: number): string {
  const { samples } = gallery('mnist-dense');
  return Array.from({ length: rows }, (_, row) => {
    const { label, input } = samples[row % samples.length];
    const variant = Math.floor(row / samples.length);
    const shift = (variant % 3) + 28 * (Math.floor(variant / 3) % 3) - 29;
    const white = 255 - (Math.floor(variant / 9) % 100);
    return [label, ...input.values.map((_, at) => Math.round(white * (input.values[at + shift] ?? 0)))].join();
  }).join('\n');
}
