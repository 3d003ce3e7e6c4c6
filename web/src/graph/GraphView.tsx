import { max } from 'd3-array';
import { useState } from 'preact/hooks';
import type { LayerInfo } from '../../../wasm/api/engine.ts';
import { formatCount, shorten } from '../controls/format.ts';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import { pointing } from '../plots/pointing.ts';
import { Bar } from '../plots/RowPlot.tsx';
import { isShown } from '../state/restrictions.ts';
import { activeView, selectedNeuron } from '../state/selection.ts';
import { model } from '../state/workbench.ts';

const pitch = 46;
const box = { width: 132, height: 28 };
const laneWidth = 12;
const mostLanes = 6;
const headingHeight = 18;
/** Beside the boxes and their words, a wide plot has a column of bars for each of these. */
const measures = [
  { heading: 'Neurons', key: 'size', colour: 'var(--rival)' },
  { heading: 'Weights', key: 'parameters', colour: 'var(--accent)' },
] as const;
const wordsWidth = 170;
const figureWidth = 72;

interface Skip {
  from: number;
  to: number;
  lane: number;
}

/** Connections that pass over other layers, each in the first lane that is free all the way. */
function skipsOf(layers: LayerInfo[]): Skip[] {
  const busyUntil: number[] = [];
  return layers.flatMap(({ sources }, to) =>
    [...new Set(sources)]
      .filter((from) => from < to - 1)
      .map((from) => {
        const free = busyUntil.findIndex((end) => end <= from);
        const lane = free < 0 ? busyUntil.length : free;
        busyUntil[lane] = to;
        return { from, to, lane: lane % mostLanes };
      }),
  );
}

const shapeOf = ({ shape, size }: LayerInfo) =>
  shape.filter((length, axis) => axis > 0 || length > 1).join('×') || String(size);

function Node({ layer, left, right, counted }: { layer: LayerInfo; left: number; right: number; counted: boolean }) {
  const isActivation = layer.kind !== 'affine' && layer.kind !== 'input';
  const weights = counted && layer.parameters > 0 ? formatCount(layer.parameters, 'weight') : '';
  const room = Math.floor((right - left - box.width - 12) / 6.6);
  return (
    <>
      <rect
        x={left}
        y={-box.height / 2}
        {...box}
        rx={isActivation ? box.height / 2 : 6}
        fill={layer.kind === 'affine' ? 'var(--accent-soft)' : 'var(--surface)'}
        stroke={layer.kind === 'affine' ? 'var(--accent)' : 'var(--line-strong)'}
      />
      <text x={left + box.width / 2} dy="0.35em" text-anchor="middle" font-weight="600">
        {shorten(layer.kind === 'input' ? 'Input' : layer.type, 18)}
      </text>
      <text x={left + box.width + 12} y={-2}>
        {shorten(shapeOf(layer), room)}
      </text>
      <text x={left + box.width + 12} y={12} class="axis">
        {shorten(weights || layer.name, room)}
      </text>
    </>
  );
}

const middle = (layer: number) => headingHeight + pitch * (layer + 0.5);

function Measures({ layers, from, to }: { layers: LayerInfo[]; from: number; to: number }) {
  const column = (to - from) / measures.length;
  return measures.map(({ heading, key, colour }, index) => {
    const most = max(layers, (layer) => layer[key]) || 1;
    const length = (layer: LayerInfo) => ((column - figureWidth) * layer[key]) / most;
    return (
      <g key={key} class="axis" transform={`translate(${from + index * column} 0)`}>
        <text y={12}>{heading}</text>
        {layers.map(
          (layer, at) =>
            layer[key] > 0 && (
              <g key={at} transform={`translate(0 ${middle(at)})`}>
                <Bar from={0} to={length(layer)} colour={colour} />
                <text x={length(layer) + 8} dy="0.33em">
                  {layer[key].toLocaleString('en')}
                </text>
              </g>
            ),
        )}
      </g>
    );
  });
}

export function GraphView() {
  const [pointed, setPointed] = useState<number | null>(null);
  const info = model.value?.info;
  if (!info) return null;
  const { layers } = info;
  const skips = skipsOf(layers);
  const left = 34 + laneWidth * Math.max(0, ...skips.map(({ lane }) => lane + 1));
  const barsFrom = left + box.width + wordsWidth;
  const hasBars = (width: number) => width - barsFrom >= 2 * measures.length * figureWidth;
  const current = layers[pointed ?? -1];
  const inspect = (layer: number) => {
    selectedNeuron.value = { layer, neuron: null };
    activeView.value = 'layers';
  };
  return (
    <div class="stack">
      <PlotFrame
        title="The network, as it was read"
        hint={`${formatCount(layers.length - 1, 'layer')}, ${formatCount(info.parameters, 'weight')}.${isShown('layers') ? ' Choose a layer to see its bounds.' : ''}`}
        height={headingHeight + pitch * layers.length}
        readout={
          current
            ? `${current.name}: ${formatCount(current.size, 'neuron')}${current.sources.length > 0 ? `, from layer ${current.sources.join(' and ')}` : ''}`
            : ''
        }
        table={() => [
          ['layer', 'name', 'type', 'shape', 'weights', 'sources'],
          ...layers.map((layer, index) => [
            index,
            layer.name,
            layer.type,
            shapeOf(layer),
            layer.parameters,
            layer.sources.join(' '),
          ]),
        ]}
        svg={pointing({
          count: layers.length,
          current: pointed,
          locate: ({ y }) => Math.floor((y - headingHeight) / pitch),
          onPoint: setPointed,
          onChoose: isShown('layers') ? inspect : undefined,
        })}
      >
        {({ width }) => (
          <>
            {current && (
              <rect class="highlight" y={middle(pointed ?? 0) - pitch / 2} width={width} height={pitch} rx={6} />
            )}
            <g fill="none" stroke="var(--line-strong)" stroke-linejoin="round">
              {layers.map(
                ({ sources }, layer) =>
                  sources.includes(layer - 1) && (
                    <path
                      key={layer}
                      d={`M${left + box.width / 2} ${middle(layer - 1)}V${middle(layer) - box.height / 2 - 1}m-4 -5l4 5l4 -5`}
                    />
                  ),
              )}
              {skips.map(({ from, to, lane }) => (
                <path
                  key={`${from} ${to}`}
                  d={`M${left} ${middle(from) + 5}H${left - laneWidth * (lane + 1)}V${middle(to) - 5}H${left - 1}m-5 -4l5 4l-5 4`}
                />
              ))}
            </g>
            {layers.map((layer, index) => (
              <g key={index} transform={`translate(0 ${middle(index)})`}>
                <text x={20} dy="0.35em" text-anchor="end" class="axis">
                  {index}
                </text>
                <Node layer={layer} left={left} right={hasBars(width) ? barsFrom : width} counted={!hasBars(width)} />
              </g>
            ))}
            {hasBars(width) && <Measures layers={layers} from={barsFrom} to={width} />}
          </>
        )}
      </PlotFrame>
      <p class="hint">
        SHA-256 <code>{info.sha256}</code>
      </p>
    </div>
  );
}
