import type { ScaleContinuousNumeric } from 'd3-scale';
import { formatNumber } from '../controls/format.ts';

export type Scale = ScaleContinuousNumeric<number, number>;

interface Props {
  scale: Scale;
  /** How far the grid lines run across the plot: top and bottom for x, left and right for y. */
  across: readonly number[];
  label?: string;
  ticks?: number[];
  format?(value: number): string;
}

function ticksFor(scale: Scale, spacing: number): number[] {
  const [from = 0, to = 0] = scale.range();
  return scale.ticks(Math.max(2, Math.abs(to - from) / spacing));
}

/** Needs 18 units under the plot, or 34 with a label. */
export function XAxis({ scale, across, label, ticks = ticksFor(scale, 70), format = formatNumber }: Props) {
  const [top, bottom] = [Math.min(...across), Math.max(...across)];
  const [left = 0, right = 0] = scale.range();
  return (
    <g class="axis" text-anchor="middle">
      {ticks.map((tick) => (
        <g key={tick} transform={`translate(${scale(tick)} 0)`}>
          <line y1={top} y2={bottom} />
          <text y={bottom + 15}>{format(tick)}</text>
        </g>
      ))}
      {label && (
        <text x={(left + right) / 2} y={bottom + 31}>
          {label}
        </text>
      )}
    </g>
  );
}

/** Needs about 40 units left of the plot, and 22 above it for a label. */
export function YAxis({ scale, across, label, ticks = ticksFor(scale, 45), format = formatNumber }: Props) {
  const [left, right] = [Math.min(...across), Math.max(...across)];
  return (
    <g class="axis">
      {ticks.map((tick) => (
        <g key={tick} transform={`translate(0 ${scale(tick)})`}>
          <line x1={left} x2={right} />
          <text x={left - 6} dy="0.33em" text-anchor="end">
            {format(tick)}
          </text>
        </g>
      ))}
      {label && <text y={Math.min(...scale.range()) - 12}>{label}</text>}
    </g>
  );
}
