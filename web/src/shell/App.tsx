import './shell.css';
import { LoaderCircle } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { InputPanel } from '../input/InputPanel.tsx';
import { QuestionDialog } from '../input/QuestionDialog.tsx';
import { ModelPanel } from '../model/ModelPanel.tsx';
import { RegionPanel } from '../region/RegionPanel.tsx';
import { notice } from '../state/notices.ts';
import { isShown } from '../state/restrictions.ts';
import { model } from '../state/workbench.ts';
import { VerdictPanel } from '../verdict/VerdictPanel.tsx';
import { DropTarget } from './DropTarget.tsx';
import { Header } from './Header.tsx';
import { NoticeBar } from './NoticeBar.tsx';
import { Slot } from './Slot.tsx';
import { listenForShortcuts } from './shortcuts.ts';
import { slots } from './slots.ts';
import { Views } from './Views.tsx';

function Workbench() {
  if (!model.value) {
    if (notice.value || slots.aboveWorkbench.value.length > 0) return null;
    return (
      <p class="starting row muted" role="status">
        <LoaderCircle class="spinning" aria-hidden="true" /> Starting the verifier…
      </p>
    );
  }
  return (
    <div class="workbench">
      {(isShown('model') || isShown('input') || isShown('region')) && (
        <div class="card question">
          {isShown('model') && <ModelPanel />}
          {isShown('input') && <InputPanel />}
          {isShown('region') && <RegionPanel />}
        </div>
      )}
      <div class="answer">
        <Slot name="aboveVerdict" />
        <VerdictPanel />
        <Views />
      </div>
    </div>
  );
}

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
