import { minIndex, extent as spanOf } from 'd3-array';
import { polygonArea } from 'd3-polygon';
import { useId, useState } from 'preact/hooks';
import type { Model } from '../../../wasm/api/engine.ts';
import type { Problem, Range } from '../../../wasm/api/problem.ts';
import { domains as comparedDomains, type Domain } from '../compare/domains.ts';
import { formatNumber, shorten } from '../controls/format.ts';
import { useTask } from '../controls/useTask.ts';
import { type KeyItem, KeyRow } from '../plots/Key.tsx';
import { PlotFrame, type PlotSize } from '../plots/PlotFrame.tsx';
import { outputName } from '../state/names.ts';
import { report } from '../state/verification.ts';
import { settings } from '../state/workbench.ts';
import { methodNames, rivalsOf } from '../verdict/words.ts';
import { Axes, Cross, frameFor, outline, PairChoice, plotHeight, rectangle } from './frame.tsx';
import { corners, cut, findReach, type Reach } from './polygon.ts';
import { both, extent, type Pair, scaled, viewAround } from './slice.ts';

const domains = comparedDomains.map(({ method }) => method);

/** A polygon this many times wider than the narrowest runs off the plot, rather than shrinking the others to dots. */
const widestShown = 6;

function boxAround(points: Pair[]): Pair<Range> {
  return both((axis) => {
    const [lower = 0, upper = 0] = spanOf(points, (point) => point[axis]);
    return [lower, upper];
  });
}

function viewOf({ polygons, samples }: Reach): { view: Pair<Range>; beyond: Domain[] } {
  const width = (domain: Domain) =>
    polygons[domain].length > 0 ? Math.max(...boxAround(polygons[domain]).map(extent)) : Infinity;
  const narrowest = Math.min(...domains.map(width));
  const beyond = domains.filter((domain) => width(domain) === Infinity || width(domain) > widestShown * narrowest);
  const box = boxAround([
    ...samples,
    ...domains.flatMap((domain) => (beyond.includes(domain) ? [] : polygons[domain])),
  ]);
  // Rounding alone gives a single point a little width, which is not worth zooming in on.
  const isPoint = (range: Range) => extent(range) <= 1e-3 * Math.abs(range[0]) + 1e-9;
  const view = both((axis) =>
    isPoint(box[axis]) ? viewAround([box[axis][0], box[axis][0]]) : scaled(box[axis], 1.25),
  );
  return { view, beyond };
}

function areasInWords({ polygons }: Reach, beyond: Domain[]): string {
  const parts = domains.map((domain) => {
    if (polygons[domain].length === 0) return `${methodNames[domain]} unbounded`;
    const area = formatNumber(Math.abs(polygonArea(polygons[domain])));
    return `${methodNames[domain]} ${area}${beyond.includes(domain) ? ' (beyond the plot)' : ''}`;
  });
  return `Areas: ${parts.join(', ')}.`;
}

/** The class that must stay on top, against the rival over which DeepPoly proves the least margin. */
async function contestedPair(model: Model, problem: Problem): Promise<Pair> {
  if (problem.kind !== 'local' || problem.property.kind !== 'class' || model.info.outputSize === 2) return [0, 1];
  const { prediction, margins } = await model.verify(problem, { method: 'deeppoly' });
  const { label = prediction.class } = problem.property;
  const ordered = rivalsOf(problem, label, model.info.outputSize);
  return [label, ordered[minIndex(margins)] ?? Number(label === 0)];
}

interface Drawn extends Reach {
  outputs: Pair;
  names: Pair<string>;
  /** Whether the outputs are scores, so that the line where they are equal means something. */
  compared: boolean;
}

function Drawing({ size, drawn, witness }: { size: PlotSize; drawn: Drawn; witness?: number[] }) {
  const clip = useId();
  const { view } = viewOf(drawn);
  const frame = frameFor(size, view);
  const { polygons, samples, outputs, names, compared } = drawn;
  const lost = compared ? cut(corners(view), [-1, 1], 0) : [];
  const dots = samples.map(([x, y]) => `M${frame.x(x).toFixed(1)} ${frame.y(y).toFixed(1)}h0`).join('');
  const key = domains.map(
    (domain): KeyItem => [methodNames[domain], <path key={domain} class={`reach ${domain}`} d="M-7 -5H7V5H-7Z" />],
  );
  return (
    <>
      <clipPath id={clip}>
        <rect {...rectangle(frame, view)} />
      </clipPath>
      <Axes frame={frame} names={compared ? both((axis) => `Score of ${names[axis]}`) : names} />
      <g clip-path={`url(#${clip})`}>
        <path class="overtaken" d={outline(frame, lost)} />
        {domains.map((domain) => (
          <path key={domain} class={`reach ${domain}`} data-domain={domain} d={outline(frame, polygons[domain])} />
        ))}
        <path class="sampled" d={dots} />
        {Math.abs(polygonArea(lost)) > 0.04 * extent(view[0]) * extent(view[1]) && (
          <text class="overtaken-name" x={frame.x(view[0][0]) + 6} y={frame.y(view[1][1]) + 15}>
            {`“${shorten(names[1], 16)}” is ahead`}
          </text>
        )}
        {witness && <Cross x={frame.x(witness[outputs[0]] ?? 0)} y={frame.y(witness[outputs[1]] ?? 0)} />}
      </g>
      <KeyRow
        y={size.height - 12}
        width={size.width}
        items={[...key, ['Samples', <path key="dots" class="sampled" d="M-3 2h0M1 -3h0M4 3h0" />]]}
      />
    </>
  );
}

export function OutputPolygons({ model, problem }: { model: Model; problem: Problem }) {
  const [chosen, setChosen] = useState<Pair | null>(null);
  const { arithmetic } = settings.value;
  const task = useTask(async (): Promise<Drawn> => {
    const outputs = chosen ?? (await contestedPair(model, problem));
    return {
      ...(await findReach(model, problem, outputs, arithmetic)),
      outputs,
      names: both((axis) => outputName(problem, outputs[axis])),
      compared: problem.kind === 'local' && problem.property.kind === 'class',
    };
  }, [model, problem, chosen, arithmetic]);
  const drawn = task.latest;
  const names = Array.from({ length: model.info.outputSize }, (_, index) => outputName(problem, index));
  const table = () => [
    ['set', ...(drawn?.names ?? [])],
    ...domains.flatMap((domain) => (drawn?.polygons[domain] ?? []).map((corner) => [domain, ...corner])),
    ...(drawn?.samples ?? []).map((sample) => ['sample', ...sample]),
  ];
  const witness = task.value && report.value?.counterexample?.output;
  return (
    <PlotFrame
      title="Reachable outputs"
      hint="Each method proves that the outputs stay inside its polygon. The dots are true outputs."
      height={plotHeight}
      table={table}
      stale={!task.value && !task.error}
      readout={task.error?.message ?? (drawn ? areasInWords(drawn, viewOf(drawn).beyond) : '')}
      controls={
        names.length > 2 && (
          <PairChoice noun="Outputs" names={names} pair={chosen ?? drawn?.outputs ?? [0, 1]} onChange={setChosen} />
        )
      }
    >
      {(size) => drawn && <Drawing size={size} drawn={drawn} witness={witness} />}
    </PlotFrame>
  );
}
