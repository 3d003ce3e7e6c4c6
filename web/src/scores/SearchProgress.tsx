import { computed, effect, signal } from '@preact/signals';
import { scaleLinear } from 'd3-scale';
import type { Report } from '../../../wasm/api/report.ts';
import { formatCount, formatPercent, formatSeconds } from '../controls/format.ts';
import { XAxis, YAxis } from '../plots/Axes.tsx';
import { Legend, Lines, type Series } from '../plots/Lines.tsx';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import { report } from '../state/verification.ts';
import { shown } from '../state/workbench.ts';

type Moment = Pick<Report, 'margin'> & Report['work'] & { seconds: number };

/** The reports of the run on screen. It is kept whichever view is open, and ends with the run. */
const moments = signal<Moment[]>([]);
let followed: unknown;

effect(() => {
  const latest = report.value;
  const earlier = followed === shown.value ? moments.peek() : [];
  followed = shown.value;
  moments.value = latest
    ? [...earlier, { ...latest.work, margin: latest.margin, seconds: latest.seconds.analysis }]
    : earlier;
});

/** A run that ends soon after its first pass has no progress worth a plot. */
export const hasSearched = computed(() => moments.value.length >= 3);

export function SearchProgress() {
  const history = moments.value;
  const [first, last] = [history.find(({ margin }) => margin !== null), history.at(-1)];
  if (!last) return null;
  const gap = Math.min(0, first?.margin ?? 0);
  const line = (share: (moment: Moment) => number) =>
    history.map((moment) => ({ x: moment.seconds, y: share(moment) }));
  const series: Series[] = [
    { name: 'Proved', colour: 'var(--accent)', points: line(({ settled }) => settled) },
    {
      name: 'Gap closed',
      colour: 'var(--interval)',
      dashes: '5 4',
      points: line(({ margin }) => (margin === null ? 0 : Math.min(1, Math.max(0, 1 - margin / gap)))),
    },
  ].slice(0, gap < 0 ? 2 : 1);
  return (
    <PlotFrame
      title="The search’s progress"
      hint="The share proved, and the margin’s rise towards zero."
      height={168}
      readout={`${formatCount(last.subproblems, 'subproblem')} in ${formatSeconds(last.seconds)}`}
      table={() => [
        ['seconds', 'margin', 'settled', 'subproblems', 'work'],
        ...history.map(({ seconds, margin, settled, subproblems, units }) => [
          seconds,
          margin,
          settled,
          subproblems,
          units,
        ]),
      ]}
    >
      {({ width, height }) => {
        const x = scaleLinear([0, last.seconds], [40, width - 16]).nice(4);
        const y = scaleLinear([0, 1], [height - 20, 26]);
        return (
          <>
            <XAxis scale={x} across={y.range()} ticks={x.ticks(4)} format={(seconds) => `${seconds} s`} />
            <YAxis scale={y} across={x.range()} ticks={[0, 0.5, 1]} format={formatPercent} />
            <Lines series={series} x={x} y={y} />
            <Legend series={series} width={width} />
          </>
        );
      }}
    </PlotFrame>
  );
}
