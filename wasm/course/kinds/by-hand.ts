/** What the tasks that are worked on paper share: a chain of ReLU layers, numbered x1, x2, … as in the paper. */
import type { DenseNetwork } from '../../api/engine.ts';
import { InputError } from '../../api/errors.ts';
import type { ExplanationStep, LayerBounds } from '../../api/report.ts';
import type { Network, Setup, Task } from '../assignment.ts';
import { type Goal, goalsOf } from '../goals.ts';
import { problemOf } from '../variants/setup.ts';
import type { Posed } from './kind.ts';

const mostNeurons = 40;

export const byHand = { method: 'deeppoly', arithmetic: 'exact' } as const;

/** A layer as the engine numbers them. */
export interface Column {
  kind: 'input' | 'affine' | 'relu';
  variables: number[];
  /** For an affine layer. */
  dense?: DenseNetwork['layers'][number];
}

export function writtenOut(network: Network): DenseNetwork {
  if ('layers' in network) return network;
  throw new InputError('this kind of task needs a small dense network, written out as {layers}');
}

export function columnsOf(network: Network): Column[] {
  const { layers } = writtenOut(network);
  let count = 0;
  const numbered = (items: unknown[] = []) => items.map(() => ++count);
  const columns: Column[] = [{ kind: 'input', variables: numbered(layers[0]?.weights[0]) }];
  for (const dense of layers) {
    columns.push({ kind: 'affine', variables: numbered(dense.bias), dense });
    if (dense.activation) columns.push({ kind: 'relu', variables: numbered(dense.bias) });
  }
  return columns;
}

export function checkByHand(setup: Setup, needsOneGoal: boolean): void {
  const { layers } = writtenOut(setup.network);
  if (layers.some(({ activation }, at) => activation?.name !== (at < layers.length - 1 ? 'relu' : undefined))) {
    throw new InputError('to be worked by hand, a network needs a ReLU after every layer but the last');
  }
  if (columnsOf(setup.network).flatMap(({ variables }) => variables).length > mostNeurons) {
    throw new InputError(`to be worked by hand, a network may have at most ${mostNeurons} neurons`);
  }
  const problem = problemOf(setup);
  const { noise, lighting, geometry } = problem.region;
  if (!['linf', 'box'].includes(noise?.kind ?? '') || lighting || geometry || problem.normalisation) {
    throw new InputError('to be worked by hand, the region must be a box or an ε, with no normalisation');
  }
  const { property } = problem;
  const labelled = { ...problem, property: property.kind === 'class' ? { ...property, label: 0 } : property };
  if (needsOneGoal && goalsOf(labelled, layers.at(-1)?.bias.length ?? 0).length !== 1) {
    throw new InputError('the property must be one inequality: one rival class, or one linear constraint');
  }
}

export const goalOf = ({ network, problem }: Pick<Posed<Task>, 'network' | 'problem'>): Goal =>
  goalsOf(problem, columnsOf(network).at(-1)?.variables.length ?? 0)[0] ?? { coefficients: [], constant: 0 };

/** The goal over each column in turn, from the last to the inputs, out of the engine's back-substitution of it. */
export function goalsAlong(posed: Posed<Task>, steps: ExplanationStep[]): Goal[] {
  const columns = columnsOf(posed.network);
  return columns.toReversed().map(({ variables }, back) => {
    // Once every term has cancelled, the engine takes no more steps.
    const { terms = [], constant = 0 } = steps[back] ?? steps.at(-1) ?? {};
    const own = terms.filter(({ layer }) => layer === columns.length - 1 - back);
    return {
      coefficients: variables.map((_, at) => own.find(({ neuron }) => neuron === at)?.coefficient ?? 0),
      constant: constant + goalOf(posed).constant,
    };
  });
}

/** The engine's bounds and lines, one per column. */
export async function passOf({ model, problem }: Posed<Task>, method: 'interval' | 'deeppoly'): Promise<LayerBounds[]> {
  const { detail, bounds } = await model.verify(problem, { ...byHand, method, detail: true });
  if (!detail || !bounds) throw new InputError('the bounds overflow on this region');
  return detail.layers;
}
