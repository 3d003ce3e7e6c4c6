/** What the plane's two plots share: their axes, their marks and their key. */
import { scaleLinear } from 'd3-scale';
import type { Range } from '../../../wasm/api/problem.ts';
import { Select } from '../controls/Choice.tsx';
import { shorten } from '../controls/format.ts';
import { type Scale, XAxis, YAxis } from '../plots/Axes.tsx';
import type { PlotSize } from '../plots/PlotFrame.tsx';
import type { Pair } from './slice.ts';

export interface Frame {
  x: Scale;
  y: Scale;
}

const margin = { left: 42, right: 8, top: 24, bottom: 66 };

export const plotHeight = (width: number) =>
  Math.min(width - margin.left - margin.right, 420) + margin.top + margin.bottom;

export function frameFor({ width, height }: PlotSize, view: Pair<Range>): Frame {
  return {
    x: scaleLinear(view[0], [margin.left, width - margin.right]),
    y: scaleLinear(view[1], [height - margin.bottom, margin.top]),
  };
}

export function outline({ x, y }: Frame, points: Pair[]): string {
  return points.length === 0
    ? ''
    : `M${points.map((at) => `${x(at[0]).toFixed(1)} ${y(at[1]).toFixed(1)}`).join('L')}Z`;
}

export function rectangle({ x, y }: Frame, [[left, right], [bottom, top]]: Pair<Range>) {
  return { x: x(left), y: y(top), width: x(right) - x(left), height: y(bottom) - y(top) };
}

export function Axes({ frame: { x, y }, names }: { frame: Frame; names: Pair<string> }) {
  return (
    <>
      <XAxis scale={x} across={y.range()} label={shorten(names[0], 40)} />
      <YAxis scale={y} across={x.range()} label={shorten(names[1], 40)} />
    </>
  );
}

export function Cross({ x, y }: { x: number; y: number }) {
  const strokes = 'M-4 -4L4 4M-4 4L4 -4';
  return (
    <g class="cross" transform={`translate(${x} ${y})`}>
      <path class="halo" d={strokes} />
      <path d={strokes} />
    </g>
  );
}

/** Two different things out of many. Choosing for one axis what the other shows swaps them. */
export function PairChoice(props: { noun: string; names: string[]; pair: Pair; onChange(pair: Pair): void }) {
  const { noun, names, pair, onChange } = props;
  const options = names.map((name, value) => ({ value, label: shorten(name, 24) }));
  const [across, up] = pair;
  return (
    <fieldset class="row pair-choice" aria-label={`${noun} to plot`}>
      <Select
        label="Across"
        value={across}
        options={options}
        onChange={(to) => onChange([to, to === up ? across : up])}
      />
      <Select label="Up" value={up} options={options} onChange={(to) => onChange([to === across ? up : across, to])} />
    </fieldset>
  );
}
