import { CloudAlert, CloudCheck, CloudDownload } from 'lucide-preact';
import { offlineState } from './offline.ts';
import './hosting.css';

const states = {
  saving: { Icon: CloudDownload, text: 'Saving for offline use…' },
  ready: { Icon: CloudCheck, text: 'Ready offline' },
  failed: { Icon: CloudAlert, text: 'Not saved for offline use' },
};

export function OfflineStatus() {
  if (offlineState.value === 'unavailable') return null;
  const { Icon, text } = states[offlineState.value];
  return (
    <span class="hint offline-status" aria-live="polite" title={text}>
      <Icon aria-hidden="true" />
      <span>{text}</span>
    </span>
  );
}
