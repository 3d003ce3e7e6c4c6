import { scaleLinear } from 'd3-scale';
import type { ComponentChildren, ComponentProps } from 'preact';
import { shorten } from '../controls/format.ts';
import { type Scale, XAxis } from './Axes.tsx';
import { PlotFrame } from './PlotFrame.tsx';
import { pointing } from './pointing.ts';

interface Props extends Pick<ComponentProps<typeof PlotFrame>, 'title' | 'hint' | 'table' | 'readout' | 'stale'> {
  /** The numbers of the things that get a row. */
  items: number[];
  /** How many there are, with those that get none. */
  total: number;
  name(item: number): string;
  /** The item whose name is bold, and the one that is pointed at. */
  chief?: number;
  current: number | null;
  onPoint(item: number | null): void;
  domain: number[];
  /** Written at the end of an item's row. */
  figure?(item: number): string;
  /** Where to rule a line across the rows. */
  rule?: number;
  /** An item's marks, about the middle of its row. */
  children(item: number, x: Scale): ComponentChildren;
}

/** Beyond this many, a plot shows those that matter most; its CSV has them all. */
const mostRows = 16;
const longestLabel = 22;

/** The items with the highest `importance`, in their own order. */
export function mostImportant(count: number, importance: (item: number) => number, most = mostRows): number[] {
  const items = Array.from({ length: count }, (_, item) => item);
  if (count <= most) return items;
  const ranked = items.sort((a, b) => importance(b) - importance(a));
  return ranked.slice(0, most).sort((a, b) => a - b);
}

export function Bar({ from, to, colour }: { from: number; to: number; colour: string }) {
  return (
    <rect x={Math.min(from, to)} y={-6} width={Math.max(1.5, Math.abs(to - from))} height={12} rx={3} fill={colour} />
  );
}

/** A labelled row for each item, over one axis. */
export function RowPlot(props: Props) {
  const { items, total, name, chief, current, onPoint, domain, figure, rule, children, ...frame } = props;
  const labels = items.map((item) => shorten(name(item), longestLabel));
  const left = 16 + 6.6 * Math.max(...labels.map((label) => label.length));
  const pitch = items.length <= 5 ? 34 : 23;
  const bottom = pitch * items.length;
  const pointed = items.indexOf(current ?? -1);
  return (
    <PlotFrame
      {...frame}
      hint={
        items.length < total ? `${frame.hint} Shown: the ${items.length} of ${total} that matter most.` : frame.hint
      }
      height={bottom + 20}
      svg={pointing({
        count: items.length,
        current: pointed < 0 ? null : pointed,
        locate: ({ y }) => Math.floor(y / pitch),
        onPoint: (row) => onPoint(items[row ?? -1] ?? null),
      })}
    >
      {({ width }) => {
        const x = scaleLinear(domain, [left, width - (figure ? 62 : 12)])
          .nice(6)
          .clamp(true);
        return (
          <>
            {pointed >= 0 && <rect class="highlight" y={pointed * pitch} width={width} height={pitch} rx={4} />}
            <XAxis scale={x} across={[0, bottom]} />
            {rule !== undefined && <line class="rule" x1={x(rule)} x2={x(rule)} y2={bottom} />}
            {items.map((item, row) => (
              <g key={item} transform={`translate(0 ${pitch * (row + 0.5)})`} text-anchor="end">
                <text x={left - 10} dy="0.33em" font-weight={item === chief ? 700 : undefined}>
                  {labels[row]}
                </text>
                {children(item, x)}
                {figure && (
                  <text x={width - 4} dy="0.33em" fill="var(--muted)">
                    {figure(item)}
                  </text>
                )}
              </g>
            ))}
          </>
        );
      }}
    </PlotFrame>
  );
}
