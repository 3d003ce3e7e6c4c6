/** Grades a class. Every score is worked out again from the answers. */
import { InputError } from '../../api/errors.ts';
import { quote } from '../../inputs/file.ts';
import { type Assignment, roundPoints, type Task } from '../assignment.ts';
import { requireTeacherCopy } from '../documents.ts';
import { type Mark, noMarks } from '../kinds/kind.ts';
import type { Lab } from '../lab.ts';
import { Sitting } from '../sitting.ts';
import { answersIn, type Submission } from '../submission.ts';
import type { Entry } from './intake.ts';

export interface Score extends Mark {
  task: string;
  points: number;
}

export interface Row {
  file: string;
  student?: string;
  /** One for each task, or null if the file was not graded. */
  scores: Score[] | null;
  total: number | null;
  /** Why it was not graded, or what the teacher should know. */
  note: string;
}

export interface Grading {
  /** The IDs that a course platform vouches for. A submission under any other is not graded. */
  allowed?: string[];
  signal?: AbortSignal;
  onRow?(row: Row): void;
}

const staleMessage = 'This answer was made for another student ID, or before the task’s mathematics changed.';

/** Rounding never turns a partial answer into full marks. */
export function pointsFor({ points }: Task, { share }: Mark): number {
  return share === 1 ? points : Math.max(0, Math.min(roundPoints(share * points), roundPoints(points - 0.01)));
}

async function gradeOne(assignment: Assignment, submission: Submission, lab: Lab): Promise<Omit<Row, 'file'>> {
  const { student } = submission;
  const sitting = new Sitting(assignment, student, lab);
  const { answers, stale } = answersIn(submission, assignment.tasks);
  const scores: Score[] = [];
  for (const task of assignment.tasks) {
    const mark = answers.has(task.id)
      ? await sitting.mark(task, answers.get(task.id))
      : noMarks(stale.includes(task) ? staleMessage : 'Not answered.');
    scores.push({ task: task.id, points: pointsFor(task, mark), ...mark });
  }
  const undecided = scores.filter(({ findings }) => findings?.some(({ status }) => status === 'undecided'));
  const notes = [
    stale.length > 0 && `made for another ID or an earlier version: ${stale.map(({ id }) => id).join(', ')}`,
    undecided.length > 0 && `has undecided cases: ${undecided.map(({ task }) => task).join(', ')}`,
  ];
  const total = roundPoints(scores.reduce((sum, { points }) => sum + points, 0));
  return { student, scores, total, note: notes.filter(Boolean).join('; ') };
}

function whyForeign({ id }: Assignment, { assignment, student }: Submission, allowed?: string[]): string | undefined {
  if (assignment !== id) return `it is for the assignment ${quote(assignment)}, not ${quote(id)}`;
  if (!allowed || allowed.includes(student)) return undefined;
  return `it was made with the ID ${quote(student)}, not ${allowed.map(quote).join(' or ')}`;
}

/** One row for each entry, in order. Of several with one ID, the one saved last is graded. */
export async function gradeAll(assignment: Assignment, entries: Entry[], lab: Lab, options: Grading = {}) {
  requireTeacherCopy(assignment);
  const timeOf = ({ saved }: Submission) => (saved ? Date.parse(saved) : 0);
  const latest = new Map<string, Entry & { submission: Submission }>();
  for (const entry of entries) {
    if (!('submission' in entry) || whyForeign(assignment, entry.submission, options.allowed)) continue;
    const rival = latest.get(entry.submission.student);
    if (!rival || timeOf(entry.submission) > timeOf(rival.submission)) latest.set(entry.submission.student, entry);
  }
  const rowFor = async (entry: Entry): Promise<Row> => {
    const refused = (note: string, student?: string) => ({
      file: entry.file,
      student,
      scores: null,
      total: null,
      note,
    });
    if ('reason' in entry) return refused(entry.reason);
    const { submission, file } = entry;
    const { student } = submission;
    const foreign = whyForeign(assignment, submission, options.allowed);
    if (foreign) return refused(foreign, student);
    if (latest.get(student) !== entry)
      return refused(`duplicate: ${latest.get(student)?.file} is graded instead`, student);
    try {
      return { file, ...(await gradeOne(assignment, submission, lab)) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return refused(error.message, student);
    }
  };
  // A network that cannot be found is the teacher's to mend, and no reason to refuse a student.
  for (const { setup } of assignment.tasks) if (setup) await lab.using(setup.network, async () => {});
  const rows: Row[] = [];
  for (const entry of entries) {
    options.signal?.throwIfAborted();
    const row = await rowFor(entry);
    rows.push(row);
    options.onRow?.(row);
  }
  return rows;
}
