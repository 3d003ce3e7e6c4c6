import { Info } from 'lucide-preact';
import type { Problem } from '../../../wasm/api/problem.ts';
import type { Report } from '../../../wasm/api/report.ts';

export const hasSeveralCases = ({ detail }: Report) => (detail?.cases ?? 1) > 1;

/** Of a region with several cases, the engine details only the first. `what` names the plots that this affects. */
export function FirstCaseNote({ problem, what }: { problem: Problem; what: string }) {
  const [first, all] =
    problem.kind === 'vnnlib'
      ? ['the first of the property’s input regions', 'them all']
      : ['the sticker at its first place, the top left corner', 'every place'];
  return (
    <p class="plot-note" role="note">
      <Info aria-hidden="true" />
      {`${what} are for ${first}. The verdict covers ${all}.`}
    </p>
  );
}
