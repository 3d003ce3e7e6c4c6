import type { Problem } from '../../../wasm/api/problem.ts';

/** What an output is called: its given name, else its class number or its VNN-LIB variable. */
export function outputName(problem: Problem, output: number): string {
  const isClass = problem.kind === 'local' && problem.property.kind === 'class';
  return problem.classNames?.[output] || (isClass ? String(output) : `Y_${output}`);
}

export function inputName(problem: Problem, input: number): string {
  return problem.featureNames?.[input] || `X_${input}`;
}
