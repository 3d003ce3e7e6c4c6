import { GraduationCap } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/Button.tsx';
import { lazy } from '../controls/lazy.tsx';
import { isLocked } from '../state/restrictions.ts';

const CourseDialog = lazy(async () => (await import('./CourseDialog.tsx')).CourseDialog);

export function CourseButton() {
  const [open, setOpen] = useState(false);
  if (isLocked('export')) return null;
  return (
    <>
      <Button kind="quiet" icon={GraduationCap} label="Assignments" onClick={() => setOpen(true)}>
        <span class="header-word">Assignments</span>
      </Button>
      {open && <CourseDialog onClose={() => setOpen(false)} />}
    </>
  );
}
