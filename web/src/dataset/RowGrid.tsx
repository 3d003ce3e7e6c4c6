import { range } from 'd3-array';
import { useRef, useState } from 'preact/hooks';
import type { Problem } from '../../../wasm/api/problem.ts';
import { formatBound } from '../controls/format.ts';
import { type KeyItem, KeyRow } from '../plots/Key.tsx';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import { pointing } from '../plots/pointing.ts';
import { verdictMarks } from '../plots/verdicts.tsx';
import { outputName } from '../state/names.ts';
import { isWrong, type RowResult } from './runs.ts';

interface Props {
  problem: Problem;
  results: RowResult[];
  count: number;
  onChoose?(row: number): void;
}

const square = [-1, -1, 1, -1, 1, 1, -1, 1];

/** Each kind of result has a shape as well as a colour, drawn in a unit square about the origin. */
const marks = [
  { ...verdictMarks.certified, shape: square },
  { ...verdictMarks.unknown, shape: [-1, -0.3, 1, -0.3, 1, 0.3, -1, 0.3] },
  { ...verdictMarks.falsified, shape: [0, -1, 1, 1, -1, 1] },
  { name: 'Wrong', colour: 'var(--muted)', shape: [0, -0.8, 0.8, 0, 0, 0.8, -0.8, 0] },
];

const markOf = (result: RowResult) =>
  isWrong(result) && !result.error ? 3 : { certified: 0, unknown: 1, falsified: 2 }[result.verdict];

function outline(shape: number[], x: number, y: number, reach: number): string {
  return `M${shape.map((unit, index) => ((index % 2 === 0 ? x : y) + unit * reach).toFixed(1)).join(' ')}z`;
}

const key = () =>
  marks.map(
    ({ name, colour, shape }): KeyItem => [name, <path key={name} d={outline(shape, 0, 0, 5)} fill={colour} />],
  );

export function RowGrid({ problem, results, count, onChoose }: Props) {
  const [pointed, setPointed] = useState<number | null>(null);
  const columns = useRef(1);
  const side = count <= 200 ? 20 : count <= 2000 ? 10 : 5;
  const across = (width: number) => Math.max(1, Math.floor(width / side));
  const name = (output?: number) => (output === undefined ? null : outputName(problem, output));
  const describe = (row: number, result: RowResult) => {
    const { verdict, margin, label, predicted, error } = result;
    if (error) return `Row ${row}: ${error}`;
    if (isWrong(result)) return `Row ${row}: misclassified as ${name(predicted)}; its label is ${name(label)}`;
    return `Row ${row}: ${verdict}${margin === null || verdict === 'falsified' ? '' : `, margin at least ${formatBound(margin, 'lower')}`}`;
  };
  const result = results[pointed ?? -1];
  return (
    <PlotFrame
      title="Rows"
      hint={onChoose ? 'A mark for each row. Choose one to make it the input.' : 'A mark for each row.'}
      height={(width) => 24 + side * Math.ceil(count / across(width))}
      readout={result && pointed !== null ? describe(pointed, result) : ''}
      table={() => [
        ['row', 'label', 'predicted', 'verdict', 'margin', 'seconds', 'error'],
        ...results.map((each, row) => [
          row,
          name(each.label),
          name(each.predicted),
          each.verdict,
          each.margin,
          each.seconds,
          each.error ?? null,
        ]),
      ]}
      svg={pointing({
        count: results.length,
        current: pointed,
        columns: columns.current,
        locate: ({ x, y }) =>
          x < side * columns.current ? Math.floor((y - 24) / side) * columns.current + Math.floor(x / side) : -1,
        onPoint: setPointed,
        onChoose,
      })}
    >
      {({ width }) => {
        columns.current = across(width);
        const corner = (row: number) => ({
          x: side * (row % columns.current),
          y: 24 + side * Math.floor(row / columns.current),
        });
        const draw = (shape: number[], row: number) =>
          outline(shape, corner(row).x + side / 2, corner(row).y + side / 2, 0.38 * side);
        const waiting = range(results.length, count).map((row) => draw(square, row));
        return (
          <>
            <KeyRow items={key()} y={8} width={width} />
            <path class="highlight" d={waiting.join('')} />
            {marks.map(({ name: kind, colour, shape }, index) => (
              <path
                key={kind}
                d={results.map((each, row) => (markOf(each) === index ? draw(shape, row) : '')).join('')}
                fill={colour}
              />
            ))}
            {pointed !== null && <rect class="marker" {...corner(pointed)} width={side} height={side} />}
          </>
        );
      }}
    </PlotFrame>
  );
}
