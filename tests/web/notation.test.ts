import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recognise } from '../../web/src/explain/fraction.ts';
import { Notation } from '../../web/src/explain/notation.ts';

const byHand = new Notation([1, -1, 0, 0.5, Math.fround(1 / 3)], 5.5);
const trained = new Notation([0.8137462, -1.2749113, 0.0412734], 5.5);

test('a simple fraction is recognised through a millionth of rounding, on either side', () => {
  const fractions = fc.tuple(fc.integer({ min: -300, max: 300 }), fc.integer({ min: 1, max: 60 }));
  fc.assert(
    fc.property(fractions, fc.double({ min: -1e-6, max: 1e-6, noNaN: true }), ([above, below], rounding) => {
      const { numerator, denominator } = recognise(above / below + rounding, 2e-6);
      return numerator * below === above * denominator && denominator <= below;
    }),
  );
});

test.each([Math.PI, Math.SQRT2, Math.tanh(1), 0.5001, Number.NaN, Infinity])('%d is no simple fraction', (value) => {
  expect(recognise(value, 2e-6)).toBeNull();
});

test('the paper’s numbers are written as the paper has them', () => {
  expect([5.500001, 0.999999, -0.000001, -0.6666667].map((value) => byHand.text(value))).toEqual([
    '11/2',
    '1',
    '0',
    '−2/3',
  ]);
  const terms = [1.0000001, -1, 1e-7, -0.5000001].map((coefficient, index) => ({ variable: index + 9, coefficient }));
  expect(byHand.expression({ terms, constant: 0.999999 })).toBe('x_{9} - x_{10} - \\frac{1}{2}x_{12} + 1');
  expect(byHand.expression({ terms: [], constant: -1e-7 })).toBe('0');
});

test('a trained network is written in decimals, with bounds rounded outward', () => {
  expect(trained.text(0.5)).toBe('0.5');
  expect([trained.text(0.12349, 'lower'), trained.text(0.12349, 'upper')]).toEqual(['0.123', '0.124']);
  expect(trained.tex(-2.5e-7)).toBe('-2.5 \\cdot 10^{-7}');
});

test('a large value does not turn a small one into zero', () => {
  expect(new Notation([1, 1e6], 2e6).text(0.5)).toBe('1/2');
  expect(new Notation([1, 1e6], 2e6).text(0.0123)).toBe('0.0123');
});
