import { Play, Square } from 'lucide-preact';
import type { Problem } from '../../../wasm/api/problem.ts';
import type { Report } from '../../../wasm/api/report.ts';
import { Button } from '../controls/Button.tsx';
import { Lockable } from '../controls/Lockable.tsx';
import { galleryEntry } from '../model/gallery.ts';
import { isLocked, isShown } from '../state/restrictions.ts';
import { keepGoing, stop } from '../state/verification.ts';
import { editRegion, editSettings, settings } from '../state/workbench.ts';
import type { State } from './state.ts';

/** The one thing most worth doing next. */
export function NextStep({ state, report, problem }: { state: State; report: Report | null; problem: Problem }) {
  const entry = galleryEntry.value;
  const reason = report?.reason;
  if (state === 'searching' || state === 'checking') {
    return (
      <Button icon={Square} onClick={stop}>
        Stop
      </Button>
    );
  }
  const isCapped = isLocked('method') && settings.value.budget !== undefined && reason === 'budget';
  if (state === 'paused' || (['timeout', 'budget', 'cancelled'].includes(reason ?? '') && !isCapped)) {
    const { budget } = settings.value;
    return (
      <Button
        kind="primary"
        icon={Play}
        onClick={() => keepGoing(isLocked('method') && budget !== undefined ? { budget } : undefined)}
      >
        {report ? 'Keep going' : 'Check it'}
      </Button>
    );
  }
  if (reason === 'imprecise' && report?.method !== 'complete') {
    return (
      <Lockable control="method">
        <Button kind="primary" onClick={() => editSettings({ method: 'complete' })}>
          Use the complete search
        </Button>
      </Lockable>
    );
  }
  if (reason === 'rounding' && report?.arithmetic === 'float32') {
    return (
      <Lockable control="method">
        <Button onClick={() => editSettings({ arithmetic: 'exact' })}>Use exact arithmetic</Button>
      </Lockable>
    );
  }
  const isExample =
    problem.kind === 'local' && JSON.stringify(problem.region) === JSON.stringify(entry?.problem.region);
  if (state !== 'certified' || !entry?.breaking || !isExample || isLocked('region') || !isShown('region')) return null;
  return <Button onClick={() => editRegion((region) => entry.breaking ?? region)}>Try a larger region</Button>;
}
