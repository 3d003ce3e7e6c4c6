import { computed, effect, signal } from '@preact/signals';
import type { Problem } from '../../../wasm/api/problem.ts';
import { editProblem, requested } from './workbench.ts';

const stepsKept = 100;

const history = signal<{ past: Problem[]; future: Problem[] }>({ past: [], future: [] });
let present: Problem | undefined;
/** A whole drag is one step. */
let inGesture = false;

export const canUndo = computed(() => history.value.past.length > 0);
export const canRedo = computed(() => history.value.future.length > 0);

function travel(from: 'past' | 'future', to: 'past' | 'future') {
  const steps = history.peek();
  const target = steps[from].at(-1);
  if (!target || !present) return;
  history.value = { ...steps, [from]: steps[from].slice(0, -1), [to]: [...steps[to], present] };
  present = target;
  inGesture = false;
  editProblem(() => target);
}

export const undo = () => travel('past', 'future');
export const redo = () => travel('future', 'past');

export function startRecording() {
  effect(() => {
    const request = requested.value;
    if (!request || request.document.problem === present) return;
    if (!request.edited || !present) history.value = { past: [], future: [] };
    else if (!(request.dragging && inGesture)) {
      history.value = { past: [...history.peek().past.slice(1 - stepsKept), present], future: [] };
    }
    present = request.document.problem;
    inGesture = request.dragging === true;
  });
  const endGesture = () => {
    inGesture = false;
  };
  addEventListener('pointerdown', endGesture, { capture: true });
}
