import { expect, test } from 'vitest';
import { readResults } from '../../wasm/course/cases.ts';

const exam = { task: { asks: 'bounds' }, model: { info: { outputSize: 1 } }, cases: [{}, {}] };
const read = (text: string) => readResults({ name: 'results.csv', bytes: Buffer.from(text) }, exam);

test.each([
  ['pandas', 'case,output,lower,upper\n2.0,0.0,-0.25,1.5\n'],
  ['numpy.savetxt', '# case,output,lower,upper\n2.000e+00,0.000e+00,-2.500e-01,1.500e+00\n'],
  ['a loop over the files', 'case,output,lower,upper\ncase-2.json,0,-0.25,1.5\n'],
])('results are read as %s writes them', async (_, text) => {
  expect(await read(text)).toEqual([{}, { lower: [-0.25], upper: [1.5] }]);
});

test.each(['1.5,0', '1,0.5', '1,-1'])('%s names no case and output', async (cells) => {
  await expect(read(`case,output,lower,upper\n${cells},0,1\n`)).rejects.toThrow(/line 2: .* is not an? (case|output)/);
});
