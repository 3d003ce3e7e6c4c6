import { lazy } from '../controls/lazy.tsx';
import { NoBounds } from '../plots/NoBounds.tsx';
import { plotted } from '../plots/plotted.ts';
import { ClassIntervals } from './ClassIntervals.tsx';
import { Influence } from './Influence.tsx';
import { Margins } from './Margins.tsx';
import { SearchProgress } from './SearchProgress.tsx';

const Partition = lazy(async () => (await import('./Partition.tsx')).Partition);

export function ScoresView() {
  const data = plotted.value;
  if (!data) return <NoBounds />;
  const { problem, report } = data;
  const noise = problem.kind === 'local' ? problem.region.noise : undefined;
  const isPartitioned = Boolean(report.detail?.parameters.length) || (noise?.kind === 'patch' && !noise.at);
  return (
    <div class="plots">
      {isPartitioned && <Partition {...data} />}
      <ClassIntervals {...data} />
      <Margins {...data} />
      {!isPartitioned && <Influence {...data} />}
      <SearchProgress />
    </div>
  );
}
