import { computed } from '@preact/signals';
import { findByHash, type GalleryEntry, toy } from '../../gallery/catalogue.ts';
import { kindOf } from '../region/kinds.ts';
import { activeView } from '../state/selection.ts';
import { localProblem, settings, setWorkbench, workbench } from '../state/workbench.ts';

/** The gallery's entry for the model on screen, if it is one of the gallery's. */
export const galleryEntry = computed(() => findByHash(workbench.value?.model.sha256 ?? ''));

/** Networks trained on the same data can be asked the same question. */
export function canKeepProblem(entry: GalleryEntry): boolean {
  if (!localProblem.value || galleryEntry.value?.samples !== entry.samples) return false;
  // A network that was trained for another kind of region opens on its own example.
  return ['noise', kindOf(localProblem.value.region)].includes(kindOf(entry.problem.region));
}

/** A small network opens on the view that it was made for, and a large one leaves that view. */
function showBestView(entry: GalleryEntry) {
  if (entry.featureRanges) activeView.value = entry === toy ? 'explain' : 'plane';
  else if (['explain', 'plane'].includes(activeView.peek())) activeView.value = 'scores';
}

export async function openEntry(entry: GalleryEntry, keepProblem = false) {
  const kept = keepProblem && canKeepProblem(entry) ? localProblem.peek() : null;
  const opened = await setWorkbench({
    model: { sha256: entry.sha256, name: entry.file },
    problem: kept ? { ...kept, normalisation: entry.problem.normalisation } : entry.problem,
    options: settings.peek(),
  });
  if (opened && !kept) showBestView(entry);
  return opened;
}
