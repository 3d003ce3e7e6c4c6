import { parseQuantity } from '../inputs/numbers.ts';

/** A fraction, or a decimal with a point or a comma; else NaN. "1,000" could be either of two numbers. */
export function readTyped(text: string): number {
  return /[1-9]\d*,\d{3}$/.test(text.trim()) ? Number.NaN : parseQuantity(text.replace(',', '.'));
}

export const shortly = (value: number) => String(Number(value.toPrecision(4)));

const largestDenominator = 12;
const largestFriendly = 40;
/**
 * Far above the engine's rounding, and far below the gap between a friendly fraction and any other number that a
 * network of friendly weights gives. So whether a number is friendly does not depend on its last bits.
 */
export const roundingGap = 3e-5;

function denominatorOf(value: number): number | undefined {
  for (let denominator = 1; denominator <= largestDenominator; denominator++) {
    if (Math.abs(value - Math.round(value * denominator) / denominator) < roundingGap) return denominator;
  }
  return undefined;
}

/** Whether a person could be asked to work with it. Sevenths and elevenths are not. */
export const isFriendly = (value: number) =>
  Math.abs(value) < largestFriendly + roundingGap && ![undefined, 7, 11].includes(denominatorOf(value));

/** The simple fraction that an engine's number stands for, if there is one; else the number. */
export function snapped(value: number): number {
  const denominator = denominatorOf(value);
  return denominator ? Math.round(value * denominator) / denominator + 0 : value;
}

/** As a student would type it. */
export function asTyped(value: number): string {
  const denominator = denominatorOf(value);
  if (!denominator) return String(Number(value.toFixed(6)));
  return `${Math.round(value * denominator) + 0}${denominator === 1 ? '' : `/${denominator}`}`;
}
