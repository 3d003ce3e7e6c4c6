import { minIndex } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { formatNumber } from '../controls/format.ts';
import { type Scale, XAxis, YAxis } from '../plots/Axes.tsx';
import { Legend, Lines, type Series } from '../plots/Lines.tsx';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import { pointing } from '../plots/pointing.ts';

interface Props {
  title: string;
  hint: string;
  height: number;
  sizeLabel: string;
  sizes: number[];
  series: Series[];
  yDomain: [number, number];
  format(value: number): string;
  /** The size to read out while none is pointed at. */
  resting?: number;
  onChoose?(size: number): void;
  /** Drawn under the lines. */
  backdrop?(x: Scale, y: Scale): ComponentChildren;
}

/** A line for each domain, against the size of the region. */
export function SizePlot({ sizeLabel, sizes, series, yDomain, format, resting, onChoose, backdrop, ...frame }: Props) {
  const [pointed, setPointed] = useState<number | null>(null);
  const scale = useRef<Scale>(scaleLinear());
  const nearest = (size: number) => minIndex(sizes, (each) => Math.abs(each - size));
  const valuesAt = (size: number) => series.map(({ points }) => points.find(({ x }) => x === size)?.y ?? null);
  const size = sizes[pointed ?? (resting === undefined ? -1 : nearest(resting))];
  const values =
    size === undefined
      ? []
      : valuesAt(size).map((value, index) => `${series[index]?.name} ${value === null ? '–' : format(value)}`);
  return (
    <PlotFrame
      {...frame}
      readout={
        size === undefined || series.every(({ points }) => points.length === 0)
          ? ''
          : `At ${formatNumber(size)}: ${values.join(' · ')}`
      }
      table={() => [[sizeLabel, ...series.map(({ name }) => name)], ...sizes.map((each) => [each, ...valuesAt(each)])]}
      svg={pointing({
        count: sizes.length,
        current: pointed,
        locate: (point) => nearest(scale.current.invert(point.x)),
        onPoint: setPointed,
        onChoose: onChoose && ((index) => onChoose(sizes[index] ?? 0)),
      })}
    >
      {({ width, height }) => {
        const x = scaleLinear([0, sizes.at(-1) ?? 1], [48, width - 16]);
        const y = scaleLinear(yDomain, [height - 36, 30]).nice(5);
        scale.current = x;
        return (
          <>
            {backdrop?.(x, y)}
            <XAxis scale={x} across={y.range()} label={sizeLabel} />
            <YAxis scale={y} across={x.range()} format={format} />
            {pointed !== null && size !== undefined && (
              <line class="zero-line" x1={x(size)} x2={x(size)} y1={30} y2={height - 36} />
            )}
            <Lines series={series} x={x} y={y} dots={sizes.length < 15} />
            <Legend series={series} width={width} />
          </>
        );
      }}
    </PlotFrame>
  );
}
