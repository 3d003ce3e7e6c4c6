/** A property as the linear expressions that must stay positive. */
import type { Model } from '../api/engine.ts';
import type { LocalProblem } from '../api/problem.ts';

export interface Goal {
  coefficients: number[];
  constant: number;
}

/** A class property must name its label, as every variant's does. */
export function goalsOf({ property }: LocalProblem, outputs: number): Goal[] {
  if (property.kind === 'linear') return property.constraints;
  const classes = [...Array(outputs).keys()];
  return (property.rivals ?? classes.filter((other) => other !== property.label)).map((rival) => ({
    coefficients: classes.map((output) => Number(output === property.label) - Number(output === rival)),
    constant: 0,
  }));
}

export const goalAt = ({ coefficients, constant }: Goal, output: ArrayLike<number>) =>
  coefficients.reduce((sum, coefficient, index) => sum + coefficient * (output[index] ?? 0), constant);

/** Positive where the property holds. */
export const marginAt = (problem: LocalProblem, output: ArrayLike<number>) =>
  Math.min(...goalsOf(problem, output.length).map((goal) => goalAt(goal, output)));

export async function outputAt(model: Model, problem: LocalProblem, values = problem.input.values): Promise<number[]> {
  return [...(await model.evaluate(values, problem.normalisation, problem.input.picture))];
}

/** The top class, and how far ahead of the next it is. */
export function leader(output: number[]): { label: number; lead: number } {
  const [best = 0, second = Number.NEGATIVE_INFINITY] = output.toSorted((a, b) => b - a);
  return { label: output.indexOf(best), lead: best - second };
}

export const className = ({ classNames }: LocalProblem, label: number) =>
  classNames?.[label] ? `“${classNames[label]}”` : `class ${label}`;
