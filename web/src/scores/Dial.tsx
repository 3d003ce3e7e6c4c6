import { arc } from 'd3-shape';
import { useMemo, useState } from 'preact/hooks';
import type { Input, Range } from '../../../wasm/api/problem.ts';
import { formatCount, formatNumber } from '../controls/format.ts';
import { pictureCanvas } from '../controls/PictureView.tsx';
import { KeyColumn } from '../plots/Key.tsx';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import { pointing } from '../plots/pointing.ts';
import { verdictKey, verdictMarks } from '../plots/verdicts.tsx';
import { type Span, verdictWords } from './spans.ts';

interface Props {
  spans: Span[];
  /** Where the search has cut the range. */
  cuts: number[];
  input: Input;
  /** The counterexample's angle. */
  breaksAt?: number;
  stale: boolean;
}

const radius = 88;
const centre = { x: 128, y: 125 };
/** Half of the thickest span. */
const reach = 13;
const marks = [0, 45, 90, 135, 180, -135, -90, -45];
const mostCuts = 400;

/** Angles are counter-clockwise from the top, as the picture turns. */
const radians = (degrees: number) => (-degrees * Math.PI) / 180;
const at = (degrees: number, distance: number) => ({
  x: distance * Math.sin(radians(degrees)),
  y: -distance * Math.cos(radians(degrees)),
});
const spoke = (degrees: number, from: number, to: number) =>
  `M${at(degrees, from).x} ${at(degrees, from).y}L${at(degrees, to).x} ${at(degrees, to).y}`;

function band([from, to]: Range, half: number): string | undefined {
  const angles = { startAngle: radians(from - 0.2), endAngle: radians(to + 0.2) };
  return arc()({ innerRadius: radius - half, outerRadius: radius + half, ...angles }) ?? undefined;
}

export function Dial({ spans, cuts, input, breaksAt, stale }: Props) {
  const [pointed, setPointed] = useState<number | null>(null);
  const address = useMemo(() => input.picture && pictureCanvas(input.values, input.picture).toDataURL(), [input]);
  const angle = pointed ?? breaksAt ?? 0;
  const span = spans.find(({ range }) =>
    [-360, 0, 360].some((turn) => range[0] <= angle + turn && angle + turn <= range[1]),
  );
  const said = span
    ? `${span.range.map((end) => `${formatNumber(end, 4)}°`).join(' to ')} ${span.verdict === 'falsified' ? '' : 'is '}${verdictWords[span.verdict]}`
    : 'outside the region';
  return (
    <PlotFrame
      title="Rotation dial"
      hint={`The angles, checked in ${formatCount(cuts.length + 1, 'piece')}. Point to turn the picture.`}
      height={2 * centre.y}
      stale={stale}
      readout={pointed === null && breaksAt === undefined ? said : `At ${formatNumber(angle, 4)}°: ${said}`}
      table={() => [['from', 'to', 'verdict'], ...spans.map(({ range, verdict }) => [...range, verdict])]}
      svg={pointing({
        count: 361,
        current: 180 - Math.round(angle),
        columns: 15,
        locate: ({ x, y }) => 180 + Math.round((Math.atan2(x - centre.x, centre.y - y) * 180) / Math.PI),
        onPoint: (item) => setPointed(item === null ? null : 180 - item),
      })}
    >
      {({ width }) => (
        <>
          <g transform={`translate(${centre.x} ${centre.y})`}>
            <circle
              r={radius}
              fill="none"
              stroke="var(--sunken)"
              stroke-width={2 * reach * verdictMarks.certified.thickness}
            />
            {spans.map(({ range, verdict }) => (
              <path
                key={range[0]}
                d={band(range, reach * verdictMarks[verdict].thickness)}
                fill={verdictMarks[verdict].colour}
              />
            ))}
            {cuts.length <= mostCuts && (
              <path
                d={cuts.map((cut) => spoke(cut, radius - reach, radius + reach)).join('')}
                stroke="var(--surface)"
                stroke-width="0.6"
              />
            )}
            <g class="axis" text-anchor="middle">
              {marks.map((mark) => (
                <text key={mark} {...at(mark, radius + 27)} dy="0.33em">
                  {formatNumber(mark)}°
                </text>
              ))}
            </g>
            <image
              href={address}
              x={-44}
              y={-44}
              width={88}
              height={88}
              transform={`rotate(${-angle})`}
              image-rendering="pixelated"
            />
            <path class="marker" d={spoke(angle, 48, radius + 15)} stroke-linecap="round" />
          </g>
          <KeyColumn items={verdictKey()} x={Math.min(width - 78, 2 * centre.x + 16)} y={2 * centre.y} />
        </>
      )}
    </PlotFrame>
  );
}
