import { redo, undo } from '../state/history.ts';
import { isLocked } from '../state/restrictions.ts';

/** Whether keys and pastes belong to a text field or a dialog, rather than to the workbench. */
export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.closest('textarea, input[type=text], input[type=url], dialog') !== null;
}

export function listenForShortcuts() {
  const onKeyDown = (event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || isTyping(event) || isLocked('region')) return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) redo();
    else undo();
  };
  addEventListener('keydown', onKeyDown);
  return () => removeEventListener('keydown', onKeyDown);
}
