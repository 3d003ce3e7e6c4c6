import { InputError } from '../../api/errors.ts';
import { fillGradebook, readGradebook } from '../../course/grading/canvas.ts';
import { gradeAll } from '../../course/grading/grade.ts';
import { takeIn } from '../../course/grading/intake.ts';
import { gradebookCsv, gradescopeResults, prairieLearnResults } from '../../course/grading/reports.ts';
import { spellingsOf, studentId } from '../../course/student.ts';
import { type CourseFlags, teaching } from '../course.ts';
import { readFile } from '../files.ts';
import { printCanvas, printTable } from '../grade-tables.ts';
import type { GRADE_FORMATS } from '../options/course.ts';
import { counted } from '../output/layout.ts';
import { clearProgress, printJson, showProgress } from '../output/streams.ts';
import { handedIn, idsInMetadata } from '../submissions.ts';

interface Flags extends CourseFlags {
  student?: string;
  metadata?: string;
  format: (typeof GRADE_FORMATS)[number];
  feedback?: boolean;
  canvas?: string;
  column?: string;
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
