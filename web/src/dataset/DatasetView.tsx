import './dataset.css';
import { computed } from '@preact/signals';
import { max, mean } from 'd3-array';
import { FileUp, Play, Square } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Model } from '../../../wasm/api/engine.ts';
import type { LocalProblem } from '../../../wasm/api/problem.ts';
import { type Domain, domains, seriesFor } from '../compare/domains.ts';
import { SizePlot } from '../compare/SizePlot.tsx';
import { Button } from '../controls/Button.tsx';
import { Select } from '../controls/Choice.tsx';
import { Failure } from '../controls/Failure.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { formatCount, formatPercent, formatSeconds } from '../controls/format.ts';
import { Lockable } from '../controls/Lockable.tsx';
import { showExample } from '../input/example.ts';
import { showRow, source } from '../input/source.ts';
import { galleryEntry } from '../model/gallery.ts';
import { openFiles } from '../model/openFiles.ts';
import { sizeOf, sizesUpTo } from '../region/size.ts';
import { describeRegion } from '../region/words.ts';
import { attempt } from '../state/notices.ts';
import { isLocked } from '../state/restrictions.ts';
import { localProblem, model, settings } from '../state/workbench.ts';
import { RowGrid } from './RowGrid.tsx';
import {
  certifiedShare,
  isWrong,
  type Question,
  type RowResult,
  type Rows,
  secondsPerRow,
  shareOf,
  verifyRows,
} from './runs.ts';
import { type ManualRun, useRun } from './useRun.ts';

const sweepPoints = 8;

const available = computed((): Rows | null => {
  if (source.value && source.value.count > 1)
    return { ...source.value, name: source.value.files.file.name, show: showRow };
  const samples = galleryEntry.value?.samples ?? [];
  if (samples.length < 2) return null;
  return {
    name: 'The gallery’s samples',
    count: samples.length,
    labelled: true,
    examples: async (from, count) => samples.slice(from, from + count),
    show: (row) => samples[row] && showExample(samples[row]),
  };
});

/** What a run depends on apart from the region. Looking at one of its rows changes none of it. */
function keyOf({ network, problem, rows, count }: Question): unknown[] {
  const property = problem.property.kind === 'class' ? { rivals: problem.property.rivals } : problem.property;
  return [network, rows, count, JSON.stringify([property, problem.normalisation, settings.value.arithmetic])];
}

/** A box moves with the input, so it is the same question for as long as its distances from the input are. */
function regionKey({ input }: LocalProblem, region: LocalProblem['region']): string {
  const offsets = (sides: number[]) => sides.map((side, index) => (side - (input.values[index] ?? 0)).toPrecision(8));
  return JSON.stringify(
    region.noise?.kind === 'box' ? [offsets(region.noise.lower), offsets(region.noise.upper)] : region,
  );
}

function RunBar<T>({ run, label, total }: { run: ManualRun<T>; label: string; total: number }) {
  return (
    <div class="row">
      {run.pending && <progress aria-label="Progress" value={run.value?.length ?? 0} max={total} />}
      <Button
        icon={run.pending ? Square : Play}
        kind={run.pending ? 'plain' : 'primary'}
        onClick={run.pending ? run.stop : run.start}
      >
        {run.pending ? 'Stop' : label}
      </Button>
    </div>
  );
}

function AtThisRegion(question: Question) {
  const { problem, rows, count } = question;
  const { budget, ...options } = settings.value;
  const run = useRun(
    (signal) =>
      verifyRows(
        question,
        problem.region,
        budget === undefined ? options : { ...options, budget, timeout: undefined },
        signal,
      ),
    [...keyOf(question), regionKey(problem, problem.region), settings.value],
  );
  const results = run.value ?? [];
  const figures = [
    ['Rows done', `${results.length.toLocaleString('en')} of ${count.toLocaleString('en')}`],
    rows.labelled && ['Accuracy', formatPercent(shareOf(results, (result) => !isWrong(result)))],
    [rows.labelled ? 'Certified accuracy' : 'Certified', formatPercent(certifiedShare(results))],
    ['Time per row', formatSeconds(mean(results, ({ seconds }) => seconds) ?? 0)],
  ].filter((figure) => figure !== false);
  return (
    <section class="stack dataset-part" aria-label="At this region" aria-busy={run.pending}>
      <div class="row spread">
        <div>
          <h3>At this region</h3>
          <p class="hint">
            Each row with {describeRegion(problem.region, problem.input)}.
            {budget === undefined && ` At most ${secondsPerRow} s a row.`}
          </p>
        </div>
        <RunBar run={run} label="Certify the rows" total={count} />
      </div>
      <Failure error={run.error} />
      <dl class="figures">
        {figures.map(([name, value], index) => (
          <div key={name}>
            <dt class="hint">{name}</dt>
            <dd>{index === 0 || results.length > 0 ? value : '–'}</dd>
          </div>
        ))}
      </dl>
      <RowGrid
        {...{ problem, results, count }}
        onChoose={isLocked('input') ? undefined : (row) => attempt(() => rows.show(row))}
      />
    </section>
  );
}

