import { signal } from '@preact/signals';
import { max, mean } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { useRef } from 'preact/hooks';
import type { ModelInfo } from '../../../wasm/api/engine.ts';
import type { LayerBounds } from '../../../wasm/api/report.ts';
import { formatNumber, shorten } from '../controls/format.ts';
import { YAxis } from '../plots/Axes.tsx';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import { pointing } from '../plots/pointing.ts';
import { activeView, selectedNeuron } from '../state/selection.ts';
import { layerTitle, typeName, widths } from './neurons.ts';

interface Props {
  title: string;
  hint: string;
  info: ModelInfo;
  /** One for each layer, and their column's name in the CSV. */
  values: number[];
  quantity: string;
  selected: number;
  stale: boolean;
  describe(layer: number): string;
}

const left = 40;
const pointedLayer = signal<number | null>(null);

export function ByLayer({ info, values, quantity, selected, describe, ...frame }: Props) {
  const pitch = useRef(1);
  const pointed = pointedLayer.value !== null && pointedLayer.value < values.length ? pointedLayer.value : null;
  const shown = pointed ?? selected;
  return (
    <PlotFrame
      {...frame}
      height={168}
      readout={`${layerTitle(info, shown)}: ${describe(shown)}`}
      table={() => [
        ['layer', 'name', 'type', 'neurons', quantity],
        ...info.layers.map(({ name, type, size }, layer) => [layer, name, type, size, values[layer] ?? null]),
      ]}
      svg={pointing({
        count: values.length,
        current: shown,
        locate: ({ x }) => Math.floor((x - left) / pitch.current),
        onPoint: (layer) => {
          pointedLayer.value = layer;
        },
        onChoose: (layer) => {
          selectedNeuron.value = { layer, neuron: null };
          activeView.value = 'layers';
        },
      })}
    >
      {({ width, height }) => {
        const step = (width - left) / values.length;
        pitch.current = step;
        const y = scaleLinear([0, max(values.filter(Number.isFinite)) || 1], [height - 32, 8])
          .nice(3)
          .clamp(true);
        const bar = Math.min(28, 0.7 * step);
        const ticks = y.ticks(3).filter((tick) => Number.isInteger(tick) || !values.every(Number.isInteger));
        const every = Math.ceil(22 / step);
        return (
          <>
            <rect class="highlight" x={left + shown * step} width={step} height={height} rx={4} />
            <YAxis scale={y} across={[left, width]} ticks={ticks} />
            {values.map((value, layer) => (
              <g
                key={layer}
                class="axis"
                text-anchor="middle"
                transform={`translate(${left + (layer + 0.5) * step} 0)`}
              >
                <rect
                  x={-bar / 2}
                  y={y(value)}
                  width={bar}
                  height={y(0) - y(value)}
                  rx={2}
                  fill={layer === selected ? 'var(--accent)' : 'var(--rival)'}
                />
                {layer % every === 0 && (
                  <text y={y(0) + 14} font-weight={layer === selected ? 700 : undefined}>
                    {layer}
                  </text>
                )}
                {step >= 32 && (
                  <text y={y(0) + 27} font-size="10">
                    {shorten(typeName(info.layers[layer]), Math.floor(step / 6.2))}
                  </text>
                )}
              </g>
            ))}
          </>
        );
      }}
    </PlotFrame>
  );
}

export function WidthByLayer({
  bounds,
  ...rest
}: Pick<Props, 'info' | 'selected' | 'stale'> & { bounds: LayerBounds[] }) {
  const values = bounds.map((layer) => mean(widths(layer)) ?? 0);
  return (
    <ByLayer
      {...rest}
      title="Bound width by layer"
      hint="How the uncertainty grows. Choose a layer."
      quantity="mean width"
      values={values}
      describe={(layer) => `mean width ${formatNumber(values[layer] ?? 0)}`}
    />
  );
}
