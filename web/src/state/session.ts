import { effect } from '@preact/signals';
import { findByHash, opening } from '../../gallery/catalogue.ts';
import { restoreSource, type SourceFiles, source } from '../input/source.ts';
import { openEntry } from '../model/gallery.ts';
import { isReceived } from '../share/address-bar.ts';
import { storeModel } from './models.ts';
import { attempt, messageOf, notify } from './notices.ts';
import { forget, recall, remember, withTabStorage } from './storage.ts';
import { requested, setWorkbench, type Workbench } from './workbench.ts';

const dragSaveDelayMs = 150;

const tabKey = 'polycert:work';

let saving = false;
let writes: Promise<unknown> = Promise.resolve();
/** The hash of the model whose work the store has refused. It is not offered again, since that copies it. */
let refused: string | undefined;

function ownWork() {
  const request = requested.peek();
  return request && !isReceived(request.document) ? request : null;
}

function saveWork() {
  writes = writes.then(async () => {
    const request = ownWork();
    if (!request || request.document.model.sha256 === refused) return;
    const { document, loaded } = request;
    if ((await storeModel(document.model, loaded.files)) && (await remember('workbench', document))) return;
    if (findByHash(document.model.sha256)) return;
    refused = document.model.sha256;
    notify(`This browser’s storage is full or blocked. After a reload, open “${document.model.name}” again.`);
  });
}

/** The store is slow to write and is shared with other tabs, so a tab also keeps its own last state. */
function saveInTab() {
  const request = ownWork();
  if (request) withTabStorage((storage) => storage.setItem(tabKey, JSON.stringify(request.document)));
}

function takeFromTab(): Workbench | undefined {
  return withTabStorage((storage) => {
    const text = storage.getItem(tabKey);
    storage.removeItem(tabKey);
    return text === null ? undefined : JSON.parse(text);
  });
}

let leftInTab = takeFromTab();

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
  leftInTab = undefined;
  addEventListener('pagehide', saveInTab);
  addEventListener('pageshow', takeFromTab);
  effect(() => {
    const timer = setTimeout(saveWork, requested.value?.dragging ? dragSaveDelayMs : 0);
    return () => clearTimeout(timer);
  });
  void saveSource();
}

/** Opens the saved work, or else the first example. */
export async function resume() {
  const saved = leftInTab ?? (await recall<Workbench>('workbench'));
  const failure = saved && (await setWorkbench(saved).then(() => undefined, messageOf));
  if (!requested.peek()) await attempt(() => openEntry(opening));
  if (failure && requested.peek()) notify(`Your saved work could not be opened. ${failure}`, 'error');
  startSaving();
}
