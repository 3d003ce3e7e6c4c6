/** The ways into the course's views. Nothing here is fetched until one is taken. */
import './course.css';
import { effect } from '@preact/signals';
import { InputError } from '../../../wasm/api/errors.ts';
import type { Assignment } from '../../../wasm/course/assignment.ts';
import {
  readAssignment,
  readAssignmentLink,
  studentCopy,
  writeAssignmentLink,
} from '../../../wasm/course/documents.ts';
import { readSubmissionLink } from '../../../wasm/course/submission.ts';
import { lazy } from '../controls/lazy.tsx';
import { readFile } from '../model/openFiles.ts';
import { bareAddress } from '../share/address-bar.ts';
import { framed } from '../share/embedding.ts';
// It shows the request for a network that only the user has.
import '../share/opening.ts';
import { mount } from '../shell/slots.ts';
import { editAssignment } from './author/draft.ts';
import { enter, view } from './view.ts';

const StudentView = lazy(async () => (await import('./student/StudentView.tsx')).StudentView);
const AuthorView = lazy(async () => (await import('./author/AuthorView.tsx')).AuthorView);
const GraderView = lazy(async () => (await import('./grader/GraderView.tsx')).GraderView);

function Course() {
  const open = view.value;
  if (open?.role === 'student') return <StudentView key={open} assignment={open.assignment} teacherCopy={open.key} />;
  if (open?.role === 'grader') return <GraderView key={open} given={open.assignment} received={open.entries} />;
  return open && <AuthorView />;
}

mount('aboveWorkbench', Course);

effect(() => {
  const open = view.value;
  if (open?.role !== 'student') return;
  const { title } = document;
  document.title = `${open.assignment.title} · polycert`;
  return () => {
    document.title = title;
  };
});

/** Its link goes into the address bar, so that a reload comes back to it. */
export function openAsStudent(assignment: Assignment) {
  enter({ role: 'student', assignment: studentCopy(assignment) });
  try {
    if (!framed) history.pushState(null, '', writeAssignmentLink(assignment, bareAddress()));
  } catch {
    // Too large for a link. The answers are still saved, and come back when the file is opened again.
  }
}

export async function openAssignmentLink(link: string) {
  enter({ role: 'student', assignment: studentCopy(await readAssignmentLink(link)) });
}

export async function openSubmissionLink(link: string) {
  enter({ role: 'grader', entries: [{ file: 'the link', submission: readSubmissionLink(link) }] });
}

export async function openAssignmentFile(files: File[]) {
  const [file, other] = files;
  if (!file || other) throw new InputError('Open one assignment at a time.');
  const assignment = await readAssignment(await readFile(file));
  if (assignment.copy === 'student') openAsStudent(assignment);
  else await editAssignment(assignment);
}
