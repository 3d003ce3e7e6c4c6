import { formatNumber } from '../controls/format.ts';

const shades = 10;

export interface Square {
  x: number;
  y: number;
}

interface Props {
  /** Each from 0 to 1. */
  shares: ArrayLike<number>;
  place(item: number): Square;
  side: number;
  colour?: string;
}

const tenths = (length: number) => Math.round(10 * length) / 10;

export const squarePath = ({ x, y }: Square, side: number) => `M${tenths(x)} ${tenths(y)}h${side}v${side}h${-side}z`;

/**
 * Thousands of squares as one path for each shade, which is quick to redraw and small to export.
 * Smoothing the edges of so long a path would take a tenth of a second.
 */
export function HeatSquares({ shares, place, side, colour = 'var(--accent)' }: Props) {
  const paths = new Array<string>(shades + 1).fill('');
  const drawn = Math.ceil(10 * (side >= 6 ? side - 1 : side)) / 10;
  for (let item = 0; item < shares.length; item++) {
    const shade = Math.ceil(shades * Math.min(1, Math.max(0, shares[item] || 0)) - 1e-3);
    paths[Math.abs(shade)] += squarePath(place(item), drawn);
  }
  return (
    <g shape-rendering="crispEdges">
      {paths.map((path, shade) => (
        <path
          key={shade}
          d={path}
          fill={shade === 0 ? 'var(--sunken)' : colour}
          fill-opacity={shade === 0 ? 1 : 0.06 + (0.94 * shade) / shades}
        />
      ))}
    </g>
  );
}

/** 120 units wide and 26 high. */
export function HeatLegend({ x, y, most, colour }: Square & { most: number; colour?: string }) {
  const side = 11;
  const shares = Array.from({ length: shades + 1 }, (_, shade) => shade / shades);
  return (
    <g class="axis" transform={`translate(${x} ${y})`}>
      <HeatSquares shares={shares} place={(shade) => ({ x: shade * side, y: 0 })} side={side} colour={colour} />
      <text y={24}>0</text>
      <text x={shares.length * side} y={24} text-anchor="end">
        {formatNumber(most)}
      </text>
    </g>
  );
}
