import type { RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { outcome } from '../state/verification.ts';
import { problem } from '../state/workbench.ts';
import { sentence, stateOf } from './state.ts';
import { VerdictTitle } from './VerdictPanel.tsx';

function Dock() {
  const state = stateOf(outcome.value);
  return (
    <div class="verdict-dock" data-state={state} aria-hidden="true">
      <VerdictTitle state={state} />
      <p>{problem.value && sentence(state, problem.value, outcome.value)}</p>
    </div>
  );
}

/** Repeats the verdict at the foot of the window while the workbench is in view and the verdict's heading is not. */
export function VerdictDock({ workbench }: { workbench: RefObject<HTMLElement | null> }) {
  const [wanted, setWanted] = useState(false);
  useEffect(() => {
    const [whole, heading] = [workbench.current, workbench.current?.querySelector('.verdict h2')];
    if (!whole || !heading) return;
    const inView = new Map<Element, boolean>();
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) inView.set(target, isIntersecting);
        setWanted(inView.get(whole) === true && !inView.get(heading));
      },
      // What the dock would cover does not count as in view.
      { rootMargin: '0px 0px -72px' },
    );
    observer.observe(whole);
    observer.observe(heading);
    return () => observer.disconnect();
  }, []);
  return wanted ? <Dock /> : null;
}
