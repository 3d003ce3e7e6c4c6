/** From a task's setup and a student's dice to a problem. */
import { findById } from '../../../web/gallery/catalogue.ts';
import { InputError } from '../../api/errors.ts';
import type { Input, LocalProblem, Picture } from '../../api/problem.ts';
import type { Setup, Vary } from '../assignment.ts';
import { referenceTo } from '../lab.ts';
import type { Dice } from './dice.ts';
import { checkSizes, resized } from './sizes.ts';

const entryOf = ({ network }: Setup) => ('gallery' in network ? findById(network.gallery) : undefined);

function inputOf(setup: Setup, input: Setup['input']): { input: Input; label?: number } {
  if (!('sample' in input)) return { input };
  const sample = entryOf(setup)?.samples[input.sample];
  if (!sample) throw new InputError(`the network has no sample ${input.sample}; only gallery networks have samples`);
  return sample;
}

export function checkSetup(setup: Setup): void {
  const { network, vary } = setup;
  if (!('layers' in network)) referenceTo(network);
  const size = inputOf(setup, setup.input).input.values.length;
  if (vary?.inputs?.some((input) => inputOf(setup, input).input.values.length !== size)) {
    throw new InputError(`each of vary.inputs must have ${size} values, as the input has`);
  }
  if (vary?.weights && !('layers' in network)) throw new InputError('only a written-out network’s weights can vary');
  if (vary?.biases && !vary.weights) throw new InputError('vary.biases needs vary.weights');
  if (vary?.shift && vary.shift.most > 1000 * (vary.shift.step ?? 1)) {
    throw new InputError('vary.shift may be at most 1,000 steps');
  }
  if (vary?.sizes) checkSizes(setup.region, vary.sizes);
}

export const varies = ({ vary }: Setup) => Boolean(vary?.weights || vary?.inputs || vary?.shift || vary?.sizes);

/** Without names and addresses, which a teacher may correct at any time. */
export function contentOfSetup({ network, classNames: _, featureNames: __, ...rest }: Setup): object {
  return { ...rest, network: 'layers' in network ? network : referenceTo(network).sha256 };
}

/** A written-out network's inputs and outputs go by the numbers that its equations give them. */
function neuronNames({ network }: Setup): Pick<LocalProblem, 'featureNames' | 'classNames'> {
  if (!('layers' in network)) return {};
  const { layers } = network;
  const inputs = layers[0]?.weights[0] ?? [];
  const outputs = layers.at(-1)?.bias ?? [];
  const count = layers.reduce((sum, { bias, activation }) => sum + bias.length * (activation ? 2 : 1), inputs.length);
  return {
    featureNames: inputs.map((_, at) => `x${at + 1}`),
    classNames: outputs.map((_, at) => `x${count - outputs.length + at + 1}`),
  };
}

/** The setup as the teacher wrote it. A gallery network brings its names and normalisation, and a sample its label. */
export function problemOf(setup: Setup, chosen = setup.input): LocalProblem {
  const { network: _, vary: __, ...written } = setup;
  const { input, label } = inputOf(setup, chosen);
  const { property } = setup;
  return {
    ...entryOf(setup)?.problem,
    ...neuronNames(setup),
    ...written,
    version: 1,
    kind: 'local',
    input,
    property: property.kind === 'class' ? { ...property, label: property.label ?? label } : property,
  };
}

/** The picture moves, and its edge is repeated into the gap. */
function slid(values: number[], { width, height, channels, layout }: Picture, right: number, down: number): number[] {
  const across = layout === 'channels-last' ? channels : 1;
  const source = (place: number, step: number, size: number) => Math.min(size - 1, Math.max(0, place - step)) - place;
  return values.map((value, index) => {
    const pixel = Math.floor(index / across);
    const offset =
      source(pixel % width, right, width) + width * source(Math.floor(pixel / width) % height, down, height);
    return values[index + offset * across] ?? value;
  });
}

/** Sums such as 0.1 + 0.2 would otherwise reach students as 0.30000000000000004. */
export const tidy = (value: number) => Number(value.toPrecision(12)) + 0;

function shifted(problem: LocalProblem, { most, step = 1 }: NonNullable<Vary['shift']>, dice: Dice): LocalProblem {
  const { values, picture } = problem.input;
  const draw = (unit: number) => {
    const steps = Math.floor(tidy(most / unit));
    return unit * (dice.below(2 * steps + 1) - steps);
  };
  if (picture) return { ...problem, input: { values: slid(values, picture, draw(1), draw(1)), picture } };
  const offsets = values.map(() => draw(step));
  const moved = (list: number[]) => list.map((value, index) => tidy(value + (offsets[index] ?? 0)));
  const { noise } = problem.region;
  const region =
    noise?.kind === 'box'
      ? { noise: { ...noise, lower: moved(noise.lower), upper: moved(noise.upper) } }
      : problem.region;
  return { ...problem, input: { values: moved(values) }, region };
}

export function drawProblem(setup: Setup, dice: Dice): LocalProblem {
  const { inputs, shift, sizes } = setup.vary ?? {};
  let problem = problemOf(setup, inputs ? dice.pick(inputs) : setup.input);
  if (shift) problem = shifted(problem, shift, dice);
  return sizes ? resized(problem, dice.pick(sizes)) : problem;
}
