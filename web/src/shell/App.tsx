import './shell.css';
import { useEffect } from 'preact/hooks';
import { QuestionDialog } from '../input/QuestionDialog.tsx';
import { isShown } from '../state/restrictions.ts';
import { DropTarget } from './DropTarget.tsx';
import { Header } from './Header.tsx';
import { NoticeBar } from './NoticeBar.tsx';
import { Slot } from './Slot.tsx';
import { listenForShortcuts } from './shortcuts.ts';
import { Workbench } from './Workbench.tsx';

export function App() {
  useEffect(listenForShortcuts, []);
  return (
    <div class="page">
      {isShown('header') && <Header />}
      <main>
        <Slot name="aboveWorkbench" />
        <Workbench />
        <Slot name="footer" />
        <NoticeBar />
        <QuestionDialog />
        <DropTarget />
      </main>
    </div>
  );
}
