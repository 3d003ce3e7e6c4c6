import { Scan, ZoomIn, ZoomOut } from 'lucide-preact';
import { useId, useState } from 'preact/hooks';
import type { Model } from '../../../wasm/api/engine.ts';
import type { Problem, Range } from '../../../wasm/api/problem.ts';
import { findByHash } from '../../gallery/catalogue.ts';
import { Button } from '../controls/Button.tsx';
import { formatCount, formatNumber } from '../controls/format.ts';
import { useTask } from '../controls/useTask.ts';
import { type KeyItem, KeyRow } from '../plots/Key.tsx';
import { PlotFrame, type PlotSize } from '../plots/PlotFrame.tsx';
import { verdictMarks, verdicts } from '../plots/verdicts.tsx';
import { inputName } from '../state/names.ts';
import { report } from '../state/verification.ts';
import { Axes, Cross, type Frame, frameFor, outline, PairChoice, plotHeight, rectangle } from './frame.tsx';
import { Textured, Textures, Tiles, ZoneNames, Zones } from './map-marks.tsx';
import { corners } from './polygon.ts';
import { abilities, RegionBox } from './RegionBox.tsx';
import { both, extent, middle, type Pair, scaled, viewAround } from './slice.ts';
import { useTiles } from './tiles.ts';
import { mapAnswers } from './zones.ts';

interface Props {
  model: Model;
  problem: Problem;
  /** The region's enclosing box, and the point that the plane passes through. */
  ranges: Range[];
  point: number[];
}

/** A ball of the L2 or L1 norm is narrower than its box. */
function regionOutline(frame: Frame, problem: Problem, box: Pair<Range>): string {
  const kind = problem.kind === 'local' ? problem.region.noise?.kind : undefined;
  if (kind !== 'l2' && kind !== 'l1') return outline(frame, corners(box));
  const count = kind === 'l2' ? 72 : 4;
  const around = (turn: number) =>
    both((axis) => middle(box[axis]) + (box[axis][1] - middle(box[axis])) * Math.cos(2 * Math.PI * (turn - axis / 4)));
  return outline(
    frame,
    Array.from({ length: count }, (_, index) => around(index / count)),
  );
}

function useView(model: Model, box: Pair<Range>, features: Pair) {
  const known = findByHash(model.info.sha256)?.featureRanges;
  const fitted = () => both((axis) => viewAround(box[axis], known?.[features[axis]]));
  const [kept, keep] = useState(() => ({ features, view: fitted() }));
  const view = kept.features === features ? kept.view : fitted();
  const setView = (next: Pair<Range>) => keep({ features, view: next });
  function zoom(factor: number) {
    const next = both((axis) => scaled(view[axis], factor, middle(box[axis])));
    // Closer than this, float32 inputs are too coarse to map.
    if (next.every((range) => extent(range) > 1e-5 * Math.abs(middle(range)))) setView(next);
  }
  const lost = view.some(([from, to], axis) => (box[axis]?.[1] ?? 0) < from || (box[axis]?.[0] ?? 0) > to);
  if (lost || kept.features !== features) setView(fitted());
  return { view, zoom, fit: () => setView(fitted()) };
}

