import type { LocalProblem, Problem, Property } from '../../../wasm/api/problem.ts';
import { formatCount, formatNumber } from '../controls/format.ts';
import { outputName } from '../state/names.ts';

export type Constraint = Extract<Property, { kind: 'linear' }>['constraints'][number];

const digits = 6;

/** A class called 3 must not be taken for the number. */
function termName(problem: Problem, output: number): string {
  const name = outputName(problem, output);
  return /^\p{L}[\p{L}\p{N}_]*$/u.test(name) ? name : `score(${name})`;
}

/** "y < 5" reads better than "−y > −5". */
export const readsAsBelow = ({ coefficients }: Constraint) => coefficients.every((coefficient) => coefficient <= 0);

export function describeConstraint(problem: Problem, constraint: Constraint): string {
  const { coefficients, constant } = constraint;
  const sign = readsAsBelow(constraint) ? -1 : 1;
  const terms = coefficients.flatMap((coefficient, output) => {
    const factor = Math.abs(coefficient) === 1 ? '' : `${formatNumber(Math.abs(coefficient), digits)} · `;
    return coefficient === 0 ? [] : [`${sign * coefficient < 0 ? '−' : '+'} ${factor}${termName(problem, output)}`];
  });
  const sum = terms.join(' ').replace(/^\+ /, '').replace(/^− /, '−') || '0';
  return `${sum} ${sign > 0 ? '>' : '<'} ${formatNumber(-sign * constant, digits)}`;
}

export function quoteOutputs(problem: Problem, outputs: number[]): string {
  return new Intl.ListFormat('en-GB').format(outputs.map((output) => `“${outputName(problem, output)}”`));
}

/** What is claimed, as a clause. `predicted` stands in for a label that the problem leaves open. */
export function describeProperty(problem: LocalProblem, predicted?: number): string {
  const { property } = problem;
  if (property.kind === 'linear') {
    const { constraints } = property;
    if (constraints.length > 2) return `the outputs meet all ${formatCount(constraints.length, 'constraint')}`;
    return `the outputs keep ${constraints.map((constraint) => describeConstraint(problem, constraint)).join(' and ')}`;
  }
  const label = property.label ?? predicted;
  const name = label === undefined ? 'its answer' : quoteOutputs(problem, [label]);
  if (!property.rivals) return `the network ${label === undefined ? 'keeps' : 'says'} ${name}`;
  return `the network scores ${name} above ${quoteOutputs(problem, property.rivals)}`;
}
