/** The assignment being written. It may be unfinished, so it is checked only when it is used. */
import { signal } from '@preact/signals';
import type { Assignment } from '../../../../wasm/course/assignment.ts';
import { notify } from '../../state/notices.ts';
import { recall, remember } from '../../state/storage.ts';
import { enter } from '../view.ts';

const storageKey = 'assignment-draft';

export const draft = signal<Assignment | null>(null);
/** The id of the task that is being edited. It outlasts a preview. */
export const chosen = signal<string | undefined>(undefined);
export const isDraftKept = signal(true);

export const savedDraft = async () => draft.peek() ?? (await recall<Assignment>(storageKey));

export function setDraft(assignment: Assignment) {
  draft.value = assignment;
  void remember(storageKey, assignment).then((stored) => {
    isDraftKept.value = stored;
  });
}

/** There is one draft, so the one that is replaced can be had back. */
export async function editAssignment(assignment: Assignment) {
  const before = await savedDraft();
  setDraft(assignment);
  chosen.value = undefined;
  enter({ role: 'author' });
  if (before && before.tasks.length > 0 && JSON.stringify(before) !== JSON.stringify(assignment)) {
    notify(`This replaces your draft “${before.title}”.`, 'info', { label: 'Undo', run: () => setDraft(before) });
  }
}

export function blankAssignment(): Assignment {
  const [tag = 0] = crypto.getRandomValues(new Uint32Array(1));
  const id = `assignment-${tag.toString(36)}`;
  return {
    format: 'polycert-assignment',
    version: 1,
    copy: 'teacher',
    id,
    title: 'Untitled',
    text: '',
    identity: 'student ID',
    tasks: [],
  };
}
