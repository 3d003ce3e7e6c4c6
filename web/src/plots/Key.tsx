import { sum } from 'd3-array';
import type { ComponentChildren } from 'preact';

/** The mark is drawn about the origin. */
export type KeyItem = [label: string, mark: ComponentChildren];

interface Props {
  items: KeyItem[];
  y: number;
  /** Half the width of a mark. */
  reach?: number;
}

const columnPitch = 17;
const widestGap = 16;

/** At the size of an axis's text. */
const textWidth = (text: string) => 6.7 * text.length - 3.2 * (text.match(/[iIlftr ]/g)?.length ?? 0);

function Entry({ item: [label, mark], x, y, reach }: { item: KeyItem; x: number; y: number; reach: number }) {
  return (
    <g transform={`translate(${x + reach} ${y})`}>
      {mark}
      <text class="axis" x={reach + 5} dy="0.33em">
        {label}
      </text>
    </g>
  );
}

/** A row of marks and their meanings. It is part of the plot's picture, so that an export keeps it. */
export function KeyRow({ items, y, width, reach = 7 }: Props & { width: number }) {
  const widths = items.map(([label]) => 2 * reach + 7 + textWidth(label));
  const gap = Math.min(widestGap, (width - sum(widths)) / items.length);
  return items.map((item, index) => (
    <Entry key={item[0]} item={item} x={sum(widths.slice(0, index)) + gap * index} y={y} reach={reach} />
  ));
}

/** The same as a column, which ends at `y`. */
export function KeyColumn({ items, x, y, reach = 7 }: Props & { x: number }) {
  return items.map((item, index) => (
    <Entry key={item[0]} item={item} x={x} y={y - columnPitch * (items.length - index - 0.5)} reach={reach} />
  ));
}
