/** Reading and checking assignments, the students' copy, and links to it. */
import { InputError } from '../api/errors.ts';
import { parse } from '../api/schema.ts';
import type { InputFile } from '../inputs/dataset.ts';
import { decoding, naming, readText } from '../inputs/file.ts';
import { readFragment, writeFragment } from '../links/envelope.ts';
import type { Format } from '../links/frame.ts';
import { type Assignment, assignmentSchema, type Task } from './assignment.ts';
import { kindOf } from './kinds/index.ts';
import { checkSetup } from './variants/setup.ts';

const assignmentFormat: Format<Assignment> = { kind: 'assignment', version: 1, schema: assignmentSchema };

export const formatOf = (document: unknown) => (document as { format?: unknown } | null)?.format;

export const inTask = <T>({ id }: Task, work: () => T | Promise<T>) => naming(`task "${id}"`, work);

/** Also checks what a schema cannot: that each task's parts fit each other. */
export async function parseAssignment(document: unknown): Promise<Assignment> {
  if (formatOf(document) === 'polycert-submission') throw new InputError('this is a submission, not an assignment');
  if (formatOf(document) !== 'polycert-assignment') throw new InputError('this is not a polycert assignment');
  const assignment = parse(assignmentSchema, document, 'assignment');
  for (const task of assignment.tasks) {
    await inTask(task, () => {
      if (assignment.tasks.find(({ id }) => id === task.id) !== task) throw new InputError('two tasks have this id');
      if (task.setup) checkSetup(task.setup);
      kindOf(task).check?.(task, assignment.copy);
    });
  }
  return assignment;
}

export function readAssignment(file: InputFile): Promise<Assignment> {
  return naming(file.name, async () => {
    const text = await readText(file, 'an assignment');
    return parseAssignment(decoding('JSON', () => JSON.parse(text)));
  });
}

export function studentCopy({ $schema: _, ...assignment }: Assignment): Assignment {
  const withoutKey = (task: Task) =>
    Object.fromEntries(Object.entries(task).filter(([name]) => name !== 'key')) as Task;
  return { ...assignment, copy: 'student', tasks: assignment.tasks.map(withoutKey) };
}

export function requireTeacherCopy({ copy }: Assignment): void {
  if (copy !== 'teacher') throw new InputError('this is the students’ copy, which has no keys; use the teacher’s copy');
}

/** A link gets passed on, so it always holds the students' copy. */
export const writeAssignmentLink = (assignment: Assignment, base: string) =>
  `${base}#${writeFragment(assignmentFormat, studentCopy(assignment))}`;

export const readAssignmentLink = (link: string) => parseAssignment(readFragment(assignmentFormat, link));

/** Indented JSON, with each list of numbers on one line. */
export function writeJson(document: object): string {
  const text = JSON.stringify(document, null, 2);
  return `${text.replace(/\[\n[-+\d.e,\s]+\]/g, (list) => list.replace(/\s+/g, ''))}\n`;
}
