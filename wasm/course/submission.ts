/** A submission holds answers, never scores. */
import { sha256 } from '@noble/hashes/sha2.js';
import { hex } from '@scure/base';
import * as z from 'zod/mini';
import { InputError } from '../api/errors.ts';
import { parse } from '../api/schema.ts';
import type { InputFile } from '../inputs/dataset.ts';
import { decoding } from '../inputs/file.ts';
import { readFragment, writeFragment } from '../links/envelope.ts';
import { findLinks } from '../links/find-links.ts';
import type { Format } from '../links/frame.ts';
import type { Assignment, Task } from './assignment.ts';
import { formatOf } from './documents.ts';
import { kindOf } from './kinds/index.ts';
import { studentId } from './student.ts';
import { contentOfSetup } from './variants/setup.ts';

export const mostSubmissionBytes = 2 * 2 ** 20;
export const oversized = `it is larger than a submission may be (${mostSubmissionBytes / 2 ** 20} MB)`;

const short = z.string().check(z.maxLength(200));

const submissionSchema = z.object({
  format: z.literal('polycert-submission'),
  version: z.literal(1, { error: 'this polycert reads version 1 only; update it' }),
  assignment: short,
  student: short,
  /** By the student's clock. It only decides between two submissions with one ID. */
  saved: z.optional(z.iso.datetime()),
  /** Each answer is checked by its own task, so that a bad one costs no other. */
  answers: z.array(z.object({ task: short, stamp: short, answer: z.unknown() })).check(z.maxLength(200)),
});

export type Submission = z.infer<typeof submissionSchema>;
/** By task id. */
export type Answers = ReadonlyMap<string, unknown>;

const submissionFormat: Format<Submission> = { kind: 'submission', version: 1, schema: submissionSchema };

const sortedKeys = (_: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Ties an answer to a student and to what decides their variant. Words, points, keys and tolerances are left out. */
export function stampOf(task: Task, student: string): string {
  const content = [student, task.kind, task.setup && contentOfSetup(task.setup), kindOf(task).content?.(task)];
  return hex.encode(sha256(new TextEncoder().encode(JSON.stringify(content, sortedKeys))).subarray(0, 8));
}

export function submissionOf({ id, tasks }: Assignment, student: string, answers: Answers, saved?: Date): Submission {
  return {
    format: 'polycert-submission',
    version: 1,
    assignment: id,
    student,
    ...(saved && { saved: saved.toISOString() }),
    answers: tasks
      .filter((task) => answers.get(task.id) !== undefined)
      .map((task) => ({ task: task.id, stamp: stampOf(task, student), answer: answers.get(task.id) })),
  };
}

/** The answers that still stand, and the tasks whose answers were made for another student or an earlier task. */
export function answersIn({ answers, student }: Submission, tasks: Task[]): { answers: Answers; stale: Task[] } {
  const standing = new Map<string, unknown>();
  const stale: Task[] = [];
  for (const task of tasks) {
    const entry = answers.find((other) => other.task === task.id);
    if (entry?.stamp === stampOf(task, student)) standing.set(task.id, entry.answer);
    else if (entry) stale.push(task);
  }
  return { answers: standing, stale };
}

export const writeSubmissionLink = (submission: Submission, base: string) =>
  `${base}#${writeFragment(submissionFormat, submission)}`;

const withFoldedId = (submission: Submission) => ({ ...submission, student: studentId(submission.student) });

export const readSubmissionLink = (link: string) => withFoldedId(readFragment(submissionFormat, link));

/** The file that the page saves, or any text with submission links in it, such as a course platform's text entry. */
export function readSubmissions({ bytes }: InputFile): Submission[] {
  if (bytes.length > mostSubmissionBytes) throw new InputError(oversized);
  const text = new TextDecoder().decode(bytes).trim();
  if (text === '') throw new InputError('it is empty');
  if (!text.startsWith('{')) {
    const fragments = findLinks(text, ['submission']).map(({ link }) => link.slice(link.indexOf('#')));
    if (fragments.length === 0) throw new InputError('it is not a polycert submission, and holds no link to one');
    return [...new Set(fragments)].map(readSubmissionLink);
  }
  const document: unknown = decoding('JSON', () => JSON.parse(text));
  if (formatOf(document) === 'polycert-assignment') throw new InputError('it is an assignment, not a submission');
  if (formatOf(document) !== 'polycert-submission') throw new InputError('it is not a polycert submission');
  return [withFoldedId(parse(submissionSchema, document, 'submission'))];
}
