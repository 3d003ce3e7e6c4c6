import { max, sum } from 'd3-array';
import type { Picture } from '../../../wasm/api/problem.ts';
import { placeOf } from '../../../wasm/inputs/channels.ts';
import { formatNumber } from '../controls/format.ts';
import { PixelMap } from '../plots/PixelMap.tsx';
import type { Plotted } from '../plots/plotted.ts';
import { Bar, mostImportant, RowPlot } from '../plots/RowPlot.tsx';
import { inputName } from '../state/names.ts';
import { focusedInput } from '../state/selection.ts';

interface Props extends Plotted {
  costs: Float64Array;
}

function PixelCosts({ costs, picture, stale }: Props & { picture: Picture }) {
  const { width, height, channels } = picture;
  const perPixel = new Float64Array(width * height);
  for (let pixel = 0; pixel < perPixel.length; pixel++) {
    for (let channel = 0; channel < channels; channel++) {
      perPixel[pixel] = (perPixel[pixel] ?? 0) + (costs[placeOf(picture.layout, picture, pixel, channel)] ?? 0);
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
        focusedInput.value = pixel === null ? null : placeOf(picture.layout, picture, pixel, 0);
      }}
    />
  );
}

function FeatureCosts({ costs, problem, stale }: Props) {
  const focused = focusedInput.value;
  const name = (input: number) => inputName(problem, input);
  return (
    <RowPlot
      title="Which inputs cost the most margin"
      hint="What each input’s range takes from the proof."
      stale={stale}
      readout={
        focused === null
          ? `Together they cost ${formatNumber(sum(costs))}`
          : `${name(focused)} costs ${formatNumber(costs[focused] ?? 0)}`
      }
      table={() => [['input', 'cost'], ...Array.from(costs, (cost, input) => [name(input), cost])]}
      items={mostImportant(costs.length, (input) => costs[input] ?? 0)}
      total={costs.length}
      name={name}
      current={focused}
      onPoint={(input) => {
        focusedInput.value = input;
      }}
      domain={[0, max(costs) || 1]}
    >
      {(input, x) => <Bar from={x(0)} to={x(costs[input] ?? 0)} colour="var(--accent)" />}
    </RowPlot>
  );
}

export function Influence(data: Plotted) {
  const { problem, report, info } = data;
  const costs = report.detail?.influence;
  // Intervals forget which input a width came from, so every pixel would seem to cost nothing.
  if (report.method === 'interval' || !costs?.length || !costs.every(Number.isFinite)) return null;
  const picture = problem.kind === 'local' ? problem.input.picture : info.picture;
  return picture ? <PixelCosts {...data} costs={costs} picture={picture} /> : <FeatureCosts {...data} costs={costs} />;
}
