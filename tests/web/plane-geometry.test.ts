import { expect, test } from 'vitest';
import { corners, cut } from '../../web/src/plane/polygon.ts';
import { moved, resized, tilesThrough, viewAround } from '../../web/src/plane/slice.ts';

const withNoise = (noise) => ({ input: { values: [0.1, 5, 0.2] }, region: { noise } });
const boxed = withNoise({ kind: 'box', lower: [0, 4, 0], upper: [0.3, 6, 0.4] });

test('moving a box takes the input along, leaves other features alone and adds no binary digits', () => {
  expect(moved(boxed, [2, 0], [0.1, 0.2])).toEqual({
    input: { values: [0.3, 5, 0.3] },
    region: { noise: { kind: 'box', lower: [0.2, 4, 0.1], upper: [0.5, 6, 0.5] } },
  });
});

test('an edge never passes the opposite one, and keeps the input inside', () => {
  const { input, region } = resized(boxed, [0, 2], [-1, 0], [9, 9], false);
  expect(region.noise).toEqual({ kind: 'box', lower: [0.3, 4, 0], upper: [0.3, 6, 0.4] });
  expect(input.values).toEqual([0.3, 5, 0.2]);
});

test('an edge stops at a pinned input', () => {
  const { input, region } = resized(boxed, [0, 2], [1, 1], [-9, -9], true);
  expect(region.noise.upper).toEqual([0.1, 6, 0.2]);
  expect(input).toBe(boxed.input);
});

test('a ball keeps its norm, and its radius never goes negative', () => {
  const ball = withNoise({ kind: 'l2', eps: 0.2 });
  expect(resized(ball, [0, 1], [-1, 0], [-0.1, 7], false).region.noise).toEqual({ kind: 'l2', eps: 0.3 });
  expect(resized(ball, [0, 1], [1, 0], [-1, 0], false).region.noise.eps).toBe(0);
});

test('only the cells that the plane passes through are drawn', () => {
  const unit = [0, 1];
  const cell = (hidden, verdict) => ({ case: 0, ranges: [unit, hidden, [2, 3]], verdict });
  expect(tilesThrough([cell([4, 6], 'certified'), cell([6, 8], 'falsified')], [9, 5, 9], [2, 0])).toEqual([
    { box: [[2, 3], unit], verdict: 'certified' },
  ]);
});

test('a view has room around the box, even if the box is a point', () => {
  expect(viewAround([1, 2])).toEqual([0, 3]);
  expect(viewAround([0, 0])).toEqual([-1, 1]);
  expect(viewAround([1, 2], [0, 40])).toEqual([0, 40]);
});

test('a half-plane cuts a square to a triangle, and an infinite bound cuts nothing', () => {
  const side = [0, 1];
  const square = corners([side, side]);
  expect(cut(square, [1, -1], 0.5).flat()).toEqual([0.5, 0, 1, 0, 1, 0.5]);
  expect(cut(square, [1, -1], -Infinity)).toEqual(square);
});
