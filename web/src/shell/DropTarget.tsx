import { useEffect, useState } from 'preact/hooks';
import { openFiles } from '../model/openFiles.ts';
import { isLocked } from '../state/restrictions.ts';
import { isTyping } from './shortcuts.ts';

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') === true;

/** Files may be dropped or pasted anywhere, unless a part of the page has already taken them. */
export function DropTarget() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listeners = new AbortController();
    const take = (event: Event, transfer: DataTransfer | null) => {
      const files = [...(transfer?.files ?? [])];
      if (files.length === 0 || event.defaultPrevented) return;
      event.preventDefault();
      void openFiles(files);
    };
    const onDragOver = (event: DragEvent) => {
      setOver(carriesFiles(event) && !event.defaultPrevented);
      if (carriesFiles(event)) event.preventDefault();
    };
    addEventListener('dragover', onDragOver, listeners);
    addEventListener('dragleave', (event) => event.relatedTarget === null && setOver(false), listeners);
    addEventListener('drop', () => setOver(false), { signal: listeners.signal, capture: true });
    addEventListener('drop', (event) => take(event, event.dataTransfer), listeners);
    addEventListener('paste', (event) => isTyping(event) || take(event, event.clipboardData), listeners);
    return () => listeners.abort();
  }, []);
  if (!over || (isLocked('model') && isLocked('input'))) return null;
  return (
    <div class="drop-target">
      <strong>Drop to open</strong>
      <p>An ONNX network, a picture, a data file or a VNN-LIB property. Nothing leaves this computer.</p>
    </div>
  );
}
