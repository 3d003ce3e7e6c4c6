import { extent } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { formatBound, formatNumber } from '../controls/format.ts';
import { XAxis } from '../plots/Axes.tsx';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import type { Plotted } from '../plots/plotted.ts';
import { pointing } from '../plots/pointing.ts';
import { outputName } from '../state/names.ts';
import { focusedOutput } from '../state/selection.ts';
import { expectedClass } from '../verdict/words.ts';
import { mostImportant, rowLayout } from './rows.ts';

export function ClassIntervals({ problem, report, stale }: Plotted) {
  const { lower = [], upper = [] } = report.bounds ?? {};
  const label = expectedClass(problem, report);
  // The prediction is the real output, which is not on the scale of scores taken before a Softmax.
  const plain = report.scoresBefore ? [] : report.prediction.output;
  const outputs = mostImportant(lower.length, (output) => (output === label ? Infinity : (upper[output] ?? 0)));
  const rows = rowLayout(outputs.map((output) => outputName(problem, output)));
  const focused = focusedOutput.value;
  const describe = (output: number) => {
    const range = `from ${formatBound(lower[output] ?? 0, 'lower')} to ${formatBound(upper[output] ?? 0, 'upper')}`;
    const value = plain[output];
    return `${outputName(problem, output)}: ${range}${value === undefined ? '' : `; ${formatNumber(value, 4)} on the input`}`;
  };
  const shown = focused ?? label;
  return (
    <PlotFrame
      title={label === undefined ? 'Output intervals' : 'Class intervals'}
      hint={`Where each ${label === undefined ? 'output' : 'score'} can be${plain.length > 0 ? '. Dots: the input.' : ' in the region.'}`}
      height={rows.height}
      stale={stale}
      readout={shown === undefined ? '' : describe(shown)}
      table={() => [
        ['output', 'lower', 'upper', 'on the input'],
        ...lower.map((bound, output) => [
          outputName(problem, output),
          bound,
          upper[output] ?? null,
          plain[output] ?? null,
        ]),
      ]}
      svg={pointing({
        count: outputs.length,
        current: focused !== null && outputs.includes(focused) ? outputs.indexOf(focused) : null,
        locate: rows.locate,
        onPoint: (row) => {
          focusedOutput.value = outputs[row ?? -1] ?? null;
        },
      })}
    >
      {({ width }) => {
        const ends = outputs.flatMap((output) => [lower[output] ?? 0, upper[output] ?? 0]).filter(Number.isFinite);
        const [least = 0, most = 1] = extent(ends);
        const x = scaleLinear([least, most], [rows.left, width - 12])
          .nice(6)
          .clamp(true);
        const floor = label === undefined ? undefined : lower[label];
        return (
          <>
            {focused !== null && outputs.includes(focused) && (
              <rect
                class="highlight"
                y={outputs.indexOf(focused) * rows.pitch}
                width={width}
                height={rows.pitch}
                rx={4}
              />
            )}
            <XAxis scale={x} across={[0, rows.bottom]} />
            {floor !== undefined && (
              <line x1={x(floor)} x2={x(floor)} y2={rows.bottom} stroke="var(--accent)" stroke-dasharray="3 3" />
            )}
            {outputs.map((output, row) => {
              const [from, to, value] = [x(lower[output] ?? 0), x(upper[output] ?? 0), plain[output]];
              const isLabel = output === label || label === undefined;
              return (
                <g key={output} transform={`translate(0 ${rows.middle(row)})`}>
                  <text
                    x={rows.left - 10}
                    dy="0.33em"
                    text-anchor="end"
                    font-weight={output === label ? 700 : undefined}
                  >
                    {rows.labels[row]}
                  </text>
                  <rect
                    x={from}
                    y={-6}
                    width={Math.max(1.5, to - from)}
                    height={12}
                    rx={3}
                    fill={isLabel ? 'var(--accent)' : 'var(--rival)'}
                  />
                  {value !== undefined && (
                    <circle cx={x(value)} r={2.75} fill="var(--surface)" stroke="var(--text)" stroke-opacity="0.6" />
                  )}
                </g>
              );
            })}
          </>
        );
      }}
    </PlotFrame>
  );
}
