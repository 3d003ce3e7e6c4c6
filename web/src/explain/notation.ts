import { formatBound, formatNumber } from '../controls/format.ts';
import { type Fraction, recognise } from './fraction.ts';

export type Side = 'lower' | 'upper';

/** Σ coefficient · x[variable] + constant. Variables are numbered from 1 across all layers, as in the paper. */
export interface Expression {
  terms: { variable: number; coefficient: number }[];
  constant: number;
}

export const relation = (side: Side) => (side === 'lower' ? '\\ge' : '\\le');
export const variableTex = (variable: number) => `x_{${variable}}`;

/** Slopes are float32 whatever the arithmetic, and each layer adds a little outward rounding. */
const relativeError = 3e-7;
/** However large the other values, a difference of this size is shown. */
const largestError = 2e-5;

const givenFraction = (value: number) =>
  value === 0 ? { numerator: 0, denominator: 1 } : recognise(value, relativeError * Math.abs(value));

/** Short enough for a field: 1/3 as it was typed, and anything else to three digits. */
export function weightText(value: number): string {
  const short = Number(value.toPrecision(3));
  const fraction = Math.fround(short) === Math.fround(value) ? null : givenFraction(value);
  if (!fraction || fraction.denominator > 99) return String(short);
  return fraction.denominator === 1 ? String(fraction.numerator) : `${fraction.numerator}/${fraction.denominator}`;
}

/** Writes the engine's numbers as a student would: as fractions where the network is made of them. */
export class Notation {
  readonly fractions: boolean;
  readonly #scale: number;

  /** `scale` is the size of the largest value in the calculation, which the rounding is relative to. */
  constructor(given: number[], scale: number) {
    this.fractions = given.every(givenFraction);
    this.#scale = scale;
  }

  /** Without a side, a number that is no fraction is rounded to nearest; with one, outward. */
  text(value: number, side?: Side): string {
    const fraction = this.#fraction(value);
    if (!fraction) return side ? formatBound(value, side, 3) : formatNumber(value);
    const { numerator, denominator } = fraction;
    return `${numerator}${denominator === 1 ? '' : `/${denominator}`}`.replace('-', '−');
  }

  tex(value: number, side?: Side): string {
    return this.text(value, side)
      .replaceAll('−', '-')
      .replace(/(\d+)\/(\d+)/, '\\frac{$1}{$2}')
      .replace(/e(-?\d+)/, ' \\cdot 10^{$1}')
      .replace('∞', '\\infty');
  }

  isZero(value: number): boolean {
    return this.text(value) === '0';
  }

  expression({ terms, constant }: Expression): string {
    const parts = terms
      .filter(({ coefficient }) => !this.isZero(coefficient))
      .map(({ variable, coefficient }) => this.tex(coefficient).replace(/^(-?)1$/, '$1') + variableTex(variable));
    if (parts.length === 0 || !this.isZero(constant)) parts.push(this.tex(constant));
    return parts.join(' + ').replaceAll('+ -', '- ');
  }

  #fraction(value: number): Fraction | null {
    const error = Math.min(relativeError * Math.max(this.#scale, Math.abs(value)), largestError);
    if (this.fractions) return recognise(value, error);
    // Among decimals, only the rounding that surrounds a zero is hidden.
    return Math.abs(value) < 1e-12 * this.#scale ? { numerator: 0, denominator: 1 } : null;
  }
}
