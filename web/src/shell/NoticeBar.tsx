import './notices.css';
import { Info, TriangleAlert, X } from 'lucide-preact';
import { Button } from '../controls/Button.tsx';
import { notice } from '../state/notices.ts';

export function NoticeBar() {
  if (!notice.value) return null;
  const { kind, text, action } = notice.value;
  const Icon = kind === 'error' ? TriangleAlert : Info;
  const dismiss = () => {
    notice.value = null;
  };
  return (
    <div class={`notice ${kind}`} role={kind === 'error' ? 'alert' : 'status'}>
      <Icon aria-hidden="true" />
      <p>{text}</p>
      {action && (
        <Button
          onClick={() => {
            dismiss();
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <Button kind="quiet" icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  );
}
