import { expect, test } from 'vitest';
import { satisfies } from './vnnlib.ts';

test('the judge of counterexamples allows no tolerance', () => {
  const text = '(assert (>= X_0 0.5))(assert (<= X_0 0.7)) ; note\n(assert (or (and (<= Y_0 (- 1))) (>= Y_0 Y_1)))';
  expect(satisfies(text, [0.5], [2, 2])).toBe(true);
  expect(satisfies(text, [0.5], [2, 2 + 1e-15])).toBe(false);
  expect(satisfies(text, [0.5 - 2 ** -25], [2, 2])).toBe(false);
});

test('only a range without a float32 is met by the nearest one', () => {
  expect(satisfies('(assert (>= X_0 0.7))(assert (<= X_0 0.7))', [Math.fround(0.7)], [])).toBe(true);
  expect(satisfies('(assert (>= X_0 0.7))(assert (<= X_0 0.8))', [Math.fround(0.7)], [])).toBe(false);
});

test('version 2 indexes its tensors in row-major order', () => {
  const text = '(declare-network n (declare-input A Real [2, 2]) (declare-output B Real [1]))(assert (> A[1, 0] B[0]))';
  expect([satisfies(text, [0, 0, 5, 0], [1]), satisfies(text, [0, 5, 0, 0], [1])]).toEqual([true, false]);
});
