import { CheckCheck, CirclePause, LoaderCircle, type LucideIcon, OctagonX, TrendingUp } from 'lucide-preact';
import { type Outcome, outcomeTitles } from '../../../wasm/links/replay.ts';

const icons: Record<Outcome, LucideIcon> = {
  reproduced: CheckCheck,
  improved: TrendingUp,
  'not-finished': CirclePause,
  'not-reproduced': OctagonX,
};

/** With no outcome, the check is still running. */
export function OutcomeLabel({ outcome }: { outcome?: Outcome }) {
  const Icon = outcome ? icons[outcome] : LoaderCircle;
  return (
    <span class={`claim-outcome ${outcome ?? ''}`}>
      <Icon aria-hidden="true" class={outcome ? undefined : 'spinning'} />
      {outcome ? outcomeTitles[outcome] : 'Checking the claim…'}
    </span>
  );
}
