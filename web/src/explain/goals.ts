import { rivalsOf } from '../verdict/words.ts';
import type { Side } from './notation.ts';
import { type Goal, type Neuron, unit, type Walk } from './walk.ts';

export interface NamedGoal {
  label: string;
  goal: Goal;
  /** Whether the property needs this to be positive. */
  required: boolean;
}

export function neuronGoal(walk: Walk, { layer, index, variable }: Neuron, side: Side): NamedGoal {
  const coefficients = unit(walk.layers[layer]?.neurons.length ?? 0, index);
  return { label: `Neuron x${variable}`, goal: { layer, coefficients, constant: 0, side }, required: false };
}

/** The property's own margins, in the order of the report's. For VNN-LIB, the top output's lead over each other. */
export function marginGoals({ model: { info }, problem, predicted, layers }: Walk): NamedGoal[] {
  const property = problem.kind === 'local' ? problem.property : null;
  if (property?.kind === 'linear') {
    if (!layers[info.outputLayer]) return [];
    return property.constraints.map((constraint, index) => ({
      label: `Constraint ${index + 1}`,
      goal: { ...constraint, layer: info.outputLayer, side: 'lower' },
      required: true,
    }));
  }
  const scores = layers[info.scoresLayer]?.neurons ?? [];
  const label = property?.label ?? predicted;
  const name = (index: number) => problem.classNames?.[index] ?? `x${scores[index]?.variable}`;
  return rivalsOf(problem, label, scores.length).map((rival) => ({
    label: `Margin of ${name(label)} over ${name(rival)}`,
    goal: {
      layer: info.scoresLayer,
      coefficients: scores.map(({ index }) => Number(index === label) - Number(index === rival)),
      constant: 0,
      side: 'lower',
    },
    required: property !== null,
  }));
}

/** The margin nearest to failing, which is the one worth explaining first. */
export function weakestMargin({ margins, problem }: Walk): number {
  const known = margins.map((margin) => margin ?? -Infinity);
  return problem.kind === 'local' ? Math.max(0, known.indexOf(Math.min(...known))) : 0;
}