interface Point {
  method: Domain;
  size: number;
  share: number;
  seconds: number;
}

function AgainstSize(question: Question) {
  const size = sizeOf(question.problem);
  const sizes = sizesUpTo(size, sweepPoints);
  async function* sweep(signal: AbortSignal): AsyncGenerator<Point> {
    for (const each of sizes) {
      const region = await question.network.resize(question.problem, each);
      for (const { method } of domains) {
        const results: RowResult[] = [];
        const options = { method, arithmetic: settings.peek().arithmetic };
        for await (const result of verifyRows(question, region, options, signal)) results.push(result);
        if (signal.aborted) return;
        yield {
          method,
          size: each,
          share: certifiedShare(results),
          seconds: mean(results, ({ seconds }) => seconds) ?? 0,
        };
      }
    }
  }
  const run = useRun(sweep, [...keyOf(question), regionKey(question.problem, size.shape)]);
  const points = run.value ?? [];
  const lines = (value: 'share' | 'seconds') =>
    seriesFor((method) =>
      points.filter((point) => point.method === method).map((point) => ({ x: point.size, y: point[value] })),
    );
  const against = size.label === 'ε' ? 'ε' : 'size';
  const common = { height: 240, sizeLabel: size.label, sizes, resting: size.value };
  return (
    <section class="stack dataset-part" aria-label="Across sizes" aria-busy={run.pending}>
      <div class="row spread">
        <div>
          <h3>Across sizes</h3>
          <p class="hint">Three ways of bounding, on every row, as the DeepPoly paper plots them.</p>
        </div>
        <RunBar run={run} label="Compare the domains" total={sizes.length * domains.length} />
      </div>
      <Failure error={run.error} />
      <div class="plots">
        <SizePlot
          {...common}
          title={`Certified share against ${against}`}
          hint="Higher is more precise."
          series={lines('share')}
          yDomain={[0, 1]}
          format={formatPercent}
        />
        <SizePlot
          {...common}
          title={`Time against ${against}`}
          hint="The mean for one row."
          series={lines('seconds')}
          yDomain={[0, max(points, ({ seconds }) => seconds) || 1]}
          format={(seconds) => (seconds === 0 ? '0' : formatSeconds(seconds))}
        />
      </div>
    </section>
  );
}

function Runs({ network, problem, rows }: { network: Model; problem: LocalProblem; rows: Rows }) {
  const [most, setMost] = useState(100);
  const counts = [...new Set([100, 1000, 10_000, rows.count].map((count) => Math.min(count, rows.count)))];
  const question = { network, problem, rows, count: Math.min(most, rows.count) };
  const options = counts.map((value) => ({
    value,
    label: value === rows.count ? 'all' : `the first ${value.toLocaleString('en')}`,
  }));
  return (
    <>
      {counts.length > 1 && <Select label="Rows to use" value={question.count} options={options} onChange={setMost} />}
      <AtThisRegion {...question} />
      <AgainstSize {...question} />
    </>
  );
}

export function DatasetView() {
  const [network, problem, rows] = [model.value, localProblem.value, available.value];
  return (
    <div class="stack">
      <div class="row spread">
        <p>
          {rows
            ? `${rows.name}: ${formatCount(rows.count, 'row')}`
            : 'Open a CSV, .npy, IDX or JSON file to certify many inputs at once.'}
        </p>
        <Lockable control="input">
          <FileButton icon={FileUp} onFiles={openFiles}>
            Open a data file
          </FileButton>
        </Lockable>
      </div>
      {network && problem && rows && <Runs network={network} problem={problem} rows={rows} />}
    </div>
  );
}
