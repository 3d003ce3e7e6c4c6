import './model.css';
import { computed } from '@preact/signals';
import { ChevronsUpDown, FolderOpen, LoaderCircle } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { FileButton } from '../controls/FileButton.tsx';
import { formatCount, formatPercent } from '../controls/format.ts';
import { lazy } from '../controls/lazy.tsx';
import { Step } from '../shell/Step.tsx';
import { isLocked } from '../state/restrictions.ts';
import { model, workbench } from '../state/workbench.ts';
import { galleryEntry } from './gallery.ts';
import { openFiles, opening } from './openFiles.ts';

const GalleryDialog = lazy(async () => (await import('./GalleryDialog.tsx')).GalleryDialog);

const title = computed(() => {
  const entry = galleryEntry.value;
  if (!entry) return workbench.value?.model.name;
  return entry.id.startsWith('mnist') ? `Digit reader: ${entry.title}` : entry.title;
});

const summary = computed(() => {
  const { architecture, accuracy } = galleryEntry.value ?? {};
  if (architecture) return accuracy ? `${architecture} · ${formatPercent(accuracy.share)} accurate` : architecture;
  const { inputSize = 0, outputSize = 0, parameters = 0 } = model.value?.info ?? {};
  return `${formatCount(inputSize, 'input')} · ${formatCount(outputSize, 'output')} · ${formatCount(parameters, 'weight')}`;
});

export function ModelPanel() {
  const [choosing, setChoosing] = useState(false);
  const disabled = isLocked('model');
  const Icon = opening.value === null ? ChevronsUpDown : LoaderCircle;
  const actions = (
    <FileButton kind="quiet" icon={FolderOpen} disabled={disabled} onFiles={openFiles}>
      Open ONNX
    </FileButton>
  );
  return (
    <Step title="Network" lead="the one to check" actions={actions}>
      <button
        type="button"
        class="button model-button"
        aria-haspopup="dialog"
        disabled={disabled}
        onClick={() => setChoosing(true)}
      >
        <span>
          <span class="visually-hidden">Choose a network. Now: </span>
          <strong>{title}</strong>
          <span class="hint">{opening.value === null ? summary : `Opening ${opening.value}…`}</span>
        </span>
        <Icon class={Icon === LoaderCircle ? 'spinning' : undefined} aria-hidden="true" />
      </button>
      {choosing && <GalleryDialog onClose={() => setChoosing(false)} />}
    </Step>
  );
}
