import './model.css';
import { computed } from '@preact/signals';
import { ChevronsUpDown, FolderOpen, LoaderCircle } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { FileButton } from '../controls/FileButton.tsx';
import { formatCount, formatPercent } from '../controls/format.ts';
import { Lockable } from '../controls/Lockable.tsx';
import { lazy } from '../controls/lazy.tsx';
import { Step } from '../shell/Step.tsx';
import { model, workbench } from '../state/workbench.ts';
import { galleryEntry } from './gallery.ts';
import { openFiles, opening } from './openFiles.ts';

const GalleryDialog = lazy(async () => (await import('./GalleryDialog.tsx')).GalleryDialog);

const title = computed(() => {
  const entry = galleryEntry.value;
  if (!entry) return workbench.value?.model.name;
  return entry.problem.input.picture?.channels === 1 && entry.id.startsWith('mnist')
    ? `Digits: ${entry.title}`
    : entry.title;
});

const summary = computed(() => {
  const { architecture, accuracy } = galleryEntry.value ?? {};
  if (architecture) return accuracy ? `${architecture} · ${formatPercent(accuracy.share)} accurate` : architecture;
  const { inputSize = 0, outputSize = 0, parameters = 0 } = model.value?.info ?? {};
  return `${formatCount(inputSize, 'input')} · ${formatCount(outputSize, 'output')} · ${formatCount(parameters, 'weight')}`;
});

export function ModelPanel() {
  const [choosing, setChoosing] = useState(false);
  return (
    <Lockable control="model">
      <Step
        title="Network"
        lead="the one to check"
        actions={
          <FileButton kind="quiet" icon={FolderOpen} onFiles={openFiles}>
            Open ONNX
          </FileButton>
        }
      >
        <button type="button" class="button model-button" aria-haspopup="dialog" onClick={() => setChoosing(true)}>
          <span>
            <span class="visually-hidden">Choose a network. Now: </span>
            <strong>{title}</strong>
            <span class="hint">{opening.value === null ? summary : `Opening ${opening.value}…`}</span>
          </span>
          {opening.value === null ? (
            <ChevronsUpDown aria-hidden="true" />
          ) : (
            <LoaderCircle class="spinning" aria-hidden="true" />
          )}
        </button>
        {choosing && <GalleryDialog onClose={() => setChoosing(false)} />}
      </Step>
    </Lockable>
  );
}
