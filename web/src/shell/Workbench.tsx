import { LoaderCircle } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useResize } from '../controls/useResize.ts';
import { InputPanel } from '../input/InputPanel.tsx';
import { ModelPanel } from '../model/ModelPanel.tsx';
import { RegionPanel } from '../region/RegionPanel.tsx';
import { notice } from '../state/notices.ts';
import { isShown, restrictions } from '../state/restrictions.ts';
import { model } from '../state/workbench.ts';
import { VerdictDock } from '../verdict/VerdictDock.tsx';
import { VerdictPanel } from '../verdict/VerdictPanel.tsx';
import { slots } from './slots.ts';
import { Views } from './Views.tsx';

function Question() {
  const steps = useResize<HTMLDivElement>(({ style, offsetHeight }) =>
    style.setProperty('--height', `${offsetHeight}px`),
  );
  return (
    <div class="card question">
      <div class="steps" ref={steps}>
        {isShown('model') && <ModelPanel />}
        {isShown('input') && <InputPanel />}
        {isShown('region') && <RegionPanel />}
      </div>
    </div>
  );
}

export function Workbench() {
  const whole = useRef<HTMLDivElement>(null);
  const [enlarged, setEnlarged] = useState(false);
  // Other restrictions may hide the plots, and with them the way back.
  useEffect(() => setEnlarged(false), [restrictions.value]);
  if (!model.value) {
    if (notice.value || slots.aboveWorkbench.value.length > 0) return null;
    return (
      <p class="starting row muted" role="status">
        <LoaderCircle class="spinning" aria-hidden="true" /> Starting the verifier…
      </p>
    );
  }
  return (
    <>
      <div class={enlarged ? 'workbench enlarged' : 'workbench'} ref={whole}>
        {(isShown('model') || isShown('input') || isShown('region')) && <Question />}
        <div class="answer">
          <VerdictPanel />
          <Views enlarged={enlarged} onEnlarge={setEnlarged} />
        </div>
      </div>
      {isShown('verdict') && <VerdictDock workbench={whole} />}
    </>
  );
}
