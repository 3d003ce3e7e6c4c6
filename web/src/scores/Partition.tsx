import { scaleLinear } from 'd3-scale';
import { useState } from 'preact/hooks';
import type { Noise, Picture } from '../../../wasm/api/problem.ts';
import type { Cell } from '../../../wasm/api/report.ts';
import { formatNumber } from '../controls/format.ts';
import { XAxis } from '../plots/Axes.tsx';
import { KeyColumn, KeyRow } from '../plots/Key.tsx';
import { PixelMap } from '../plots/PixelMap.tsx';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import type { Plotted } from '../plots/plotted.ts';
import { pointing } from '../plots/pointing.ts';
import { verdictKey, verdictMarks } from '../plots/verdicts.tsx';
import { knobs } from '../region/kinds.ts';
import { isLocked } from '../state/restrictions.ts';
import { editRegion } from '../state/workbench.ts';
import { Dial } from './Dial.tsx';
import { noVerdicts, type Span, spansAlong, verdictWords, worst } from './spans.ts';

const stripPitch = 66;

function Strips({ strips, stale }: { strips: { label: string; spans: Span[] }[]; stale: boolean }) {
  const [pointed, setPointed] = useState<number | null>(null);
  const describe = ({ range, verdict }: Span) =>
    `${range.map((end) => formatNumber(end)).join(' to ')} ${verdictWords[verdict]}`;
  const strip = strips[pointed ?? 0];
  return (
    <PlotFrame
      title="Ranges"
      hint="Which values of each parameter are settled."
      height={stripPitch * strips.length + 18}
      stale={stale}
      readout={
        strip &&
        `${strip.label}: ${strip.spans.slice(0, 3).map(describe).join('; ')}${strip.spans.length > 3 ? '; …' : ''}`
      }
      table={() => [
        ['parameter', 'from', 'to', 'verdict'],
        ...strips.flatMap(({ label, spans }) => spans.map(({ range, verdict }) => [label, ...range, verdict])),
      ]}
      svg={pointing({
        count: strips.length,
        current: pointed,
        locate: ({ y }) => Math.floor(y / stripPitch),
        onPoint: setPointed,
      })}
    >
      {({ width }) => (
        <>
          {strips.map(({ label, spans }, row) => {
            const x = scaleLinear([spans[0]?.range[0] ?? 0, spans.at(-1)?.range[1] ?? 0], [16, width - 16]);
            return (
              <g key={label} transform={`translate(0 ${row * stripPitch})`}>
                <text y={12}>{label}</text>
                <XAxis scale={x} across={[18, 42]} />
                {spans.map(({ range: [from, to], verdict }) => (
                  <rect
                    key={from}
                    x={x(from)}
                    y={30 - 12 * verdictMarks[verdict].thickness}
                    width={Math.max(2, x(to) - x(from))}
                    height={24 * verdictMarks[verdict].thickness}
                    fill={verdictMarks[verdict].colour}
                  />
                ))}
              </g>
            );
          })}
          <KeyRow items={verdictKey()} y={stripPitch * strips.length + 8} width={width} />
        </>
      )}
    </PlotFrame>
  );
}

function StickerPlaces({
  noise,
  picture,
  partition,
  stale,
}: {
  noise: Noise & { kind: 'patch' };
  picture: Picture;
  partition: Cell[];
  stale: boolean;
}) {
  const [width, height] = [picture.width - noise.width + 1, picture.height - noise.height + 1];
  const counts = Array.from({ length: width * height }, noVerdicts);
  for (const cell of partition) {
    const place = counts[cell.case];
    if (place) place[cell.verdict]++;
  }
  const verdicts = counts.map(worst);
  const moveThere = (place: number) =>
    editRegion((region) => ({
      ...region,
      noise: { ...noise, at: { x: place % width, y: Math.floor(place / width) } },
    }));
  return (
    <PixelMap
      title="Where the sticker may go"
      hint="A square for each place of its top left corner."
      quantity="verdict"
      {...{ width, height, stale }}
      values={verdicts}
      summary={`${verdicts.filter((verdict) => verdict === 'certified').length} of ${verdicts.length} places certified`}
      describe={(place) => verdictWords[verdicts[place] ?? 'unknown']}
      onChoose={isLocked('region') ? undefined : moveThere}
      draw={(place, side, legendX) => (
        <>
          {Object.entries(verdictMarks).map(([wanted, { colour, thickness }]) => {
            const tall = side * thickness;
            const mark = (index: number) =>
              `M${place(index).x} ${place(index).y + (side - tall) / 2}h${0.9 * side}v${tall}h${-0.9 * side}z`;
            return (
              <path
                key={wanted}
                fill={colour}
                d={verdicts.map((verdict, index) => (verdict === wanted ? mark(index) : '')).join('')}
              />
            );
          })}
          <KeyColumn items={verdictKey()} x={legendX} y={side * height} />
        </>
      )}
    />
  );
}

/** Which parts of a region with parameters, or with many places, are certified, falsified or still open. */
export function Partition({ problem, report, stale }: Plotted) {
  if (problem.kind !== 'local' || !report.detail) return null;
  const { parameters } = report.detail;
  const { noise } = problem.region;
  const { picture } = problem.input;
  const undivided: Cell[] = [{ case: 0, ranges: [], verdict: report.verdict }];
  const partition = report.detail.partition.length > 0 ? report.detail.partition : undivided;
  const strips = parameters.map(({ name, range }, index) => ({
    index,
    name,
    label: knobs.find((knob) => knob.name === name)?.label ?? name,
    spans: spansAlong(partition, index, range),
  }));
  const turn = strips.find(({ name }) => name === 'rotate');
  const others = strips.filter((strip) => strip !== turn);
  const starts = turn ? [...new Set(partition.flatMap(({ ranges }) => ranges[turn.index]?.[0] ?? []))] : [];
  return (
    <>
      {turn && (
        <Dial
          spans={turn.spans}
          cuts={starts.sort((a, b) => a - b).slice(1)}
          input={problem.input}
          breaksAt={report.counterexample?.parameters?.rotate}
          stale={stale}
        />
      )}
      {others.length > 0 && <Strips strips={others} stale={stale} />}
      {noise?.kind === 'patch' && !noise.at && picture && <StickerPlaces {...{ noise, picture, partition, stale }} />}
    </>
  );
}
