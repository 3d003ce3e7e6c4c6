import { type Assignment, totalPoints } from '../course/assignment.ts';
import { fillGradebook, type Gradebook } from '../course/grading/canvas.ts';
import type { Row } from '../course/grading/grade.ts';
import { feedbackOf } from '../course/grading/reports.ts';
import { alignColumns, field } from './output/layout.ts';
import { note, print } from './output/streams.ts';

const oneLine = (text: string) => text.replace(/\s+/g, ' ');

export function printTable(assignment: Assignment, rows: Row[], withFeedback: boolean): void {
  const { tasks } = assignment;
  const header = ['Student', 'Total', ...tasks.map(({ id }) => id), 'File', 'Note'];
  const possible = ['(out of)', totalPoints(assignment), ...tasks.map(({ points }) => points)];
  const lines = rows.map(({ student, total, scores, file, note }) => [
    student ?? '-',
    total ?? '-',
    ...tasks.map((_, at) => scores?.[at]?.points ?? '-'),
    oneLine(file),
    oneLine(scores ? note : `not graded: ${note}`),
  ]);
  print(alignColumns([header, possible, ...lines].map((line) => line.map(String))));
  for (const { student, scores } of withFeedback ? rows : []) {
    const lost = (scores ?? [])
      .filter(({ share }) => share < 1)
      .map((score) => field(`  ${score.task} `, feedbackOf(score)));
    if (lost.length > 0) print(`\n${student}\n${lost.join('\n')}`);
  }
}

export function printCanvas(gradebook: Gradebook, assignment: Assignment, rows: Row[], column?: string): void {
  const { csv, summary, missing, unmatched } = fillGradebook(gradebook, assignment, rows, column);
  process.stdout.write(csv);
  note(field('Filled', summary));
  const refused = rows.filter(({ scores }) => !scores).map(({ file, note }) => `${file}: ${note}`);
  const noted = rows.filter(({ scores, note }) => scores && note).map(({ student, note }) => `${student}: ${note}`);
  for (const [heading, list] of Object.entries({
    Missing: missing,
    Unmatched: unmatched,
    'Not graded': refused,
    Note: noted,
  })) {
    if (list.length > 0) note(field(heading, list.map(oneLine).join('\n')));
  }
}
