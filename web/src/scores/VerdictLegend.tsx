import type { Square } from '../plots/Heat.tsx';
import { verdictColours } from './spans.ts';

const entries = [
  { verdict: 'certified', name: 'Certified', size: 8 },
  { verdict: 'unknown', name: 'Open', size: 3 },
  { verdict: 'falsified', name: 'Falsified', size: 13 },
] as const;

/** A mark's size says its verdict as well as its colour does. 78 units wide and 48 high. */
export function VerdictLegend({ x, y }: Square) {
  return (
    <g class="axis">
      {entries.map(({ verdict, name, size }, row) => (
        <g key={verdict} transform={`translate(${x} ${y + 8 + 17 * row})`}>
          <rect y={-size / 2} width={13} height={size} fill={verdictColours[verdict]} />
          <text x={19} dy="0.33em">
            {name}
          </text>
        </g>
      ))}
    </g>
  );
}
