import { max } from 'd3-array';
import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { HeatLegend, HeatSquares, type Square } from './Heat.tsx';
import { PlotFrame } from './PlotFrame.tsx';
import { pointing } from './pointing.ts';

interface Props {
  title: string;
  hint: string;
  width: number;
  height: number;
  /** One for each pixel, row by row, and their column's name in the CSV. */
  values: ArrayLike<number | string>;
  quantity: string;
  stale: boolean;
  /** Under the plot while no pixel is pointed at. */
  summary: string;
  describe(pixel: number): string;
  onPoint?(pixel: number | null): void;
  onChoose?(pixel: number): void;
  /** Draws the squares and, from `legendX` on, their legend. Without it, the values are shaded. */
  draw?(place: (pixel: number) => Square, side: number, legendX: number): ComponentChildren;
}

const extent = 168;

/** A square for each pixel of a picture. */
export function PixelMap({
  width,
  height,
  values,
  quantity,
  summary,
  describe,
  onPoint,
  onChoose,
  draw,
  ...frame
}: Props) {
  const [pointed, setPointed] = useState<number | null>(null);
  const side = extent / Math.max(width, height);
  const coordinates = (pixel: number) => [pixel % width, Math.floor(pixel / width)] as const;
  const place = (pixel: number) => ({ x: side * coordinates(pixel)[0], y: side * coordinates(pixel)[1] });
  const legendX = side * width + 16;
  const squares = useMemo(() => {
    if (draw) return draw(place, side, legendX);
    const numbers = Float64Array.from(values as ArrayLike<number>);
    const most = max(numbers) ?? 0;
    return (
      <>
        <HeatSquares shares={numbers.map((value) => value / most)} place={place} side={side} />
        <HeatLegend x={legendX} y={side * height - 26} most={most} />
      </>
    );
  }, [values]);
  const current = pointed !== null && pointed < values.length ? pointed : null;
  return (
    <PlotFrame
      {...frame}
      height={side * height}
      readout={current === null ? summary : `Column ${coordinates(current).join(', row ')}: ${describe(current)}`}
      table={() => [
        ['column', 'row', quantity],
        ...Array.from(values, (value, pixel) => [...coordinates(pixel), value]),
      ]}
      svg={pointing({
        count: width * height,
        current,
        columns: width,
        locate: ({ x, y }) => (x >= 0 && x < side * width ? Math.floor(y / side) * width + Math.floor(x / side) : -1),
        onPoint(pixel) {
          setPointed(pixel);
          onPoint?.(pixel);
        },
        onChoose,
      })}
    >
      {() => (
        <>
          {squares}
          {current !== null && <rect class="marker" {...place(current)} width={side} height={side} />}
        </>
      )}
    </PlotFrame>
  );
}
