import { expect, test } from 'vitest';
import { writeCsv } from '../../wasm/inputs/write-csv.ts';
import { findById, opening } from '../../web/gallery/catalogue.ts';
import { asSentence } from '../../web/src/controls/format.ts';
import { describeConstraint } from '../../web/src/property/words.ts';
import { kindOf } from '../../web/src/region/kinds.ts';
import { describeRanges } from '../../web/src/region/words.ts';
import { describeVerdict } from '../../web/src/verdict/words.ts';

test('a class whose name is a number is not written as that number in a constraint', () => {
  const coefficients = [0, 0, 0, 1, 0, -2, 0, 0, 0, 0];
  expect(describeConstraint(opening.problem, { coefficients, constant: 0 })).toBe('score(3) − 2 · score(5) > 0');
  expect(describeConstraint(findById('toy').problem, { coefficients: [-1, 0], constant: 5 })).toBe('x11 < 5');
});

test('a box in words is never wider than the box that was proved', () => {
  const region = { noise: { kind: 'box', lower: [1 / 3, -1], upper: [2 / 3, 1] } };
  expect(describeRanges({ ...findById('toy').problem, region })).toBe(
    'with x1 from 0.333334 to 0.666666 and x2 from −1 to 1',
  );
});

test('a message starts with a capital, unless it starts with a name', () => {
  expect(asSentence('line 2, column 17: no such variable')).toBe('Line 2, column 17: no such variable');
  expect(asSentence('digits.csv: is empty')).toBe('digits.csv: is empty');
  expect(asSentence('x3 has no bounds')).toBe('x3 has no bounds');
});

test('a formula is escaped in CSV, also after spaces, and a negative number is not', () => {
  expect(writeCsv([['=1', ' =1', '-x', -1e-7, '-2', null]])).toBe(`"'=1","' =1","'-x",-1e-7,-2,\r\n`);
});

test('a region is called a rotation only if it has one, or nothing else', () => {
  const [lighting, shear, rotate] = [{ contrast: [1, 2] }, [0, 1], [0, 5]];
  expect(kindOf({ lighting, geometry: { shear } })).toBe('light');
  expect(kindOf({ lighting, geometry: { shear, rotate } })).toBe('turn');
  expect(kindOf({ geometry: { shear } })).toBe('turn');
});

test('a counterexample is at some place, not at any', () => {
  const problem = { ...opening.problem, region: { noise: { kind: 'patch', width: 9, height: 2 } } };
  const found = { prediction: { class: 0, output: [1, 0] }, counterexample: { output: [0, 1] } };
  expect(describeVerdict(problem, { verdict: 'falsified', ...found })).toContain('some 9×2 sticker at some place');
});

test('a sum starts with what is added', () => {
  expect(describeConstraint(opening.problem, { coefficients: [-1, 1], constant: 0 })).toBe('score(1) − score(0) > 0');
});
