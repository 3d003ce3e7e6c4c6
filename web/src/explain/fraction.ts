export interface Fraction {
  numerator: number;
  denominator: number;
}

/**
 * The simple fraction that `value` stands for, given that rounding has moved it by up to `error`, or null.
 * Some fraction lies that close to any number, so only denominators too small for a coincidence count.
 */
export function recognise(value: number, error: number): Fraction | null {
  const coincidence = 0.01;
  const largest = Math.max(1, Math.sqrt(coincidence / error));
  let [before, fraction] = [
    { numerator: 1, denominator: 0 },
    { numerator: Math.floor(value), denominator: 1 },
  ];
  // The convergents of the continued fraction are the best approximations, simplest first.
  for (let rest = value; fraction.denominator <= largest; ) {
    if (Math.abs(value - fraction.numerator / fraction.denominator) <= error) return fraction;
    rest = 1 / (rest - Math.floor(rest));
    const term = Math.floor(rest);
    [before, fraction] = [
      fraction,
      {
        numerator: term * fraction.numerator + before.numerator,
        denominator: term * fraction.denominator + before.denominator,
      },
    ];
  }
  return null;
}
