import { max } from 'd3-array';
import { useRef, useState } from 'preact/hooks';
import { Pager } from '../controls/Pager.tsx';
import { HeatLegend, HeatSquares, type Square, squarePath } from '../plots/Heat.tsx';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import { pointing } from '../plots/pointing.ts';
import { selectedNeuron } from '../state/selection.ts';
import { boundsOf, formatRange, layerTitle, type NeuronProps, widths } from './neurons.ts';

const mapHeight = 176;
const legendHeight = 38;
const mostPerPage = 4096;
const largestSide = 88;

interface Tile {
  columns: number;
  rows: number;
}

/** A convolution's neurons are drawn as a tile for each channel; any others as one block. */
function tileOf(shape: number[], size: number): Tile {
  const [rows = 1, columns = 1] = shape.length >= 3 ? shape.slice(-2) : [];
  if (rows > 1 && columns > 1) return { rows, columns };
  const across = size <= 4 ? size : 2 ** Math.ceil(Math.log2(Math.sqrt(Math.min(size, mostPerPage))));
  return { columns: across, rows: Math.ceil(Math.min(size, mostPerPage) / across) };
}

/** The arrangement of `tiles` tiles that gives the largest squares. */
function arrange({ columns, rows }: Tile, tiles: number, width: number) {
  const sideWith = (across: number) =>
    Math.min(
      largestSide,
      width / (across * (columns + 1) - 1),
      mapHeight / (Math.ceil(tiles / across) * (rows + 1) - 1),
    );
  let across = 1;
  for (let tried = 2; tried <= tiles; tried++) if (sideWith(tried) > sideWith(across)) across = tried;
  // Whole units, so that crisp squares come out alike.
  const side = Math.floor(sideWith(across)) || sideWith(across);
  const area = columns * rows;
  return {
    side,
    place(item: number): Square {
      const [tile, within] = [Math.floor(item / area), item % area];
      return {
        x: side * ((tile % across) * (columns + 1) + (within % columns)),
        y: side * (Math.floor(tile / across) * (rows + 1) + Math.floor(within / columns)),
      };
    },
    locate({ x, y }: Square): number {
      const [column, row] = [Math.floor(x / side), Math.floor(y / side)];
      const [tileX, tileY, inX, inY] = [
        Math.floor(column / (columns + 1)),
        Math.floor(row / (rows + 1)),
        column % (columns + 1),
        row % (rows + 1),
      ];
      return column < 0 || tileX >= across || inX === columns || inY === rows
        ? -1
        : (tileY * across + tileX) * area + inY * columns + inX;
    },
  };
}

export function HeatMap({ info, bounds, layer, neuron, stale }: NeuronProps) {
  const [pointed, setPointed] = useState<number | null>(null);
  const locate = useRef<(point: Square) => number>(() => -1);
  const own = bounds[layer];
  if (!own) return null;
  const all = widths(own);
  const unstable = own.relaxations && own.isUnstable;
  const tile = tileOf(info.layers[layer]?.shape ?? [], all.length);
  const area = tile.columns * tile.rows;
  const pageSize = area * Math.max(1, Math.floor(mostPerPage / area));
  const [page, pages] = [Math.floor(neuron / pageSize), Math.ceil(all.length / pageSize)];
  const first = page * pageSize;
  const most = max(all.filter(Number.isFinite)) ?? 0;
  const shares = all.subarray(first, first + pageSize).map((width) => width / most);
  const current = pointed !== null && pointed < shares.length ? pointed : neuron - first;
  const choose = (chosen: number) => {
    selectedNeuron.value = { layer, neuron: chosen };
  };
  return (
    <PlotFrame
      title={`${layerTitle(info, layer)}: neurons`}
      hint="Shaded by the width of their bounds. Choose one."
      height={mapHeight + legendHeight}
      stale={stale}
      controls={pages > 1 && <Pager noun="page" index={page} count={pages} onChange={(to) => choose(to * pageSize)} />}
      readout={`Neuron ${first + current} is in ${formatRange(boundsOf(own, first + current))}${unstable?.[first + current] ? ', unstable' : ''}`}
      table={() => [
        ['neuron', 'lower', 'upper', 'unstable'],
        ...Array.from(all, (_, index) => [index, ...boundsOf(own, index), unstable && Number(unstable[index])]),
      ]}
      svg={pointing({
        count: shares.length,
        current,
        columns: tile.columns,
        locate: (point) => locate.current(point),
        onPoint: setPointed,
        onChoose: (item) => choose(first + item),
      })}
    >
      {({ width }) => {
        const { side, place, ...layout } = arrange(tile, Math.ceil(shares.length / area), width);
        locate.current = layout.locate;
        const size = side >= 6 ? side - 1 : side;
        const dot = Math.max(1, Math.round(Math.min(side, 40) / 4));
        const inset = (size - dot) / 2;
        let dots = '';
        for (let item = 0; item < shares.length; item++) {
          if (unstable?.[first + item]) dots += squarePath(place(item), dot);
        }
        return (
          <>
            <HeatSquares shares={shares} place={place} side={side} />
            <path d={dots} transform={`translate(${inset} ${inset})`} shape-rendering="crispEdges" />
            <rect class="marker" {...place(neuron - first)} width={size} height={size} />
            <rect class="marker" {...place(current)} width={size} height={size} stroke-dasharray="2 2" />
            <HeatLegend x={0} y={mapHeight + 12} most={most} />
            {unstable && (
              <g class="axis" transform={`translate(146 ${mapHeight + 17})`}>
                <rect x={-2} y={-2} width={4} height={4} fill="var(--text)" />
                <text x={8} dy="0.33em">
                  unstable
                </text>
              </g>
            )}
          </>
        );
      }}
    </PlotFrame>
  );
}
