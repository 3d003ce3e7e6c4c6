/** Change a few weights so that the property holds, and the examples keep their classes. */
import type { DenseNetwork, Model } from '../../api/engine.ts';
import { InputError } from '../../api/errors.ts';
import { denseNetworkSchema } from '../../api/schema.ts';
import { mostBudget, type TaskOf } from '../assignment.ts';
import { leader, outputAt } from '../goals.ts';
import { roundingGap, shortly } from '../numbers.ts';
import { findByProbing } from '../variants/probes.ts';
import { problemOf, tidy, varies } from '../variants/setup.ts';
import { writtenOut } from './by-hand.ts';
import { faultAtInput, type Kind, noMarks, type Posed } from './kind.ts';

type Broken = Posed<TaskOf<'repair'>>;

const nudges = [1, -1, 0.5, -0.5, 2, -2];
const largestWeight = 1e6;
const mostParameters = 200;

const parametersOf = ({ layers }: DenseNetwork) => layers.flatMap(({ weights, bias }) => [...weights.flat(), ...bias]);
const shapeOf = ({ layers }: DenseNetwork) =>
  JSON.stringify(
    layers.map(({ weights, bias, activation }) => [weights.map((row) => row.length), bias.length, activation]),
  );

export function countChanges(given: DenseNetwork, repaired: DenseNetwork): number {
  const before = parametersOf(given);
  return parametersOf(repaired).filter((value, at) => Math.fround(value) !== Math.fround(before[at] ?? 0)).length;
}

/** The class of each example; null for a tie. */
export async function classesOf({ task, problem }: Broken, model: Model): Promise<(number | null)[]> {
  const outputs = await outputAt(model, problem, task.examples.flat());
  const { outputSize } = model.info;
  return task.examples.map((_, at) => {
    const { label, lead } = leader(outputs.slice(at * outputSize, (at + 1) * outputSize));
    return lead > roundingGap ? label : null;
  });
}

/** From the last layer back, where a change is likeliest to do only what is wanted. */
function* singleChanges({ layers }: DenseNetwork): Generator<DenseNetwork> {
  for (const [at, layer] of [...layers.entries()].reverse()) {
    const changed = (change: Partial<typeof layer>) => ({ layers: layers.with(at, { ...layer, ...change }) });
    for (const nudge of nudges) {
      const nudged = (list: number[], index: number) => list.with(index, tidy((list[index] ?? 0) + nudge));
      for (const [neuron, row] of layer.weights.entries()) {
        yield changed({ bias: nudged(layer.bias, neuron) });
        for (const source of row.keys()) yield changed({ weights: layer.weights.with(neuron, nudged(row, source)) });
      }
    }
  }
}

/** On so small a network the search always ends, so its verdict is a fact about the network. */
async function findRepair(posed: Broken): Promise<DenseNetwork | undefined> {
  const { network, problem, lab } = posed;
  const wanted = (await classesOf(posed, posed.model)).join();
  for (const candidate of singleChanges(writtenOut(network))) {
    const works = await lab.using(candidate, async (model) => {
      if ((await classesOf(posed, model)).join() !== wanted) return false;
      return (await model.verify(problem, { arithmetic: 'exact', budget: mostBudget })).verdict === 'certified';
    });
    if (works) return candidate;
  }
  return undefined;
}

export const repair: Kind<TaskOf<'repair'>, DenseNetwork> = {
  answer: denseNetworkSchema,
  content: ({ examples }) => examples,

  check({ setup, examples, key }) {
    if (parametersOf(writtenOut(setup.network)).length > mostParameters) {
      throw new InputError(`a network to repair may have at most ${mostParameters} weights and biases`);
    }
    const size = problemOf(setup).input.values.length;
    if (examples.some(({ length }) => length !== size)) throw new InputError(`each example must have ${size} values`);
    if (key && varies(setup)) throw new InputError('one key cannot repair a task that varies');
  },

  async fault(posed) {
    const { model, problem, task } = posed;
    const classes = await classesOf(posed, model);
    if (classes.includes(null)) return 'two classes tie at an example';
    if (new Set(classes).size < 2) return 'the examples all have one class, so a constant network would do';
    const atInput = await faultAtInput(posed);
    if (atInput) return atInput;
    if (!(await findByProbing(model, problem))) return 'there is no plain counterexample to repair';
    return task.key || (await findRepair(posed)) ? undefined : 'no simple change of one number repairs it';
  },

  async solve(posed) {
    const repaired = posed.task.key ?? (await findRepair(posed));
    if (!repaired)
      throw new InputError('no simple change of one number repairs it; give a repaired network as its key');
    return repaired;
  },

  async mark(posed, repaired) {
    const { task, problem, lab } = posed;
    const given = writtenOut(posed.network);
    if (shapeOf(repaired) !== shapeOf(given)) return noMarks('The network must keep its layers and activations.');
    if (parametersOf(repaired).some((value) => Math.abs(value) > largestWeight))
      return noMarks('A weight is too large.');
    const wanted = await classesOf(posed, posed.model);
    return lab.using(repaired, async (model) => {
      const lost = (await classesOf(posed, model)).findIndex((label, at) => label !== wanted[at]);
      const { verdict, counterexample } = await model.verify(problem, { arithmetic: 'exact', budget: task.budget });
      if (counterexample)
        return noMarks(`The property still fails, at (${counterexample.input.map(shortly).join(', ')}).`);
      if (verdict !== 'certified') return noMarks('The property could not be proved. Leave it a little more room.');
      if (lost >= 0) return noMarks(`The property holds, but example ${lost + 1} has lost its class.`);
      const changes = countChanges(given, repaired);
      if (changes <= task.changes)
        return { share: 1, message: 'The property holds, and every example keeps its class.' };
      return {
        share: 0.5,
        message: `It is repaired, but ${changes} numbers changed, and the limit is ${task.changes}.`,
      };
    });
  },
};
