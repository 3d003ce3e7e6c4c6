import { lazy } from '../controls/lazy.tsx';
import { WidthByLayer } from '../layers/ByLayer.tsx';
import { FirstCaseNote, hasSeveralCases } from '../plots/FirstCaseNote.tsx';
import { NoBounds } from '../plots/NoBounds.tsx';
import { type Plotted, plotted } from '../plots/plotted.ts';
import { isShown } from '../state/restrictions.ts';
import { ClassIntervals } from './ClassIntervals.tsx';
import { Influence } from './Influence.tsx';
import { Margins } from './Margins.tsx';
import { hasSearched, SearchProgress } from './SearchProgress.tsx';

const Partition = lazy(async () => (await import('./Partition.tsx')).Partition);

/** How the verdict came about: by a search if there was one, and otherwise layer by layer. */
function Course({ info, report, stale }: Plotted) {
  const bounds = report.detail?.layers ?? [];
  if (hasSearched.value) return <SearchProgress />;
  if (!isShown('layers') || bounds.length === 0) return null;
  return <WidthByLayer info={info} bounds={bounds} selected={info.scoresLayer} stale={stale} />;
}

export function ScoresView() {
  const data = plotted.value;
  if (!data) return <NoBounds />;
  const { problem, report } = data;
  const noise = problem.kind === 'local' ? problem.region.noise : undefined;
  const isPartitioned = Boolean(report.detail?.parameters.length) || (noise?.kind === 'patch' && !noise.at);
  return (
    <div class="stack">
      {hasSeveralCases(report) && (
        <FirstCaseNote problem={problem} what={isPartitioned ? 'Margins and widths' : 'Margins, costs and widths'} />
      )}
      <div class="plots">
        {isPartitioned && <Partition {...data} />}
        {isPartitioned && <Course {...data} />}
        <ClassIntervals {...data} />
        <Margins {...data} />
        {!isPartitioned && <Influence {...data} />}
        {!isPartitioned && <Course {...data} />}
      </div>
    </div>
  );
}
