/** A written-out network and its property, in TeX. */
import type { Range } from '../../../../wasm/api/problem.ts';
import type { Goal } from '../../../../wasm/course/goals.ts';
import type { Column } from '../../../../wasm/course/kinds/by-hand.ts';
import { Notation, variableTex } from '../../explain/notation.ts';

const largestValue = 50;

/** Fractions where they are simple, and decimals elsewhere. */
export const notation = new Notation([], largestValue);

export const rangeTex = ([lower, upper]: Range) => `\\left[${notation.tex(lower)},\\, ${notation.tex(upper)}\\right]`;

export function goalTex({ coefficients, constant }: Goal, over?: Column): string {
  const terms = coefficients.map((coefficient, at) => ({ coefficient, variable: over?.variables[at] ?? 0 }));
  return notation.expression({ terms, constant });
}

export function definitionTex(columns: Column[], column: number, variable: number): string {
  const [before, own] = [columns[column - 1], columns[column]];
  const neuron = own?.variables.indexOf(variable) ?? 0;
  const { weights, bias } = own?.dense ?? {};
  const value = weights
    ? goalTex({ coefficients: weights[neuron] ?? [], constant: bias?.[neuron] ?? 0 }, before)
    : `\\max(0, ${variableTex(before?.variables[neuron] ?? 0)})`;
  return `${variableTex(variable)} = ${value}`;
}
