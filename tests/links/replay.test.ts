import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare, replayBudget } from '../../wasm/links/replay.ts';
import { certificationWith, reportWith } from './examples.ts';

const [same, other] = ['0.1.0', '0.2.0'];
const work = (units: number) => ({ subproblems: 1, units, settled: 0 });
const unknown = (reason, units = 12.5) => ({ verdict: 'unknown', reason, margin: -1, work: work(units) });
const falsified = (input = [1, 1]) => ({ verdict: 'falsified', counterexample: { input, output: [0, 1] } });
const radius = (certified, falsified) => ({ radius: { certified, falsified } });
const newBits = { digest: 'ab'.repeat(32) };

test.each([
  ['the same bits', {}, {}, same, 'reproduced', true],
  ['the same bits on another engine', {}, {}, other, 'reproduced', true],
  ['a timeout, replayed by its work', unknown('timeout'), unknown('budget'), same, 'reproduced', true],
  ['the same verdict on another engine', {}, { ...newBits, margin: 2 }, other, 'reproduced', false],
  [
    'still unknown on another engine',
    unknown('timeout'),
    { ...unknown('budget', 13), ...newBits },
    other,
    'reproduced',
    false,
  ],
  [
    'still unknown after more work',
    unknown('budget'),
    { ...unknown('budget', 99), ...newBits },
    same,
    'reproduced',
    false,
  ],
  ['a wider radius on another engine', radius(1, 4), { ...radius(2, 3), ...newBits }, other, 'reproduced', false],
  ['an unknown that is certified', unknown('imprecise'), newBits, other, 'improved', false],
  ['an unknown that is falsified', unknown('timeout'), { ...falsified(), ...newBits }, same, 'improved', false],
  ['a proof that outlasts the budget', {}, unknown('budget'), same, 'not-finished', false],
  ['a proof that outlasts the memory', {}, unknown('memory'), other, 'not-finished', false],
  [
    'a replay stopped early',
    unknown('timeout'),
    { ...unknown('cancelled', 3), ...newBits },
    same,
    'not-finished',
    false,
  ],
  ['other bits on the same engine', {}, newBits, same, 'not-reproduced', false],
  ['a forged margin under the true digest', { margin: 50 }, {}, same, 'not-reproduced', false],
  ['a forged witness under the true digest', falsified([9, 9]), falsified(), same, 'not-reproduced', false],
  ['a forged verdict under the true digest', {}, falsified(), same, 'not-reproduced', false],
  ['a forged verdict from another engine', {}, unknown('imprecise'), other, 'not-reproduced', false],
  ['a forged radius', radius(9, null), radius(2, 3), other, 'not-reproduced', false],
])('%s is judged rightly', (_, claimed, found, engine, outcome, exact) => {
  expect(compare(certificationWith(claimed), reportWith(found), engine)).toMatchObject({ outcome, exact });
});

test('a difference gives both sides', () => {
  expect(compare(certificationWith(), reportWith(unknown('imprecise')), same).differences).toEqual([
    { what: 'verdict', claimed: 'certified', found: 'unknown' },
    { what: 'margin', claimed: '0.9999871253967285', found: '-1' },
  ]);
});

test('no claim of a verdict is reproduced unless the re-run has that verdict', () => {
  const reports = fc.record({
    verdict: fc.constantFrom('certified', 'falsified', 'unknown'),
    reason: fc.constantFrom(null, 'imprecise', 'timeout', 'budget', 'memory'),
    margin: fc.constantFrom(null, 1),
    digest: fc.constantFrom('00'.repeat(32), '11'.repeat(32)),
    work: fc.constantFrom(0, 5, 1e9).map(work),
  });
  fc.assert(
    fc.property(reports, reports, fc.constantFrom(same, other), (claimed, found, engine) => {
      const { outcome } = compare(certificationWith(claimed), reportWith(found), engine);
      return outcome !== 'reproduced' || claimed.verdict === found.verdict;
    }),
    { numRuns: 2000 },
  );
});

test('the same engine gets the claimed work, and another gets room to finish', () => {
  expect(replayBudget(certificationWith(), same)).toBe(12.5);
  expect(replayBudget(certificationWith(), other)).toBe(200_000);
  expect(replayBudget(certificationWith({ work: work(1e6) }), other)).toBe(1e7);
  expect(replayBudget(certificationWith(unknown('timeout')), other)).toBe(12.5);
});
