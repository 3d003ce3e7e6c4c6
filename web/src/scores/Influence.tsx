import { max, sum } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { Picture } from '../../../wasm/api/problem.ts';
import { formatNumber } from '../controls/format.ts';
import { valueIndex } from '../controls/PictureView.tsx';
import { XAxis } from '../plots/Axes.tsx';
import { PixelMap } from '../plots/PixelMap.tsx';
import { PlotFrame } from '../plots/PlotFrame.tsx';
import type { Plotted } from '../plots/plotted.ts';
import { pointing } from '../plots/pointing.ts';
import { inputName } from '../state/names.ts';
import { focusedInput } from '../state/selection.ts';
import { mostImportant, rowLayout } from './rows.ts';

interface Props extends Plotted {
  costs: Float64Array;
}

function PixelCosts({ costs, picture, stale }: Props & { picture: Picture }) {
  const { width, height, channels } = picture;
  const perPixel = new Float64Array(width * height);
  for (let pixel = 0; pixel < perPixel.length; pixel++) {
    for (let channel = 0; channel < channels; channel++) {
      perPixel[pixel] = (perPixel[pixel] ?? 0) + (costs[valueIndex(picture, pixel, channel)] ?? 0);
    }
  }
  return (
    <PixelMap
      title="Which pixels cost the most margin"
      hint="What each pixel’s range takes from the proof."
      quantity="cost"
      {...{ width, height, stale }}
      values={perPixel}
      summary={`Together they cost ${formatNumber(sum(perPixel))}`}
      describe={(pixel) => `costs ${formatNumber(perPixel[pixel] ?? 0)}`}
      onPoint={(pixel) => {
        focusedInput.value = pixel === null ? null : valueIndex(picture, pixel, 0);
      }}
    />
  );
}

function FeatureCosts({ costs, problem, stale }: Props) {
  const inputs = mostImportant(costs.length, (input) => costs[input] ?? 0);
  const rows = rowLayout(inputs.map((input) => inputName(problem, input)));
  const focused = focusedInput.value;
  const current = inputs.indexOf(focused ?? -1);
  return (
    <PlotFrame
      title="Which inputs cost the most margin"
      hint="What each input’s range takes from the proof."
      height={rows.height}
      stale={stale}
      readout={focused === null ? '' : `${inputName(problem, focused)} costs ${formatNumber(costs[focused] ?? 0)}`}
      table={() => [['input', 'cost'], ...Array.from(costs, (cost, input) => [inputName(problem, input), cost])]}
      svg={pointing({
        count: inputs.length,
        current: current < 0 ? null : current,
        locate: rows.locate,
        onPoint: (row) => {
          focusedInput.value = inputs[row ?? -1] ?? null;
        },
      })}
    >
      {({ width }) => {
        const x = scaleLinear([0, max(costs) || 1], [rows.left, width - 12]).nice(5);
        return (
          <>
            {current >= 0 && (
              <rect class="highlight" y={current * rows.pitch} width={width} height={rows.pitch} rx={4} />
            )}
            <XAxis scale={x} across={[0, rows.bottom]} />
            {inputs.map((input, row) => (
              <g key={input} transform={`translate(0 ${rows.middle(row)})`}>
                <text x={rows.left - 10} dy="0.33em" text-anchor="end">
                  {rows.labels[row]}
                </text>
                <rect
                  x={x(0)}
                  y={-6}
                  width={Math.max(1.5, x(costs[input] ?? 0) - x(0))}
                  height={12}
                  rx={3}
                  fill="var(--accent)"
                />
              </g>
            ))}
          </>
        );
      }}
    </PlotFrame>
  );
}

export function Influence(data: Plotted) {
  const { problem, report, info } = data;
  const costs = report.detail?.influence;
  if (!costs?.length || !costs.every(Number.isFinite)) return null;
  const picture = problem.kind === 'local' ? problem.input.picture : info.picture;
  return picture ? <PixelCosts {...data} costs={costs} picture={picture} /> : <FeatureCosts {...data} costs={costs} />;
}
