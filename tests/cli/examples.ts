import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { createEngine } from '../../dist/node.js';
import { polycert, root, scratch } from './polycert.ts';

export const example = (name: string) => readFileSync(join(root, 'docs', 'examples', name));
export const gallery = (name: string) => readFileSync(join(root, 'web', 'gallery', 'models', `${name}.onnx`));

/** A folder with the toy example and these files, and a function that runs a line of arguments in it. */
export function workspace(files = {}) {
  const names = ['toy.onnx', 'toy.vnnlib', 'toy-broken.vnnlib'];
  const space = scratch({ ...Object.fromEntries(names.map((name) => [name, example(name)])), ...files });
  afterAll(space.remove);
  return {
    ...space,
    read: (name: string) => readFileSync(join(space.folder, name), 'utf8'),
    run: (line: string) => polycert(line.split(' '), { cwd: space.folder }),
  };
}

/** The paper's toy network, by hand. */
export function toyOutput([a, b]: number[]): number[] {
  const [c, d] = [Math.max(0, a + b), Math.max(0, a - b)];
  const [e, f] = [Math.max(0, c + d), Math.max(0, c - d)];
  return [e + f + 1, f];
}

/**
 * A property that holds and that no search can prove in minutes: the two outputs are equal copies of one large
 * network, so no relaxation sees that they cancel.
 */
export async function endlessInstance() {
  const [inputs, width] = [40, 120];
  const weight = (row, column) => Math.sin(1 + (row % width) * 12.9 + column * column * 7.3);
  const matrix = (rows, columns, at) =>
    Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => at(row, column)));
  const twin = (row, column) => (row < width === column < width ? weight(row, column % width) / 8 : 0);
  const relu = (weights) => ({ weights, bias: weights.map(() => 0), activation: { name: 'relu', a: 0, b: 0 } });
  const engine = await createEngine({ threads: 1 });
  const onnx = await engine.writeOnnx({
    layers: [
      relu(matrix(2 * width, inputs, weight)),
      relu(matrix(2 * width, 2 * width, twin)),
      { weights: matrix(2, 2 * width, (row, column) => twin(row * width, column)), bias: [0.5, 0] },
    ],
  });
  await engine.dispose();
  const box = Array.from(
    { length: inputs },
    (_, at) => `(declare-const X_${at} Real)(assert (>= X_${at} -1))(assert (<= X_${at} 1))`,
  );
  return {
    'hard.onnx': onnx,
    'hard.vnnlib': `${box.join('\n')}(declare-const Y_0 Real)(declare-const Y_1 Real)(assert (<= Y_0 Y_1))`,
  };
}
