import { computed } from '@preact/signals';
import { findByHash, type GalleryEntry } from '../../gallery/catalogue.ts';
import { localProblem, settings, setWorkbench, workbench } from '../state/workbench.ts';

/** The gallery's entry for the model on screen, if it is one of the gallery's. */
export const galleryEntry = computed(() => findByHash(workbench.value?.model.sha256 ?? ''));

/** Networks trained on the same data can be asked the same question. */
export function canKeepProblem(entry: GalleryEntry): boolean {
  return localProblem.value !== null && galleryEntry.value?.samples === entry.samples;
}

export function openEntry(entry: GalleryEntry, keepProblem = false) {
  const kept = keepProblem && canKeepProblem(entry) ? localProblem.peek() : null;
  return setWorkbench({
    model: { sha256: entry.sha256, name: entry.file },
    problem: kept ? { ...kept, normalisation: entry.problem.normalisation } : entry.problem,
    options: settings.peek(),
  });
}
