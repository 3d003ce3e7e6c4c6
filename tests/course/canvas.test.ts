import { expect, test } from 'vitest';
import { fillGradebook, readGradebook } from '../../wasm/course/grading/canvas.ts';
import { canvasExport, example, textFile } from './classroom.ts';

const assignment = await example('intervals');
const rowsOf = (totals) =>
  Object.entries(totals).map(([student, total]) => ({ file: '', student, total, scores: [], note: '' }));
const fill = async (text, totals = { s001: 12, s002: 5.25, s999: 1 }, column?) =>
  fillGradebook(await readGradebook(textFile(text)), assignment, rowsOf(totals), column);

const expected = {
  csv: [
    'Student,ID,SIS User ID,SIS Login ID,Section,Intervals (42)',
    'Points Possible,,,,,24',
    '"One, Student",101,0007,s001,Section A,24',
    '"Two, Student",102,0008,S002@example.edu,Section A,10.5',
    '',
  ].join('\r\n'),
  summary: '2 of 3 students, in the column “Intervals (42)”, scaled from 12 to its 24 points',
  missing: ['Three, Student (s003)'],
  unmatched: ['s999'],
};

test.each([
  ['as Canvas writes it', canvasExport],
  ['with a byte-order mark and CRLF', `\uFEFF${canvasExport.replaceAll('\n', '\r\n')}`],
  ['with semicolons and decimal commas', canvasExport.replace(/,(?! )/g, ';').replace(/(\d)\.(\d)/g, '$1,$2')],
  ['with no-break spaces', canvasExport.replace('Points Possible', 'Points\u00A0Possible')],
  ['with a title and empty lines', `Grades\n\n${canvasExport}\n,,,,,,,\n`],
])('an export %s gives one column, and lists who is missing and unmatched', async (_, text) => {
  expect(await fill(text)).toEqual(expected);
});

test('a gradebook without the assignment gets a new column, unless another is named', async () => {
  const without = canvasExport.replace('Intervals (42)', 'Lab (42)');
  expect((await fill(without)).csv).toMatch(/Section,Intervals\r\nPoints Possible,,,,,12\r\n.*,12\r\n/);
  expect((await fill(without, undefined, 'quiz 1')).csv).toMatch(/Quiz 1 \(41\)\r\nPoints Possible,,,,,5\r\n/);
  await expect(fill(without, undefined, 'Exam')).rejects.toThrow('no column "Exam"');
});

test('a grade goes to nobody if it might be the wrong student’s', async () => {
  const twice = await fill(canvasExport, { s001: 12, '0007': 3 });
  expect([twice.unmatched.length, twice.missing.length]).toEqual([2, 3]);
  const shared = await fill(canvasExport.replace(',s003,', ',s002@example.org,'), { s002: 1 });
  expect(shared.unmatched).toEqual(['s002 (fits 2 students)']);
});

test('a name cannot become a formula', async () => {
  expect((await fill(canvasExport.replace('"One, Student"', '=1+1'))).csv).toContain(`"'=1+1",101`);
});

test('another table, or one that a spreadsheet has spoilt, is refused with the cause', async () => {
  await expect(fill(canvasExport.replace(/.*Points Possible.*\n/, ''))).rejects.toThrow('no "Points Possible" line');
  await expect(fill('name,score\ns001,3')).rejects.toThrow('no "ID" and "Section" columns');
  await expect(fill(canvasExport.replace(',101,', ',1.01E+02,'))).rejects.toThrow(
    'line 4: "1.01E+02" is not a Canvas ID',
  );
});
