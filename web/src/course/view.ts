/** Which of the course's views is open, if any. They stand above the workbench. */
import { signal } from '@preact/signals';
import type { Assignment } from '../../../wasm/course/assignment.ts';
import type { Entry } from '../../../wasm/course/grading/intake.ts';
import { addressHeld, bareAddress } from '../share/address-bar.ts';
import { endVisit, visitSignal } from '../share/visit.ts';
import { restrictions } from '../state/restrictions.ts';
import { resume } from '../state/session.ts';
import { closeWorkbench, workbench } from '../state/workbench.ts';

export type View =
  /** `key` is the teacher's copy, in a preview. */
  | { role: 'student'; assignment: Assignment; key?: Assignment }
  | { role: 'author' }
  | { role: 'grader'; assignment?: Assignment; entries?: Entry[] };

export const view = signal<View | null>(null);

/** The view lasts until another is entered, or the browser goes to another address. */
export function enter(next: View) {
  const leaving = view.peek();
  endVisit();
  const before = restrictions.peek();
  visitSignal().addEventListener('abort', () => {
    view.value = null;
    restrictions.value = before;
  });
  view.value = next;
  addressHeld.value = next.role !== 'author';
  if (next.role !== 'author') closeWorkbench();
  else if (leaving?.role === 'student' || !workbench.peek()) void resume();
  scrollTo(0, 0);
}

export async function leave() {
  const wasAuthor = view.peek()?.role === 'author';
  endVisit();
  if (wasAuthor) return;
  history.pushState(null, '', bareAddress());
  await resume();
  addressHeld.value = false;
}
