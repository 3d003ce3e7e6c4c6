import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Model } from '../../wasm/api/engine.ts';
import { createEngine } from '../../wasm/api/node.ts';
import { catalogue, findById } from '../../web/gallery/catalogue.ts';
import { digits } from '../../web/gallery/samples.ts';

const engine = await createEngine({ threads: 1 });
afterAll(() => engine.dispose());

const load = ({ file }) => engine.load(readFileSync(new URL(`../../web/gallery/models/${file}`, import.meta.url)));

describe.each(catalogue)('$id', (entry) => {
  const { problem, breaking, samples } = entry;
  let model: Model;
  beforeAll(async () => {
    model = await load(entry);
  });

  test('gives every sample its label, and has a name for every class', async () => {
    expect(problem.classNames).toHaveLength(model.info.outputSize);
    for (const { input, label } of samples) {
      const scores = [...(await model.evaluate(input.values, problem.normalisation))];
      expect(scores.indexOf(Math.max(...scores))).toBe(label);
    }
  });

  test('opens certified', async () => {
    expect((await model.verify(problem)).verdict).toBe('certified');
  });

  if (!breaking) return;
  test('is falsified in the larger region', async () => {
    expect((await model.verify({ ...problem, region: breaking })).verdict).toBe('falsified');
  });
});

test('the rotation network opens on the paper’s headline query', () => {
  expect(findById('mnist-rotation').problem.region).toEqual({
    noise: { kind: 'linf', eps: 0.001 },
    geometry: { rotate: [-45, 65] },
  });
});

test.each(['mnist-dense', 'mnist-conv'])('robust training lets %s be certified where it was falsified', async (id) => {
  const { problem, breaking } = findById(id);
  const verdict = async (training, method) =>
    (await (await load(findById(`${id}-${training}`))).verify({ ...problem, region: breaking }, { method })).verdict;
  expect(await verdict('adversarial', 'deeppoly')).toBe('certified');
  expect(await verdict('adversarial', 'interval')).toBe('unknown');
  expect(await verdict('interval', 'interval')).toBe('certified');
});

test.each(digits)('the sample $label has its centre of mass where MNIST’s digits do', ({ input: { values } }) => {
  const mean = (place) => values.reduce((sum, ink, i) => sum + ink * place(i), 0) / values.reduce((a, b) => a + b);
  expect(Math.abs(mean((i) => i % 28) - 14)).toBeLessThan(0.51);
  expect(Math.abs(mean((i) => Math.floor(i / 28)) - 14)).toBeLessThan(0.51);
});
