/** Change a few weights so that the property holds, and the examples keep their classes. */
import type { DenseNetwork, Model } from '../../api/engine.ts';
import { InputError } from '../../api/errors.ts';
import { denseNetworkSchema } from '../../api/schema.ts';
import type { TaskOf } from '../assignment.ts';
import { leader, marginAt, outputAt } from '../goals.ts';
import { roundingGap, shortly } from '../numbers.ts';
import { findByProbing } from '../variants/probes.ts';
import { problemOf, tidy, varies } from '../variants/setup.ts';
import { writtenOut } from './by-hand.ts';
import { faultAtInput, type Kind, noMarks, type Posed } from './kind.ts';

type Broken = Posed<TaskOf<'repair'>>;

const nudges = [1, -1, 0.5, -0.5, 2, -2];
const largestWeight = 1e6;
const mostParameters = 200;
/** Hundreds of times what a proof takes on such a network. */
const ampleBudget = 20_000;
/** Loading a network takes far longer than evaluating so small a one. */
const candidatesAtOnce = 12;

const parametersOf = ({ layers }: DenseNetwork) => layers.flatMap(({ weights, bias }) => [...weights.flat(), ...bias]);
const shapeOf = ({ layers }: DenseNetwork) =>
  JSON.stringify(
    layers.map(({ weights, bias, activation }) => [weights.map((row) => row.length), bias.length, activation]),
  );

export function countChanges(given: DenseNetwork, repaired: DenseNetwork): number {
  const before = parametersOf(given);
  return parametersOf(repaired).filter((value, at) => Math.fround(value) !== Math.fround(before[at] ?? 0)).length;
}

async function outputsAt({ problem }: Broken, model: Model, inputs: number[][]): Promise<number[][]> {
  const outputs = await outputAt(model, problem, inputs.flat());
  return inputs.map(() => outputs.splice(0, model.info.outputSize));
}

function classOf(output: number[]): number | null {
  const { label, lead } = leader(output);
  return lead > roundingGap ? label : null;
}

/** The class of each example; null for a tie. */
export async function classesOf(posed: Broken, model: Model): Promise<(number | null)[]> {
  return (await outputsAt(posed, model, posed.task.examples)).map(classOf);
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

/** One network that gives the outputs of each of these in turn. They have one shape. */
function sideBySide(networks: DenseNetwork[]): DenseNetwork {
  const layers = (networks[0]?.layers ?? []).map((first, at) => {
    const parts = networks.map((network) => network.layers[at] ?? first);
    const spaced = (row: number[], own: number) => parts.flatMap((_, part) => (part === own ? row : row.map(() => 0)));
    return {
      ...first,
      weights: parts.flatMap(({ weights }, own) => (at === 0 ? weights : weights.map((row) => spaced(row, own)))),
      bias: parts.flatMap(({ bias }) => bias),
    };
  });
  return { layers };
}

/** On so small a network the search always ends, so its verdict is a fact about the network. */
async function findRepair(posed: Broken): Promise<DenseNetwork | undefined> {
  const { network, problem, lab, task } = posed;
  const { outputSize } = posed.model.info;
  const wanted = (await classesOf(posed, posed.model)).join();
  const waiting = [...singleChanges(writtenOut(network))];
  // Most candidates fail where an earlier one did, which is far quicker to see than to search for.
  const witnesses: number[][] = [];
  const firstRepair = async (candidates: DenseNetwork[], together: Model) => {
    let all: number[][] = [];
    for (const [at, candidate] of candidates.entries()) {
      const inputs = [...task.examples, ...witnesses];
      if (all.length < inputs.length) all = await outputsAt(posed, together, inputs);
      const outputs = all.map((output) => output.slice(at * outputSize, (at + 1) * outputSize));
      if (outputs.splice(0, task.examples.length).map(classOf).join() !== wanted) continue;
      if (outputs.some((output) => marginAt(problem, output) < -roundingGap)) continue;
      const { verdict, counterexample } = await lab.using(candidate, (model) =>
        model.verify(problem, { arithmetic: 'exact', budget: ampleBudget }),
      );
      if (verdict === 'certified') return candidate;
      if (counterexample) witnesses.push(counterexample.input);
    }
    return undefined;
  };
  while (waiting.length > 0) {
    const candidates = waiting.splice(0, candidatesAtOnce);
    const repaired = await lab.using(sideBySide(candidates), (together) => firstRepair(candidates, together));
    if (repaired) return repaired;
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
