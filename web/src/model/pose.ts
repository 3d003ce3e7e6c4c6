import type { Model, ModelInfo } from '../../../wasm/api/engine.ts';
import type { Input, LocalProblem, Picture, Problem, Property } from '../../../wasm/api/problem.ts';
import { opening } from '../../gallery/catalogue.ts';
import { source } from '../input/source.ts';
import { defaultRegion } from '../region/kinds.ts';
import { model, problem } from '../state/workbench.ts';
import { galleryEntry } from './gallery.ts';

export function samePicture(a?: Picture | null, b?: Picture | null): boolean {
  if (!a || !b) return !a && !b;
  const sameOrder = a.channels === 1 || a.layout === b.layout;
  return a.width === b.width && a.height === b.height && a.channels === b.channels && sameOrder;
}

function placeholderInput({ picture, inputSize }: ModelInfo): Input {
  if (!picture) return { values: new Array(inputSize).fill(0) };
  const digit = opening.problem.input;
  return { picture, values: samePicture(picture, digit.picture) ? digit.values : new Array(inputSize).fill(0.5) };
}

/** A lone output has no rival class, so it is asked to stay on its side of the threshold. */
async function defaultProperty(
  network: Model,
  { input, normalisation }: Pick<LocalProblem, 'input' | 'normalisation'>,
): Promise<Property> {
  const { outputSize, layers, outputLayer } = network.info;
  if (outputSize > 1) return { kind: 'class' };
  const threshold = layers[outputLayer]?.type === 'Sigmoid' ? 0.5 : 0;
  const [output = 0] = await network.evaluate(input.values, normalisation, input.picture);
  const side = output >= threshold ? 1 : -1;
  return { kind: 'linear', constraints: [{ coefficients: [side], constant: 0 - side * threshold }] };
}

export async function freshProblem(network: Model, input = placeholderInput(network.info)): Promise<LocalProblem> {
  const property = await defaultProperty(network, { input });
  return { version: 1, kind: 'local', input, region: defaultRegion(input), property };
}

/**
 * The question to ask of a model that the user has just opened. One shaped like their last, such as a new
 * export of it, is asked the same. The gallery's names and normalisation are never passed on.
 */
export async function poseFor(network: Model): Promise<{ problem: Problem; isPlaceholder: boolean }> {
  const { info } = network;
  const [before, asked] = [model.peek()?.info, problem.peek()];
  const sameInput = before?.inputSize === info.inputSize && samePicture(before.picture, info.picture);
  if (!asked || !sameInput) return { problem: await freshProblem(network), isPlaceholder: true };
  const isOwn = !galleryEntry.peek() || asked.kind === 'vnnlib';
  if (isOwn && before.outputSize === info.outputSize) return { problem: asked, isPlaceholder: false };
  if (asked.kind === 'vnnlib') return { problem: await freshProblem(network), isPlaceholder: true };
  const posed = { ...(await freshProblem(network, asked.input)), region: asked.region };
  // A row's label is the data file's, not the gallery's.
  if (source.peek() && asked.property.kind === 'class' && before.outputSize === info.outputSize) {
    posed.property = { kind: 'class', label: asked.property.label };
  }
  return { problem: posed, isPlaceholder: false };
}
