/** Draws the pictures of docs/regions.md with the built command's engine: `npx tsx scripts/draw-regions.ts`. */

import { readFileSync, writeFileSync } from 'node:fs';
import { encode } from 'fast-png';
import type { Region } from '../wasm/api/problem.ts';
import { readInputs } from '../wasm/inputs/index.ts';

const SIDE = 28;
const ZOOM = 3;
const GAP = 2;
const MEMBERS = 4;
const DIGIT = 3;

const brush = Array.from({ length: SIDE * SIDE }, (_, pixel) =>
  Math.hypot((pixel % SIDE) - 16, Math.floor(pixel / SIDE) - 9) < 7 ? 255 : 0,
);

const regions: Record<string, Region> = {
  linf: { noise: { kind: 'linf', eps: 0.25 } },
  mask: { noise: { kind: 'linf', eps: 0.6, mask: brush } },
  l2: { noise: { kind: 'l2', eps: 4 } },
  l1: { noise: { kind: 'l1', eps: 12 } },
  pixels: { noise: { kind: 'l0', pixels: 12 } },
  patch: { noise: { kind: 'patch', width: 9, height: 7, at: { x: 4, y: 10 } } },
  box: { noise: { kind: 'box', lower: brush.map((weight) => weight / 400), upper: brush.map((w) => 0.3 + w / 400) } },
  lighting: { lighting: { brightness: [-0.2, 0.4], contrast: [0.4, 1.2] } },
  rotate: { geometry: { rotate: [-45, 65] } },
  translate: { geometry: { translateX: [-4, 4], translateY: [-3, 3] } },
  scale: { geometry: { scale: [0.6, 1.3] } },
  shear: { geometry: { shear: [-0.6, 0.6] } },
};

/** The pictures side by side, as a grey PNG. */
function strip(pictures: ArrayLike<number>[]): Uint8Array {
  const width = (pictures.length * (SIDE + GAP) - GAP) * ZOOM;
  const height = SIDE * ZOOM;
  const data = Uint8Array.from({ length: width * height }, (_, at) => {
    const column = Math.floor((at % width) / ZOOM);
    const x = column % (SIDE + GAP);
    const y = Math.floor(at / width / ZOOM);
    const value = x < SIDE ? pictures[Math.floor(column / (SIDE + GAP))]?.[y * SIDE + x] : undefined;
    return Math.round(255 * (value ?? 1));
  });
  return encode({ width, height, data, channels: 1 });
}

const inRepository = (path: string) => new URL(`../${path}`, import.meta.url);
const { createEngine }: typeof import('../wasm/api/node.ts') = await import(inRepository('dist/node.js').href);
const engine = await createEngine({ threads: 1 });
const model = await engine.load(readFileSync(inRepository('web/gallery/models/mnist-dense.onnx')));
const digits = { name: 'digits.csv', bytes: readFileSync(inRepository('docs/examples/digits.csv')) };
const { input } = (await readInputs(digits, model.info)).example(DIGIT);
for (const [name, region] of Object.entries(regions)) {
  const problem = { version: 1, kind: 'local', input, region, property: { kind: 'class' } } as const;
  const { lower, upper, samples } = await model.preview(problem, MEMBERS);
  writeFileSync(inRepository(`docs/pictures/region-${name}.png`), strip([lower, upper, ...samples]));
}
await engine.dispose();
