import { readFileSync } from 'node:fs';
import type { DenseNetwork, LocalProblem, VnnlibProblem } from '../../wasm/api/index.ts';

const relu = { name: 'relu', a: 0, b: 0 };

/** The DeepPoly paper's worked example. */
export const toyOnnx = new Uint8Array(readFileSync(new URL('../../web/gallery/models/toy.onnx', import.meta.url)));

export function around(values: number[], eps: number, more: Partial<LocalProblem> = {}): LocalProblem {
  const region = { noise: { kind: 'linf', eps } } as const;
  return { version: 1, kind: 'local', input: { values }, region, property: { kind: 'class' }, ...more };
}

export const toyProblem = around([0, 0], 1);

export const toyVnnlib: VnnlibProblem = {
  version: 1,
  kind: 'vnnlib',
  text: `(declare-const X_0 Real) (declare-const X_1 Real) (declare-const Y_0 Real) (declare-const Y_1 Real)
(assert (>= X_0 -1)) (assert (<= X_0 1)) (assert (>= X_1 -1)) (assert (<= X_1 1))
(assert (<= Y_0 Y_1))`,
};

export function identity(size: number): DenseNetwork {
  const weights = Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => Number(i === j)));
  return { layers: [{ weights, bias: Array(size).fill(0) }] };
}

const INPUTS = 30;
const WIDTH = 60;

/**
 * Two copies of a random network, the first 0.5 above the second. That always holds, but on a wide region no
 * relaxation sees it, so a search never ends.
 */
export function twins(): DenseNetwork {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return Math.fround((state / 2147483647 - 0.5) / 2);
  };
  const matrix = (rows: number, columns: number) =>
    Array.from({ length: rows }, () => Array.from({ length: columns }, random));
  const zeros = (count: number) => Array(count).fill(0);
  const twice = (rows: number[][]) => [
    ...rows.map((row) => [...row, ...zeros(WIDTH)]),
    ...rows.map((row) => [...zeros(WIDTH), ...row]),
  ];
  const first = matrix(WIDTH, INPUTS);
  const hidden = [[...first, ...first], twice(matrix(WIDTH, WIDTH)), twice(matrix(WIDTH, WIDTH))];
  return {
    layers: [
      ...hidden.map((weights) => ({ weights, bias: zeros(2 * WIDTH), activation: relu })),
      { weights: twice(matrix(1, WIDTH)), bias: [0.5, 0] },
    ],
  };
}

export const twinsProblem = (eps: number) => around(Array(INPUTS).fill(0.25), eps);
export const endless = twinsProblem(2);
