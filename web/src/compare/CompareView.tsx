import { max } from 'd3-array';
import { Play } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Model } from '../../../wasm/api/engine.ts';
import type { LocalProblem } from '../../../wasm/api/problem.ts';
import type { Bracket } from '../../../wasm/api/report.ts';
import { Button } from '../controls/Button.tsx';
import { Failure } from '../controls/Failure.tsx';
import { formatBound, formatNumber } from '../controls/format.ts';
import { useTask } from '../controls/useTask.ts';
import type { Scale } from '../plots/Axes.tsx';
import { type Size, sizeOf, sizesUpTo } from '../region/size.ts';
import { describeRegion } from '../region/words.ts';
import { attempt } from '../state/notices.ts';
import { isLocked } from '../state/restrictions.ts';
import { editRegion, localProblem, model, settings } from '../state/workbench.ts';
import { methodInSentence } from '../verdict/words.ts';
import { seriesFor } from './domains.ts';
import { SizePlot } from './SizePlot.tsx';
import { useMargins, useRadius } from './sweeps.ts';

const sweepPoints = 40;

function Backdrop({ x, y, bracket, size }: { x: Scale; y: Scale; bracket?: Bracket; size: number }) {
  const [[left = 0, right = 0], [bottom = 0, top = 0]] = [x.range(), y.range()];
  const at = (value: number) => Math.min(right, x(value));
  const zone = (from: number, to: number, verdict: 'certified' | 'falsified') => (
    <>
      <rect x={from} y={top} width={to - from} height={bottom - top} fill={`var(--${verdict}-soft)`} />
      {to - from > 60 && (
        <text x={(from + to) / 2} y={top + 16} text-anchor="middle" fill={`var(--${verdict})`} font-weight="600">
          {verdict}
        </text>
      )}
    </>
  );
  const { certified = null, falsified = null } = bracket ?? {};
  return (
    <>
      {certified !== null && zone(left, at(certified), 'certified')}
      {falsified !== null && zone(at(falsified), right, 'falsified')}
      <line class="marker" x1={left} x2={right} y1={y(0)} y2={y(0)} />
      <line x1={at(size)} x2={at(size)} y1={top + 24} y2={bottom} stroke="var(--text)" stroke-dasharray="2 3" />
      <text
        x={at(size)}
        dx={at(size) > right - 40 ? -5 : 5}
        y={bottom - 6}
        text-anchor={at(size) > right - 40 ? 'end' : 'start'}
      >
        now
      </text>
    </>
  );
}

interface RadiusProps {
  network: Model;
  problem: LocalProblem;
  size: Size;
  bracket: Bracket;
}

function RadiusInWords({ network, problem, size, bracket: { certified, falsified } }: RadiusProps) {
  const { value: region } = useTask(
    async () => (certified ? network.resize(problem, Number(formatBound(certified, 'lower'))) : undefined),
    [network, JSON.stringify(size.shape), certified],
  );
  const meaning =
    region && region.noise?.kind !== 'box'
      ? `It holds with ${describeRegion(region, problem.input)}.`
      : `Sizes are the ${size.label === 'ε' ? 'noise’s ε' : size.label.toLowerCase()}.`;
  return (
    <p>
      <strong class="numeric">
        {certified === null ? 'No size is certified' : `Certified up to ${formatBound(certified, 'lower')}`}
        {falsified === null ? '; no counterexample found.' : `; falsified at ${formatBound(falsified, 'upper')}.`}
      </strong>{' '}
      <span class="muted">{meaning}</span>
    </p>
  );
}

function Comparison({ network, problem }: { network: Model; problem: LocalProblem }) {
  const [rounds, setRounds] = useState(0);
  const size = sizeOf(problem);
  const sizes = sizesUpTo(size, sweepPoints);
  // Moving ε moves along these curves, and does not change them.
  const shape = JSON.stringify(size.shape);
  const key = [network, problem.input, problem.property, problem.normalisation, settings.value.arithmetic, shape];
  const margins = useMargins(network, problem, size, sizes, key);
  const radius = useRadius(network, problem, [...key, settings.value.method], !margins.pending, rounds);
  const series = seriesFor((method) => margins.value?.[method] ?? []);
  const top = max(series, ({ points }) => max(points, ({ y }) => Math.abs(points[0]?.y ?? y))) || 1;
  const error = margins.error ?? radius.error;
  const resize = (chosen: number) =>
    attempt(async () => {
      const region = await network.resize(problem, chosen);
      if (localProblem.peek() === problem) editRegion(() => region);
    });
  return (
    <div class="stack">
      <SizePlot
        title={`Margin against ${size.label === 'ε' ? 'ε' : 'size'}`}
        hint="A method proves the property while its line is above zero. The shading is the radius found below."
        height={330}
        sizeLabel={size.label}
        {...{ sizes, series }}
        yDomain={[-0.6 * top, top]}
        format={formatNumber}
        resting={size.value}
        onChoose={isLocked('region') ? undefined : resize}
        backdrop={(x, y) => <Backdrop x={x} y={y} bracket={radius.value?.bracket} size={size.value} />}
      />
      <section class="stack radius" aria-label="Radius" aria-busy={radius.pending || margins.pending}>
        <div class="row spread">
          <h3>
            How far does it hold?{' '}
            <span class="hint">
              Radius by {methodInSentence(settings.value.method)}
              {radius.pending || margins.pending ? ', narrowing…' : ''}
            </span>
          </h3>
          {radius.value?.canNarrow && !radius.pending && (
            <Button icon={Play} onClick={() => setRounds(rounds + 1)}>
              Narrow it further
            </Button>
          )}
        </div>
        <Failure error={error} />
        {radius.value && <RadiusInWords bracket={radius.value.bracket} {...{ network, problem, size }} />}
      </section>
    </div>
  );
}

export function CompareView() {
  return model.value && localProblem.value && <Comparison network={model.value} problem={localProblem.value} />;
}
