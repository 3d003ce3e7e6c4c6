import { effect } from '@preact/signals';
import { opening } from '../../gallery/catalogue.ts';
import { restoreSource, type SourceFiles, source } from '../input/source.ts';
import { openEntry } from '../model/gallery.ts';
import { isReceived } from '../share/address-bar.ts';
import { storeModel } from './models.ts';
import { attempt, messageOf, notify } from './notices.ts';
import { forget, recall, remember } from './storage.ts';
import { requested, setWorkbench, type Workbench } from './workbench.ts';

const dragSaveDelayMs = 150;

let saving = false;
let writes: Promise<unknown> = Promise.resolve();

function saveWork() {
  writes = writes.then(async () => {
    const request = requested.peek();
    if (!request || isReceived(request.document)) return;
    await storeModel(request.document.model, request.loaded.files);
    await remember('workbench', request.document);
  });
}

async function saveSource() {
  const saved = await recall<SourceFiles>('source');
  // A file that no longer reads was only a convenience: the input itself is in the document.
  if (saved && !source.peek()) await restoreSource(saved).catch(() => undefined);
  let written = source.peek()?.files === saved ? saved : null;
  effect(() => {
    const files = source.value?.files;
    if (files !== written) void (files ? remember('source', files) : forget('source'));
    written = files;
  });
}

/** Keeps the work in the browser's store from now on, and brings back the data file that it came from. */
export function startSaving() {
  if (saving) return;
  saving = true;
  effect(() => {
    const timer = setTimeout(saveWork, requested.value?.dragging ? dragSaveDelayMs : 0);
    return () => clearTimeout(timer);
  });
  void saveSource();
}

/** Opens the saved work, or else the first example. */
export async function resume() {
  const saved = await recall<Workbench>('workbench');
  const failure = saved && (await setWorkbench(saved).then(() => undefined, messageOf));
  if (!requested.peek()) await attempt(() => openEntry(opening));
  if (failure && requested.peek()) notify(`Your saved work could not be opened. ${failure}`, 'error');
  startSaving();
}