export function DecisionMap({ model, problem, ranges, point }: Props) {
  const [features, setFeatures] = useState<Pair>([0, 1]);
  const allNames = point.map((_, index) => inputName(problem, index));
  const names = both((axis) => inputName(problem, features[axis]));
  const id = useId();
  const box = both((axis): Range => ranges[features[axis]] ?? [0, 0]);
  const { view, zoom, fit } = useView(model, box, features);
  const local = problem.kind === 'local' ? problem : null;
  const others = point.filter((_, index) => !features.includes(index));
  const shape = JSON.stringify([others, problem.normalisation, problem.classNames, local?.property]);
  const answers = useTask(
    async () => ({ features, ...(await mapAnswers(model, problem, point, features, view)) }),
    [model, view, shape],
  );
  const zones = answers.latest?.features === features ? answers.latest.zones : undefined;

  const tiles = useTiles(model, problem, ranges, point, features);
  const witness = report.value?.counterexample?.input;
  const description = both(
    (axis) => `${names[axis]} from ${box[axis].map((end) => formatNumber(end, 4)).join(' to ')}`,
  ).join(', ');
  const certified = tiles.filter(({ verdict }) => verdict === 'certified').length;
  const split =
    tiles.length > 1
      ? ` ${certified} of ${formatCount(tiles.length, 'part')} certified${others.length > 0 ? ', as the other inputs vary too' : ''}.`
      : '';
  const can = local ? abilities(local) : { move: false, resize: false };
  const hint = [
    `The ${local ? 'answer' : 'highest output'} at sampled points${others.length > 0 ? ', with the other inputs fixed' : ''}.`,
    (can.move || can.resize) && 'Drag the box or its edges.',
  ];
  const table = () => [
    ['kind', `${names[0]} from`, `${names[0]} to`, `${names[1]} from`, `${names[1]} to`, 'result'],
    ...tiles.map((tile) => ['part', ...tile.box.flat(), tile.verdict]),
    ...(answers.value?.grid ?? []).map(({ at: [x, y], answer }) => ['point', x, x, y, y, answer]),
  ];

  function draw(size: PlotSize) {
    const frame = frameFor(size, view);
    const at = (values: number[]) => ({ x: frame.x(values[features[0]] ?? 0), y: frame.y(values[features[1]] ?? 0) });
    const region = regionOutline(frame, problem, box);
    return (
      <>
        <defs>
          <clipPath id={`${id}-view`}>
            <rect {...rectangle(frame, view)} />
          </clipPath>
          <clipPath id={`${id}-region`}>
            <path d={region} />
          </clipPath>
          <Textures id={id} />
        </defs>
        <Axes frame={frame} names={names} />
        <g clip-path={`url(#${id}-view)`}>
          {zones && <Zones frame={frame} zones={zones} />}
          <g class="tiles" clip-path={`url(#${id}-region)`}>
            <Tiles id={id} frame={frame} tiles={tiles} />
          </g>
          {zones && <ZoneNames frame={frame} zones={zones} box={box} />}
          <path class="region-outline" d={region} />
          {local && <circle class="input-point" cx={at(point).x} cy={at(point).y} r={3.5} />}
          {local && (can.move || can.resize) && (
            <RegionBox
              frame={frame}
              view={view}
              box={box}
              features={features}
              problem={local}
              description={description}
            />
          )}
          {witness && <Cross {...at(witness)} />}
        </g>
        <KeyRow
          y={size.height - 12}
          width={size.width}
          items={[
            ...verdicts.map(
              (verdict): KeyItem => [
                verdictMarks[verdict].name,
                <Textured key={verdict} id={id} verdict={verdict} d="M-6 -6H6V6H-6Z" />,
              ],
            ),
            ['Counterexample', <Cross key="cross" x={0} y={0} />],
          ]}
        />
      </>
    );
  }

  const controls = (
    <>
      <div class="row zoom">
        <Button icon={ZoomIn} label="Zoom in" onClick={() => zoom(1 / 2)} />
        <Button icon={ZoomOut} label="Zoom out" onClick={() => zoom(2)} />
        <Button icon={Scan} label="Fit the view" onClick={fit} />
      </div>
      {allNames.length > 2 && <PairChoice noun="Inputs" names={allNames} pair={features} onChange={setFeatures} />}
    </>
  );
  return (
    <PlotFrame
      title="Decision map"
      hint={hint.filter(Boolean).join(' ')}
      height={plotHeight}
      table={table}
      readout={answers.error?.message ?? `${description}.${split}`}
      controls={controls}
      svg={{ role: 'group', class: can.move || can.resize ? 'draggable' : undefined }}
    >
      {draw}
    </PlotFrame>
  );
}
