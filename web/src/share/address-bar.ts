/** The address is always a link to the work on screen. Back steps over small edits, to another network or link. */
import { computed, effect, signal } from '@preact/signals';
import { getEngine } from '../state/engine.ts';
import type { ModelFiles } from '../state/models.ts';
import { outcome } from '../state/verification.ts';
import { modelFiles, type Workbench, workbench } from '../state/workbench.ts';

/** The state of a history entry that this page wrote. An entry without one is a link from outside. */
export interface OwnEntry {
  work: Workbench;
  /** A network that was edited in the page may be kept nowhere else. */
  files?: ModelFiles;
  /** There may have been edits since. */
  behind?: boolean;
}

/** Set it while the address must stay as it is, as for an assignment. Opening a link clears it. */
export const addressHeld = signal(false);

/** Browsers limit how often a page may rewrite its address. */
const settleMilliseconds = 250;
/** A longer address makes the browser's own interface slow. */
const longestAddress = 100_000;

let received: Workbench | undefined;

/** A link that was opened stays in the address bar, as it came, until its document is edited. */
export function leaveAddressAlone(document: Workbench) {
  received = document;
}

export const isReceived = (document: Workbench) => document === received;
export const ownEntry = (): OwnEntry | null => (history.state?.work ? history.state : null);
export const bareAddress = () => location.pathname + location.search;

let noted: Workbench | undefined;
let editsInBurst = 0;

/** Runs at once on every edit, but touches the history only at the first two of a burst. */
function noteEdit(work: Workbench) {
  if (work === noted) return;
  noted = work;
  const before = ownEntry();
  const isOtherWork = before
    ? before.work.model.name !== work.model.name || before.work.problem.kind !== work.problem.kind
    : received !== undefined || location.hash !== '';
  editsInBurst = isOtherWork ? 1 : editsInBurst + 1;
  const entry: OwnEntry = { work, behind: editsInBurst > 1 };
  if (isOtherWork) history.pushState(entry, '', bareAddress());
  else if (editsInBurst <= 2) history.replaceState(entry, '');
}

async function write(isCurrent: () => boolean) {
  const [{ linkFor, referenceFor }, { version }] = await Promise.all([import('./current-link.ts'), getEngine()]);
  const [document, files, { report, running }] = [workbench.peek(), modelFiles.peek(), outcome.peek()];
  if (!document || !files || !isCurrent()) return;
  const work = { document, files, report: running ? null : report, engine: version };
  const model = referenceFor(work);
  let address = bareAddress();
  try {
    const link = linkFor(work, model, address);
    if (link.length <= longestAddress) address = link;
  } catch {
    // Too large for a link. No link is better than one to earlier work.
  }
  const entry: OwnEntry = { work: document, files: model.files };
  history.replaceState(entry, '', address);
  editsInBurst = 0;
}

export function followWork() {
  const running = computed(() => outcome.value.running);
  effect(() => {
    const document = workbench.value;
    void running.value;
    if (!document || isReceived(document) || addressHeld.value) return;
    try {
      noteEdit(document);
    } catch {
      // A browser may refuse an entry, and the page works without it.
    }
    let current = true;
    const leave = () => {
      current = false;
      clearTimeout(timer);
      removeEventListener('popstate', leave);
    };
    const timer = setTimeout(() => write(() => current).catch(() => undefined), settleMilliseconds);
    addEventListener('popstate', leave);
    return leave;
  });
}
