import { computed, effect, untracked } from '@preact/signals';
import { crash, discardEngine } from './engine.ts';
import { loadModel } from './models.ts';
import { messageOf, notify } from './notices.ts';
import { activeView } from './selection.ts';
import { withTabStorage } from './storage.ts';
import { outcome } from './verification.ts';
import { requested, submit, type Workbench, workbench } from './workbench.ts';

const markerKey = 'polycert:unfinished';
const restartsPerDocument = 3;

/** Whether this tab's last run ended in a crash, of the engine or of the whole page. */
export const reloadedAfterCrash = withTabStorage((storage) => storage.getItem(markerKey) !== null) ?? false;

const mark = (unfinished: boolean) =>
  withTabStorage((storage) => (unfinished ? storage.setItem(markerKey, '') : storage.removeItem(markerKey)));

let suspect = { document: null as Workbench | null, crashes: 0 };

async function restart(cause: Error) {
  discardEngine();
  // A view may have been the cause, and would start the same work again.
  activeView.value = 'scores';
  try {
    const files = requested.peek()?.loaded.files;
    const loaded = files && (await loadModel(files));
    const current = requested.peek();
    if (current && loaded && current.loaded.files === files)
      submit({ document: current.document, loaded, paused: true });
    else await loaded?.model.dispose();
    notify(`The engine crashed and has been restarted. Your work is kept. Cause: ${cause.message}`, 'error');
  } catch (error) {
    notify(`The engine crashed and could not be restarted. Reload the page. Cause: ${messageOf(error)}`, 'error');
  }
  crash.value = null;
}

function recover(cause: Error) {
  const document = requested.peek()?.document ?? null;
  suspect = { document, crashes: document === suspect.document ? suspect.crashes + 1 : 1 };
  mark(true);
  if (suspect.crashes <= restartsPerDocument) void restart(cause);
  else
    notify(`The engine keeps crashing. (${cause.message})`, 'error', {
      label: 'Restart it',
      run: () => restart(cause),
    });
}

/** Replaces a crashed engine, and leaves word for the next page load not to run the same thing unasked. */
export function startRecovering() {
  effect(() => {
    const cause = crash.value;
    if (cause) untracked(() => recover(cause));
  });
  const phase = computed(() => {
    const { running, report } = outcome.value;
    if (!workbench.value) return 'idle';
    return running ? 'running' : report ? 'finished' : 'idle';
  });
  effect(() => {
    if (phase.value !== 'idle') mark(phase.value === 'running');
  });
  addEventListener('pagehide', () => phase.peek() === 'running' && !crash.peek() && mark(false));
}
