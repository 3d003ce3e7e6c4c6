import { least, sum } from 'd3-array';
import type { LocalProblem, Problem, Property } from '../../../wasm/api/problem.ts';
import { formatCount, formatNumber } from '../controls/format.ts';
import { outputName } from '../state/names.ts';

export type Constraint = Extract<Property, { kind: 'linear' }>['constraints'][number];

const digits = 6;

/** A class called 3 must not be taken for the number. */
export function termName(problem: Problem, output: number): string {
  const name = outputName(problem, output);
  return /^\p{L}[\p{L}\p{N}_]*$/u.test(name) ? name : `score(${name})`;
}

/** "y < 5" reads better than "−y > −5". */
export const readsAsBelow = ({ coefficients }: Constraint) => coefficients.every((coefficient) => coefficient <= 0);

const signOf = (constraint: Constraint) => (readsAsBelow(constraint) ? -1 : 1);

const weighted = ({ coefficients }: Constraint, output: number[]) =>
  sum(coefficients, (coefficient, at) => coefficient && coefficient * (output[at] ?? 0));

/** What `describeSum` comes to for these outputs. */
export const sumAt = (constraint: Constraint, output: number[]) => signOf(constraint) * weighted(constraint, output);

/** The constraint that a counterexample's outputs miss by the most, if the property has constraints. */
export function brokenConstraint(problem: Problem, output: number[]): Constraint | undefined {
  if (problem.kind !== 'local' || problem.property.kind !== 'linear') return undefined;
  return least(problem.property.constraints, (constraint) => weighted(constraint, output) + constraint.constant);
}

/** A constraint's left side. */
export function describeSum(problem: Problem, constraint: Constraint): string {
  const sign = signOf(constraint);
  const terms = constraint.coefficients.flatMap((coefficient, output) => {
    const factor = Math.abs(coefficient) === 1 ? '' : `${formatNumber(Math.abs(coefficient), digits)} · `;
    return coefficient === 0 ? [] : [`${sign * coefficient < 0 ? '−' : '+'} ${factor}${termName(problem, output)}`];
  });
  const isAdded = (term: string) => Number(term.startsWith('+'));
  return (
    terms
      .sort((a, b) => isAdded(b) - isAdded(a))
      .join(' ')
      .replace(/^\+ /, '')
      .replace(/^− /, '−') || '0'
  );
}

export function describeConstraint(problem: Problem, constraint: Constraint): string {
  const sign = signOf(constraint);
  const bound = formatNumber(-sign * constraint.constant, digits);
  return `${describeSum(problem, constraint)} ${sign > 0 ? '>' : '<'} ${bound}`;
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

/** The engine writes for terminals. Here a range or a comparison is not broken across lines. */
export const typeset = (line: string) =>
  line
    .replace(/\S+ in [[(].*?[\])]|\S+ [<>]=? \S+/g, (phrase) => phrase.replaceAll(' ', '\u00a0'))
    .replace(/-(?=\d)/g, '−')
    .replaceAll('<=', '≤')
    .replaceAll('>=', '≥');
