import type { Scale } from './Axes.tsx';
import { type KeyItem, KeyRow } from './Key.tsx';

export interface Series {
  name: string;
  colour: string;
  /** Tells the lines apart without their colours. */
  dashes?: string;
  points: { x: number; y: number }[];
}

export function Lines({ series, x, y, dots }: { series: Series[]; x: Scale; y: Scale; dots?: boolean }) {
  const [bottom = 0] = y.domain();
  return (
    <g fill="none" stroke-width="2" stroke-linejoin="round" stroke-linecap="round">
      {series.map(({ name, colour, dashes, points }) => {
        const shown = clippedBelow(points, bottom);
        return (
          <g key={name} stroke={colour}>
            <polyline
              stroke-dasharray={dashes}
              points={shown.map((point) => `${x(point.x)},${y(point.y)}`).join(' ')}
            />
            {dots &&
              shown.map((point) => <circle key={point.x} cx={x(point.x)} cy={y(point.y)} r={1.5} fill={colour} />)}
          </g>
        );
      })}
    </g>
  );
}

/** A line that dives out of the plot ends where it leaves, and one that climbs into it begins where it enters. */
function clippedBelow(points: Series['points'], bottom: number): Series['points'] {
  return points.flatMap((point, index) => {
    const before = points[index - 1];
    const inside = point.y >= bottom ? [point] : [];
    if (!before || before.y >= bottom === point.y >= bottom) return inside;
    const along = (bottom - before.y) / (point.y - before.y);
    return [{ x: before.x + along * (point.x - before.x), y: bottom }, ...inside];
  });
}

/** Along the top of the plot, which leaves it 24 units. */
export function Legend({ series, width }: { series: Series[]; width: number }) {
  const items = series.map(
    ({ name, colour, dashes }): KeyItem => [
      name,
      <path
        key={name}
        d="M-10 0H10"
        stroke={colour}
        stroke-width="2"
        stroke-linecap="round"
        stroke-dasharray={dashes}
      />,
    ],
  );
  return <KeyRow items={items} y={8} width={width} reach={11} />;
}
