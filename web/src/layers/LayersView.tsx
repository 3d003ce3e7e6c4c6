import { formatCount } from '../controls/format.ts';
import { FirstCaseNote, hasSeveralCases } from '../plots/FirstCaseNote.tsx';
import { NoBounds } from '../plots/NoBounds.tsx';
import { plotted } from '../plots/plotted.ts';
import { selectedNeuron } from '../state/selection.ts';
import { ByLayer, WidthByLayer } from './ByLayer.tsx';
import { HeatMap } from './HeatMap.tsx';
import { loosestNeuron } from './neurons.ts';
import { Relaxation } from './Relaxation.tsx';

export function LayersView() {
  const data = plotted.value;
  const bounds = data?.report.detail?.layers;
  if (!data || !bounds?.length) return <NoBounds />;
  const { info, stale } = data;
  const firstActivation = info.layers.findIndex(({ kind }) => kind === 'activation');
  const wanted = selectedNeuron.value ?? { layer: Math.max(0, firstActivation), neuron: null };
  const layer = Math.min(wanted.layer, bounds.length - 1);
  const neuron = wanted.neuron ?? loosestNeuron(info, bounds, layer);
  const common = { info, selected: layer, stale };
  return (
    <div class="stack">
      {hasSeveralCases(data.report) && <FirstCaseNote problem={data.problem} what="These bounds" />}
      <div class="plots">
        <WidthByLayer {...common} bounds={bounds} />
        <ByLayer
          {...common}
          title="Unstable neurons by layer"
          hint="They bend within their bounds, loosening the proof."
          quantity="unstable"
          values={bounds.map(({ unstable }) => unstable)}
          describe={(index) =>
            `${bounds[index]?.unstable} of ${formatCount(info.layers[index]?.size ?? 0, 'neuron')} unstable`
          }
        />
        <HeatMap info={info} bounds={bounds} layer={layer} neuron={neuron} stale={stale} />
        <Relaxation info={info} bounds={bounds} layer={layer} neuron={neuron} stale={stale} />
      </div>
    </div>
  );
}
