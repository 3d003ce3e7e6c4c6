import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { InputError } from '../../api/errors.ts';
import { parse } from '../../api/schema.ts';
import { type Assignment, totalPoints } from '../../course/assignment.ts';
import { fillGradebook, type Gradebook, readGradebook } from '../../course/grading/canvas.ts';
import { gradeAll, type Row } from '../../course/grading/grade.ts';
import { type HandedIn, isLitter, takeIn } from '../../course/grading/intake.ts';
import { feedbackOf, gradebookCsv, gradescopeResults, prairieLearnResults } from '../../course/grading/reports.ts';
import { foldId, spellingsOf, studentId } from '../../course/student.ts';
import { decoding, naming, readText } from '../../inputs/file.ts';
import { type CourseFlags, teaching } from '../course.ts';
import { accessing, readFile } from '../files.ts';
import type { GRADE_FORMATS } from '../options/course.ts';
import { alignColumns, counted, field } from '../output/layout.ts';
import { clearProgress, note, print, printJson, showProgress } from '../output/streams.ts';

interface Flags extends CourseFlags {
  student?: string;
  metadata?: string;
  format: (typeof GRADE_FORMATS)[number];
  feedback?: boolean;
  canvas?: string;
  column?: string;
}

const metadataSchema = z.object({
  users: z
    .array(z.object({ email: z.string(), sid: z.nullish(z.union([z.string(), z.number()])) }))
    .check(z.minLength(1)),
});

/** The address of anyone in the submitting group, its first part, or their number on the roster. */
function idsInMetadata(path: string): Promise<string[]> {
  return naming(path, async () => {
    const text = await readText(readFile(path), 'JSON');
    const { users } = parse(
      metadataSchema,
      decoding('JSON', () => JSON.parse(text)),
      'metadata',
    );
    return users.flatMap(({ email, sid }) => [...spellingsOf(email), ...(sid ? [foldId(String(sid))] : [])]);
  });
}

function fileAt(name: string, size: number): HandedIn {
  return { name, size, read: () => accessing('read', name, () => readFileSync(name)) };
}

/** Links in a folder are not followed: a student's upload must not make the grader read the teacher's files. */
function filesUnder(folder: string): HandedIn[] {
  const entries = accessing('read', folder, () => readdirSync(folder, { withFileTypes: true }));
  return entries
    .filter(({ name }) => !isLitter(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const name = join(folder, entry.name);
      if (entry.isDirectory()) return filesUnder(name);
      if (entry.isFile()) return [fileAt(name, statSync(name).size)];
      return [{ name, size: 0, read: () => Promise.reject(new InputError('it is not a plain file')) }];
    });
}

function handedIn(source: string, index: number): HandedIn[] {
  if (/#submission\d+\./.test(source)) {
    return [{ name: `link ${index + 1}`, size: source.length, read: () => new TextEncoder().encode(source) }];
  }
  const status = accessing('read', source, () => statSync(source));
  return status.isDirectory() ? filesUnder(source) : [fileAt(source, status.size)];
}

const oneLine = (text: string) => text.replace(/\s+/g, ' ');

function printTable(assignment: Assignment, rows: Row[], withFeedback: boolean): void {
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

function printCanvas(gradebook: Gradebook, assignment: Assignment, rows: Row[], column?: string): void {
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

export function run(path: string, sources: string[], flags: Flags): Promise<void> {
  if (flags.column && !flags.canvas) throw new InputError('--column needs --canvas');
  return teaching(path, flags, async (assignment, lab) => {
    const gradebook = flags.canvas && (await readGradebook(readFile(flags.canvas)));
    if (gradebook) fillGradebook(gradebook, assignment, [], flags.column); // Finds a wrong column before the work.
    let allowed = flags.student === undefined ? undefined : spellingsOf(studentId(flags.student));
    if (flags.metadata) allowed = await idsInMetadata(flags.metadata);
    const entries = await takeIn(sources.flatMap(handedIn));
    const { format } = flags;
    const forPlatform = format === 'gradescope' || format === 'prairielearn';
    if (entries.length === 0 && !forPlatform) throw new InputError(`there are no files in ${sources.join(', ')}`);
    // A group's members, or one student's spellings, are one submitter.
    const [first] = allowed
      ? entries
          .flatMap((entry) => ('submission' in entry ? entry.submission.student : []))
          .filter((id) => allowed?.includes(id))
      : [];
    if (first) allowed = [first];
    let done = 0;
    const onRow = () => {
      done++;
      showProgress(() => `Graded ${done} of ${counted(entries.length, 'submission')}`);
    };
    const rows = await gradeAll(assignment, entries, lab, { allowed, onRow });
    clearProgress();
    if (gradebook) printCanvas(gradebook, assignment, rows, flags.column);
    else if (format === 'table') printTable(assignment, rows, flags.feedback === true);
    else if (format === 'csv') process.stdout.write(gradebookCsv(assignment, rows));
    else if (format === 'json') rows.forEach((row) => void printJson(row));
    else printJson((format === 'gradescope' ? gradescopeResults : prairieLearnResults)(assignment, rows));
  });
}
