import { readFileSync } from 'node:fs';
import { type Run, readCsv } from './run.ts';
import { replayPicture } from './runtime.ts';

export async function checkCourse(run: Run) {
  const cases = [];
  for (const row of run.select(readCsv(run.path('course', 'cases.csv')), (row) => `${row.onnx} ${row.case}`, 4)) {
    const [model, input] = [run.path('course', row.onnx), run.path('course', row.case)];
    const [result] = await run.results(
      ['certify', model, '--input', input, '--eps', row.epsilon, ...run.limits(10)],
      1,
    );
    run.expect(result.error || result.label === Number(row.label), `${row.case}: read the label ${result.label}`);
    const centre = readFileSync(input, 'utf8').split('\n')[1].split(',').map(Number);
    const replay = (found) => replayPicture(model, found, centre, Number(row.epsilon), Number(row.label));
    cases.push({ name: row.case, expected: row.expected, result, replay });
  }
  await run.judge('course', 'complete', cases);
}
