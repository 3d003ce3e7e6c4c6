import { AmbiguousInput, readInputs } from '../../wasm/inputs/index.ts';

export const features = (inputSize, outputSize = 3) => ({
  inputSize,
  outputSize,
  inputs: [{ name: 'x', shape: [1, inputSize] }],
  picture: null,
  layers: [{ type: 'Gemm' }],
});

export function pictures(width, height, channels = 1, { layout = 'channels-first', type = 'Conv', flat = false } = {}) {
  const inputSize = width * height * channels;
  const shape = layout === 'channels-first' ? [1, channels, height, width] : [1, height, width, channels];
  return {
    inputSize,
    outputSize: 10,
    inputs: [{ name: 'x', shape: flat ? [1, inputSize] : shape }],
    picture: { width, height, channels, layout, range: [0, 1] },
    layers: [{ type }],
  };
}

export const file = (content, name = 'data') => ({
  name,
  bytes: typeof content === 'string' ? new TextEncoder().encode(content) : content,
});

export async function read(content, target, options = {}, labels = undefined) {
  const dataset = await readInputs(file(content), target, options, labels && file(labels, 'labels'));
  const examples = Array.from({ length: dataset.count }, (_, row) => dataset.example(row));
  return { ...dataset, rows: examples.map(({ input }) => input.values), labels: examples.map(({ label }) => label) };
}

/** The rows and labels under each choice that the file's question offers. */
export async function answers(content, target) {
  const error = await read(content, target).catch((thrown) => thrown);
  if (!(error instanceof AmbiguousInput)) throw new Error(`expected a question, got ${error.message ?? 'a result'}`);
  return Promise.all(error.choices.map(({ options }) => read(content, target, options)));
}
