/** Grades in the forms that spreadsheets and course platforms read. */
import { InputError } from '../../api/errors.ts';
import { writeCsv } from '../../inputs/write-csv.ts';
import { type Assignment, totalPoints } from '../assignment.ts';
import { shortly } from '../numbers.ts';
import type { Row, Score } from './grade.ts';

export function gradebookCsv(assignment: Assignment, rows: Row[]): string {
  const { tasks } = assignment;
  const header = ['student', 'total', 'out of', ...tasks.map(({ id }) => id), 'status', 'note', 'file'];
  const lineOf = ({ student = '', scores, total, note, file }: Row) => [
    student,
    total ?? '',
    totalPoints(assignment),
    ...tasks.map((_, at) => scores?.[at]?.points ?? ''),
    scores ? 'graded' : 'not graded',
    note,
    file,
  ];
  return writeCsv([header, ...rows.map(lineOf)]);
}

const mostListedValues = 16;

export function feedbackOf({ message, findings = [] }: Score): string {
  const lines = findings.map(({ status, text, input }, at) => {
    const where = input && input.length <= mostListedValues ? ` The input is (${input.map(shortly).join(', ')}).` : '';
    return `Case ${at + 1}, ${status}: ${text}${where}`;
  });
  return [message, ...lines].join('\n');
}

/** A platform grades one student, who may have uploaded other files too. */
function soleRow(rows: Row[]): { graded?: Row & { scores: Score[] }; problems: string[] } {
  const graded = rows.filter((row): row is Row & { scores: Score[] } => row.scores !== null);
  if (graded.length > 1) {
    throw new InputError(`this format holds one student’s result, and there are ${graded.length}; use --format csv`);
  }
  const problems = rows.filter(({ scores }) => !scores).map(({ file, note }) => `${file} was not graded: ${note}.`);
  return { graded: graded[0], problems: rows.length > 0 ? problems : ['No submission file was found.'] };
}

/** Gradescope's results.json. A task without feedback stays hidden until the grades are published. */
export function gradescopeResults({ tasks }: Assignment, rows: Row[]): object {
  const { graded, problems } = soleRow(rows);
  return {
    score: graded?.total ?? 0,
    output: [...(graded ? [`Graded for the ID ${graded.student}.`] : []), ...problems].join('\n'),
    output_format: 'text',
    test_output_format: 'text',
    test_name_format: 'text',
    tests: tasks.map(({ title, points, feedback }, at) => {
      const score = graded?.scores[at];
      return {
        number: String(at + 1),
        name: title,
        score: score?.points ?? 0,
        max_score: points,
        output: score ? feedbackOf(score) : 'Not graded.',
        visibility: feedback || !graded ? 'visible' : 'after_published',
      };
    }),
  };
}

/** PrairieLearn's results.json. A file that cannot be graded costs the student no attempt. */
export function prairieLearnResults(assignment: Assignment, rows: Row[]): object {
  const { graded, problems } = soleRow(rows);
  if (!graded) return { gradable: false, message: problems.join('\n'), format_errors: problems };
  return {
    gradable: true,
    score: Math.min(1, (graded.total ?? 0) / (totalPoints(assignment) || 1)),
    message: [`Graded for the ID ${graded.student}.`, ...problems].join('\n'),
    tests: assignment.tasks.map(({ title, points, feedback }, at) => {
      const score = graded.scores[at];
      return {
        name: title,
        points: score?.points ?? 0,
        max_points: points,
        message: feedback && score ? feedbackOf(score) : '',
      };
    }),
  };
}
