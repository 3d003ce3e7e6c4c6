/** Real claims, made afresh by the built engine. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createEngine } from '../../dist/node.js';
import { certificationOf } from '../../wasm/links/certification.ts';
import { writeProofLink } from '../../wasm/links/proof-link.ts';
import { findById, opening, toy } from '../../web/gallery/catalogue.ts';

export const galleryPath = (id: string) => join(import.meta.dirname, '../../web/gallery/models', `${id}.onnx`);

export const toyText = `(declare-const X_0 Real) (declare-const X_1 Real) (declare-const Y_0 Real) (declare-const Y_1 Real)
(assert (>= X_0 -1)) (assert (<= X_0 1)) (assert (>= X_1 -1)) (assert (<= X_1 1)) (assert (<= Y_0 Y_1))`;

export const digitIn = (region) => ({ ...opening.problem, region });
const within = (eps: number) => ({ noise: { kind: 'linf', eps } });
const mask = Array.from({ length: 784 }, (_, index) => (index % 28 < 14 ? 255 : index % 200));

export interface Request {
  id?: string;
  /** In place of a gallery model. */
  onnx?: Uint8Array;
  problem?: object;
  options?: object;
  radius?: boolean;
}

const requests: Record<string, Request> = {
  ...Object.fromEntries(
    ['interval', 'zonotope', 'deeppoly', 'optimized', 'complete'].map((method) => [
      method,
      { problem: digitIn(within(0.025)), options: { method } },
    ]),
  ),
  exact: { options: { arithmetic: 'exact' } },
  falsified: { problem: digitIn(within(0.1)), options: { seed: 3 } },
  mask: { problem: digitIn({ noise: { kind: 'linf', eps: 0.02, mask } }) },
  l2: { problem: digitIn({ noise: { kind: 'l2', eps: 0.2 } }) },
  l1: { problem: digitIn({ noise: { kind: 'l1', eps: 1 } }) },
  l0: { problem: digitIn({ noise: { kind: 'l0', pixels: 1 } }) },
  patch: { problem: digitIn({ noise: { kind: 'patch', width: 2, height: 2, at: { x: 3, y: 4 } } }) },
  'patch anywhere': { problem: digitIn({ noise: { kind: 'patch', width: 2, height: 1 } }) },
  lighting: { problem: digitIn({ lighting: { brightness: [-0.05, 0.05], contrast: [0.9, 1.1] } }) },
  rotation: { problem: digitIn({ ...within(0.001), geometry: { rotate: [-12, 12] } }) },
  'rotation by boxes': { problem: digitIn({ geometry: { rotate: [-2, 2], bounds: 'boxes' } }) },
  'other geometry': {
    problem: digitIn({
      geometry: { translateX: [-0.2, 0.2], translateY: [0, 0.1], scale: [0.99, 1], shear: [0, 0.01] },
    }),
  },
  box: { id: 'toy' },
  'linear property': {
    id: 'toy',
    problem: { ...toy.problem, property: { kind: 'linear', constraints: [{ coefficients: [1, -1], constant: -0.5 }] } },
  },
  'VNN-LIB': { id: 'toy', problem: { version: 1, kind: 'vnnlib', text: toyText } },
  radius: { options: { method: 'deeppoly' }, radius: true },
  convolution: { id: 'mnist-conv' },
  sigmoid: { id: 'mnist-sigmoid' },
  tanh: { id: 'mnist-tanh' },
  'max pool': { id: 'mnist-max-pool' },
  'input splitting': { id: 'pinwheel' },
  'neuron splitting': { problem: digitIn(within(0.05)) },
  'stopped by its budget': { id: 'mnist-conv-adversarial', problem: digitIn(within(0.12)) },
};

export async function certify(engine, { id = opening.id, onnx, problem, options, radius }: Request = {}) {
  const model = await engine.load(onnx ?? readFileSync(galleryPath(id)));
  const asked = problem ?? findById(id).problem;
  const run = await (radius ? model.startRadius(asked, options) : model.start(asked, options));
  const report = await run.advance({ budget: options?.budget ?? 1500 });
  await run.dispose();
  await model.dispose();
  const reference = { sha256: model.info.sha256, name: `${onnx ? 'own' : id}.onnx` };
  return certificationOf({ model: reference, problem: asked, seed: options?.seed, report, engine: engine.version });
}

export async function withEngine<T>(threads: number, use: (engine) => Promise<T>): Promise<T> {
  const engine = await createEngine({ threads });
  try {
    return await use(engine);
  } finally {
    await engine.dispose();
  }
}

/** A link's "#" and what follows it. */
export const fragmentOf = (certification) => writeProofLink(certification, '');

/** A claim for every method and kind of region, by name. */
export function allClaims(threads: number) {
  return withEngine(threads, async (engine) => {
    const claims = {};
    for (const [name, request] of Object.entries(requests)) claims[name] = await certify(engine, request);
    return claims;
  });
}

/** Runs in a browser: opens the link, and gives the digest if it was reproduced bit for bit, or else what went wrong. */
export const openInPage = `async (fragment) => {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 10));
  if (location.hash !== fragment) {
    await new Promise((resolve) => {
      addEventListener('hashchange', resolve, { once: true });
      location.hash = fragment;
    });
  }
  for (;;) {
    await pause();
    const card = document.querySelector('.claim:is(.reproduced, .improved, .not-finished, .not-reproduced), .visit-card');
    if (card) return card.querySelector('code[title]')?.title ?? card.textContent;
  }
}`;

/** A network that is in no gallery: tiny for a small `width`, and too large for a link by default from about 200. */
export function ownNetwork(engine, width: number) {
  const wave = (k: number) => Math.fround(Math.sin(k * 12.9898));
  const hidden = Array.from({ length: width }, (_, k) => [wave(2 * k), wave(2 * k + 1)]);
  return engine.writeOnnx({
    layers: [
      { weights: hidden, bias: hidden.map((_, k) => wave(k + 0.5)), activation: { name: 'relu', a: 0, b: 0 } },
      { weights: [0, 1].map((row) => hidden.map((_, k) => wave(k + row / 3) / width)), bias: [5, 0] },
    ],
  });
}

export const withClaim = (certification, claim, options = {}) => ({
  ...certification,
  options: { ...certification.options, ...options },
  claim: { ...certification.claim, ...claim },
});
