import { useRef, useState } from 'preact/hooks';
import type { Problem } from '../../../wasm/api/problem.ts';
import { formatBound } from '../controls/format.ts';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import { pointing } from '../plots/pointing.ts';
import { verdictColours } from '../scores/spans.ts';
import { outputName } from '../state/names.ts';
import { isWrong, type RowResult } from './runs.ts';

interface Props {
  problem: Problem;
  results: RowResult[];
  count: number;
  onChoose?(row: number): void;
}

/** Each kind of result has a shape as well as a colour, drawn in a unit square about the origin. */
const marks = [
  { name: 'Certified', colour: verdictColours.certified, shape: [-1, -1, 1, -1, 1, 1, -1, 1] },
  { name: 'Unknown', colour: verdictColours.unknown, shape: [-1, -0.3, 1, -0.3, 1, 0.3, -1, 0.3] },
  { name: 'Falsified', colour: verdictColours.falsified, shape: [0, -1, 1, 1, -1, 1] },
  { name: 'Wrong', colour: 'var(--muted)', shape: [0, -0.8, 0.8, 0, 0, 0.8, -0.8, 0] },
];

const markOf = (result: RowResult) =>
  isWrong(result) && !result.error ? 3 : { certified: 0, unknown: 1, falsified: 2 }[result.verdict];

function outline(shape: number[], x: number, y: number, reach: number): string {
  return `M${shape.map((unit, index) => ((index % 2 === 0 ? x : y) + unit * reach).toFixed(1)).join(' ')}z`;
}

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
        return (
          <>
            {marks.map(({ name: legend, colour, shape }, kind) => {
              const draw = (each: RowResult, row: number) =>
                markOf(each) === kind
                  ? outline(shape, corner(row).x + side / 2, corner(row).y + side / 2, 0.38 * side)
                  : '';
              return (
                <g key={legend} class="axis">
                  <path d={outline(shape, 8 + 82 * kind, 8, 5) + results.map(draw).join('')} fill={colour} />
                  <text x={18 + 82 * kind} y={12}>
                    {legend}
                  </text>
                </g>
              );
            })}
            {pointed !== null && <rect class="marker" {...corner(pointed)} width={side} height={side} />}
          </>
        );
      }}
    </PlotFrame>
  );
}
