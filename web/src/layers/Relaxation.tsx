import { extent } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { LayerInfo } from '../../../wasm/api/engine.ts';
import type { Range } from '../../../wasm/api/problem.ts';
import { formatNumber } from '../controls/format.ts';
import { useTask } from '../controls/useTask.ts';
import { XAxis, YAxis } from '../plots/Axes.tsx';
import { Legend, Lines, type Series } from '../plots/Lines.tsx';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import { getEngine } from '../state/engine.ts';
import { boundsOf, formatRange, type Line, layerTitle, linesOf, type NeuronProps, typeName } from './neurons.ts';

const curvePoints = 160;

function formatLine({ slope, intercept }: Line): string {
  if (slope === 0) return formatNumber(intercept);
  const term = slope === 1 ? 'x' : `${formatNumber(slope)} x`;
  return intercept === 0 ? term : `${term} ${intercept < 0 ? '−' : '+'} ${formatNumber(Math.abs(intercept))}`;
}

/** A little more than the neuron's input range, and always the bend at zero if it is near. */
function windowAround([from, to]: Range): Range {
  const pad = Math.max(0.25 * (to - from), 0.01);
  const near = Math.min(Math.abs(from), Math.abs(to)) <= 12 * pad;
  return near ? [Math.min(from, 0) - pad, Math.max(to, 0) + pad] : [from - pad, to + pad];
}

function useCurve({ activation, activations }: LayerInfo, neuron: number, [from, to]: Range): Series['points'] {
  const known = activations?.[neuron] ?? activation;
  const { latest } = useTask(async () => {
    const xs = Array.from({ length: curvePoints + 1 }, (_, step) => from + ((to - from) * step) / curvePoints);
    const ys = known ? await (await getEngine()).curve(known, xs) : [];
    return { known, points: ys.map((y, step) => ({ x: xs[step] ?? 0, y })) };
  }, [known, from, to]);
  return latest && latest.known === known
    ? latest.points.filter(({ x, y }) => x >= from && x <= to && Number.isFinite(y))
    : [];
}

function RelaxationPlot(props: {
  layer: LayerInfo;
  neuron: number;
  input: Range;
  lines: [Line, Line];
  stale: boolean;
}) {
  const { layer, neuron, input, lines, stale } = props;
  const view = windowAround(input);
  const curve = useCurve(layer, neuron, view);
  const [below, above] = lines.map(({ slope, intercept }) => input.map((x) => ({ x, y: slope * x + intercept })));
  const series: Series[] = [
    { name: typeName(layer), colour: 'var(--text)', points: curve },
    { name: 'Upper line', colour: 'var(--accent)', dashes: '7 4', points: above ?? [] },
    { name: 'Lower line', colour: 'var(--interval)', dashes: '1 4', points: below ?? [] },
  ];
  return (
    <PlotFrame
      title={`Neuron ${neuron}: relaxation`}
      hint={`Two lines enclose the activation on ${formatRange(input)}.`}
      height={214}
      stale={stale}
      readout={`${formatLine(lines[0])} ≤ y ≤ ${formatLine(lines[1])}`}
      table={() => [
        ['line', 'x', 'y', 'slope', 'intercept'],
        ...lines.flatMap(({ slope, intercept }, index) =>
          input.map((x) => [index === 0 ? 'lower' : 'upper', x, slope * x + intercept, slope, intercept]),
        ),
        ...curve.map(({ x, y }) => ['activation', x, y, null, null]),
      ]}
    >
      {({ width, height }) => {
        const [least = 0, most = 0] = extent(series.flatMap(({ points }) => points.map((point) => point.y)));
        const x = scaleLinear(view, [44, width - 12]);
        const y = scaleLinear(least === most ? [least - 1, most + 1] : [least, most], [height - 20, 26]).nice(4);
        const corners = [...(below ?? []), ...(above ?? []).toReversed()];
        return (
          <>
            <rect class="highlight" x={x(input[0])} y={26} width={x(input[1]) - x(input[0])} height={height - 46} />
            <XAxis scale={x} across={y.range()} />
            <YAxis scale={y} across={x.range()} />
            <polygon
              points={corners.map((point) => `${x(point.x)},${y(point.y)}`).join(' ')}
              fill="var(--accent)"
              fill-opacity="0.2"
            />
            <Lines series={series} x={x} y={y} />
            <Legend series={series} width={width} />
          </>
        );
      }}
    </PlotFrame>
  );
}

/** The chosen neuron's two lines, over the function that they enclose. */
export function Relaxation({ info, bounds, layer, neuron, stale }: NeuronProps) {
  const described = info.layers[layer];
  const found = linesOf(bounds[layer], neuron);
  const lines: [Line, Line] | null = found && [found.lower, found.upper];
  const input = boundsOf(bounds[described?.sources[0] ?? 0], neuron);
  const numbers = [...input, ...(lines ?? []).flatMap(({ slope, intercept }) => [slope, intercept])];
  if (!described || !lines || !numbers.every(Number.isFinite)) {
    return (
      <p class="empty hint">
        {layerTitle(info, layer)} has no relaxation to draw. Choose an activation layer to see one.
      </p>
    );
  }
  return <RelaxationPlot layer={described} {...{ neuron, input, lines, stale }} />;
}
