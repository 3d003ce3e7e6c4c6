import { Share2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/Button.tsx';
import { lazy } from '../controls/lazy.tsx';
import { isLocked } from '../state/restrictions.ts';
import { workbench } from '../state/workbench.ts';

const ShareDialog = lazy(async () => (await import('./ShareDialog.tsx')).ShareDialog);

export function ShareButton() {
  const [open, setOpen] = useState(false);
  if (!workbench.value || isLocked('export')) return null;
  return (
    <>
      <Button kind="primary" icon={Share2} onClick={() => setOpen(true)}>
        Share
      </Button>
      {open && <ShareDialog onClose={() => setOpen(false)} />}
    </>
  );
}
