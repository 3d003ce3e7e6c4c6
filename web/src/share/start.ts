/** Ties sharing and hosting into the page. The code that reads links is fetched only when there is one to read. */
import { effect } from '@preact/signals';
import { CourseButton } from '../course/CourseButton.tsx';
import { OfflineStatus } from '../hosting/OfflineStatus.tsx';
import { saveForOffline } from '../hosting/offline.ts';
import { mount } from '../shell/slots.ts';
import { attempt } from '../state/notices.ts';
import { resume, startSaving } from '../state/session.ts';
import { outcome } from '../state/verification.ts';
import { setWorkbench, workbench } from '../state/workbench.ts';
import { addressHeld, followWork, isReceived, type OwnEntry, ownEntry } from './address-bar.ts';
import { framed } from './embedding.ts';
import { ShareButton } from './ShareButton.tsx';
import { endVisit, opening, refusal, table } from './visit.ts';

/** Leaves the network to what the first screen still needs. */
const offlineDelayMilliseconds = 1500;

const pointsInsidePage = () => document.getElementById(location.hash.slice(1)) !== null;
const hasLink = () => location.hash !== '' && !pointsInsidePage();

async function reopen({ work, files }: OwnEntry): Promise<boolean> {
  return setWorkbench(work, { files }).then(
    () => true,
    () => false,
  );
}

async function openAddress(entry: OwnEntry | null) {
  // The work on screen belongs to the entry that was left, and must not be written into this one.
  addressHeld.value = true;
  endVisit();
  if (!(entry && (await reopen(entry)))) {
    if (hasLink()) return void attempt(async () => (await import('./opening.ts')).openLink(location.hash));
    await resume();
  }
  addressHeld.value = false;
}

/** Work becomes the user's own once they change it. Until then, a link must not replace what they had saved. */
function adoptOwnWork() {
  effect(() => {
    const document = workbench.value;
    if (!document || isReceived(document)) return;
    if (refusal.peek() || opening.peek()) endVisit();
    if (!framed) startSaving();
  });
}

function saveOfflineLater() {
  const stopWatching = effect(() => {
    if (!outcome.value.report && !refusal.value && !table.value) return;
    queueMicrotask(() => stopWatching());
    setTimeout(saveForOffline, offlineDelayMilliseconds);
  });
}

/** Opens the link in the address, if there is one, and otherwise the saved work. */
export async function startSharing() {
  mount('header', CourseButton);
  mount('header', ShareButton);
  mount('footer', OfflineStatus);
  adoptOwnWork();
  // A frame's history is its parent's too.
  if (!framed) followWork();
  saveOfflineLater();
  addEventListener('popstate', () => pointsInsidePage() || openAddress(ownEntry()));
  const entry = ownEntry();
  // In the middle of a burst of edits, the browser's store is ahead of the entry.
  if (entry?.behind) await resume();
  else await openAddress(entry);
}
