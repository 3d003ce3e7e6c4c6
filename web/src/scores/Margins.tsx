import { scaleLinear } from 'd3-scale';
import { useState } from 'preact/hooks';
import { formatBound } from '../controls/format.ts';
import { XAxis } from '../plots/Axes.tsx';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import type { Plotted } from '../plots/plotted.ts';
import { pointing } from '../plots/pointing.ts';
import { describeConstraint } from '../property/words.ts';
import { outputName } from '../state/names.ts';
import { focusedOutput } from '../state/selection.ts';
import { expectedClass, rivalsOf } from '../verdict/words.ts';
import { mostImportant, rowLayout } from './rows.ts';

interface Row {
  name: string;
  /** Null where there is no finite bound, and undefined for the class that the others are compared with. */
  margin: number | null | undefined;
  output?: number;
}

/** For classes, a row for each, so that it lines up with the intervals beside it. */
function allRows({ problem, report, info }: Plotted): Row[] {
  const label = expectedClass(problem, report);
  if (label === undefined) {
    const constraints =
      problem.kind === 'local' && problem.property.kind === 'linear' ? problem.property.constraints : [];
    return report.margins.map((margin, index) => {
      const constraint = constraints[index];
      return { name: constraint ? describeConstraint(problem, constraint) : `Constraint ${index + 1}`, margin };
    });
  }
  const rivals = rivalsOf(problem, label, info.outputSize).map((output, index) => ({
    output,
    margin: report.margins[index] ?? null,
  }));
  return [...rivals, { output: label, margin: undefined }]
    .sort((a, b) => a.output - b.output)
    .map((row) => ({ ...row, name: outputName(problem, row.output) }));
}

function hintFor({ problem, report }: Plotted, isClass: boolean): string {
  const noise = problem.kind === 'local' ? problem.region.noise : undefined;
  if (noise?.kind === 'patch' && !noise.at) return 'With the sticker at its first place only.';
  if (report.detail?.partition.some((cell) => cell.case > 0)) return 'For the property’s first input region only.';
  if (problem.kind === 'vnnlib') return 'Above zero, an unsafe constraint cannot be met.';
  if (report.verdict === 'certified' && report.margins.some((margin) => margin === null || margin <= 0)) {
    return 'At the first pass. The search closed the gaps.';
  }
  return isClass ? 'Leads over the rivals. All positive is a proof.' : 'The slack of each. All positive is a proof.';
}

export function Margins(data: Plotted) {
  const [pointed, setPointed] = useState<number | null>(null);
  const all = allRows(data);
  const shown = mostImportant(all.length, (index) => -(all[index]?.margin ?? -Infinity)).map(
    (index) => all[index] as Row,
  );
  if (data.report.margins.length === 0) return null;
  const isClass = shown[0]?.output !== undefined;
  const rows = rowLayout(shown.map(({ name }) => name));
  const current = isClass ? shown.findIndex(({ output }) => output === focusedOutput.value) : (pointed ?? -1);
  const margins = shown.flatMap(({ margin }) => margin ?? []);
  const { name, margin } = shown[current] ?? shown.find((row) => row.margin === Math.min(...margins)) ?? {};
  const bound = margin === null ? 'no finite bound' : `at least ${formatBound(margin ?? 0, 'lower')}`;
  return (
    <PlotFrame
      title="Margins"
      hint={hintFor(data, isClass)}
      height={rows.height}
      stale={data.stale}
      readout={margin === undefined ? '' : `${isClass ? `Lead over ${name}` : name}: ${bound}`}
      table={() => [
        [isClass ? 'rival' : 'constraint', 'margin'],
        ...all.flatMap((row) => (row.margin === undefined ? [] : [[row.name, row.margin]])),
      ]}
      svg={pointing({
        count: shown.length,
        current: current < 0 ? null : current,
        locate: rows.locate,
        onPoint: (row) => {
          setPointed(row);
          focusedOutput.value = shown[row ?? -1]?.output ?? null;
        },
      })}
    >
      {({ width }) => {
        const right = width - 62;
        const x = scaleLinear([Math.min(0, ...margins), Math.max(0, ...margins)], [rows.left, right]).nice(5);
        return (
          <>
            {current >= 0 && (
              <rect class="highlight" y={current * rows.pitch} width={width} height={rows.pitch} rx={4} />
            )}
            <XAxis scale={x} across={[0, rows.bottom]} />
            {shown.map((row, index) => {
              const end = row.margin === null ? rows.left : x(row.margin ?? 0);
              const colour = (row.margin ?? 0) > 0 ? 'var(--certified)' : 'var(--open)';
              return (
                <g key={index} transform={`translate(0 ${rows.middle(index)})`}>
                  <text
                    x={rows.left - 10}
                    dy="0.33em"
                    text-anchor="end"
                    font-weight={row.margin === undefined ? 700 : undefined}
                  >
                    {rows.labels[index]}
                  </text>
                  {row.margin !== undefined && (
                    <>
                      <rect
                        x={Math.min(end, x(0))}
                        y={-6}
                        width={Math.max(1.5, Math.abs(end - x(0)))}
                        height={12}
                        rx={3}
                        fill={colour}
                      />
                      <text x={width - 4} dy="0.33em" text-anchor="end" fill="var(--muted)">
                        {formatBound(row.margin ?? -Infinity, 'lower', 3)}
                      </text>
                    </>
                  )}
                </g>
              );
            })}
            <line class="zero-line" x1={x(0)} x2={x(0)} y2={rows.bottom} />
          </>
        );
      }}
    </PlotFrame>
  );
}
