import './editor.css';
import { Download, Plus, Trash2, Undo2, X } from 'lucide-preact';
import type { Activation, DenseNetwork } from '../../../wasm/api/engine.ts';
import { Button } from '../controls/Button.tsx';
import { Select } from '../controls/Choice.tsx';
import { download } from '../controls/download.ts';
import { Lockable } from '../controls/Lockable.tsx';
import { NumberField } from '../controls/NumberField.tsx';
import { getEngine } from '../state/engine.ts';
import { attempt } from '../state/notices.ts';
import { isLocked } from '../state/restrictions.ts';
import { draft, revise, undo } from './draft.ts';
import { addLayer, addNeuron, type DenseLayer, removeLayer, removeNeuron, withLayer } from './edits.ts';
import { variableTex, weightText } from './notation.ts';
import { Tex } from './Tex.tsx';
import { activationTitles, mostLayers, widestLayer } from './walk.ts';

const leak = 0.25;
const largestWeight = 1e6;

function activationOptions(current?: Activation) {
  const offered = Object.entries(activationTitles).map(([name, label]) => ({
    label,
    value: name === current?.name ? current : { name, a: name === 'leaky_relu' ? leak : 0, b: 0 },
  }));
  const other = current && !(current.name in activationTitles) ? [{ label: current.name, value: current }] : [];
  return [{ label: 'No activation', value: undefined }, ...offered, ...other];
}

function Heading({ scope, variable }: { scope: 'row' | 'col'; variable: number }) {
  return (
    <th scope={scope}>
      <span class="visually-hidden">{`x${variable}`}</span>
      <span aria-hidden="true">
        <Tex>{variableTex(variable)}</Tex>
      </span>
    </th>
  );
}

interface LayerProps {
  network: DenseNetwork;
  layer: DenseLayer;
  at: number;
  /** Only the weights and biases can be changed. */
  fixedShape?: boolean;
  onChange(network: DenseNetwork): void;
}

export function LayerEditor({ network, layer, at, fixedShape, onChange }: LayerProps) {
  const { weights, bias, activation } = layer;
  const hidden = at < network.layers.length - 1;
  const title = hidden ? `Layer ${at + 1}` : 'Output layer';
  const first = network.layers
    .slice(0, at)
    .reduce((count, { bias, activation }) => count + bias.length * (activation ? 2 : 1), 1);
  const own = first + (network.layers[0]?.weights[0]?.length ?? 0);
  const inputs = (weights[0] ?? []).map((_, column, row) => own - row.length + column);
  const change = (changes: Partial<DenseLayer>) => onChange(withLayer(network, at, () => changes));
  const field = (label: string, value: number, set: (value: number) => void) => (
    <td key={label}>
      <NumberField
        label={label}
        value={value}
        text={weightText(value)}
        min={-largestWeight}
        max={largestWeight}
        onChange={set}
      />
    </td>
  );
  return (
    <fieldset class="layer-editor" aria-label={title}>
      <div class="row spread">
        <h3>{title}</h3>
        {hidden && !fixedShape && (
          <Button
            kind="quiet"
            icon={Trash2}
            label={`Remove layer ${at + 1}`}
            onClick={() => onChange(removeLayer(network, at))}
          />
        )}
      </div>
      <div class="weights">
        <table>
          <thead>
            <tr>
              <td />
              {inputs.map((variable) => (
                <Heading key={variable} scope="col" variable={variable} />
              ))}
              <th scope="col" class="hint">
                bias
              </th>
            </tr>
          </thead>
          <tbody>
            {weights.map((row, neuron) => (
              <tr key={neuron}>
                <Heading scope="row" variable={own + neuron} />
                {row.map((weight, column) =>
                  field(`Weight from x${inputs[column]} to x${own + neuron}`, weight, (value) =>
                    change({ weights: weights.with(neuron, row.with(column, value)) }),
                  ),
                )}
                {field(`Bias of x${own + neuron}`, bias[neuron] ?? 0, (value) =>
                  change({ bias: bias.with(neuron, value) }),
                )}
                {hidden && !fixedShape && weights.length > 1 && (
                  <td>
                    <Button
                      kind="quiet"
                      icon={X}
                      label={`Remove x${own + neuron}`}
                      onClick={() => onChange(removeNeuron(network, at, neuron))}
                    />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {fixedShape && <p class="hint">{activation && `Then ${activationTitles[activation.name] ?? activation.name}`}</p>}
      <div class="row spread" hidden={fixedShape}>
        <Select<Activation | undefined>
          label="Activation"
          hideLabel
          value={activation}
          options={activationOptions(activation)}
          onChange={(chosen) => change({ activation: chosen })}
        />
        {activation?.name === 'leaky_relu' && (
          <span class="field">
            <span>Slope</span>
            <NumberField
              label="Slope below zero"
              value={activation.a}
              onChange={(a) => change({ activation: { ...activation, a } })}
            />
          </span>
        )}
        {hidden && (
          <Button
            icon={Plus}
            label="Add neuron"
            disabled={bias.length >= widestLayer}
            onClick={() => onChange(addNeuron(network, at))}
          >
            Neuron
          </Button>
        )}
      </div>
    </fieldset>
  );
}

export function NetworkEditor({ loaded }: { loaded: DenseNetwork }) {
  const versions = draft.value?.versions ?? [loaded];
  const network = versions.at(-1) ?? loaded;
  const onChange = (edited: DenseNetwork) => revise(loaded, edited);
  const save = () => attempt(async () => download('network.onnx', await (await getEngine()).writeOnnx(network)));
  return (
    <section class="stack network-editor" aria-label="Network editor">
      <Lockable control="model">
        <div class="layer-editors">
          {network.layers.map((layer, at) => (
            <LayerEditor key={at} network={network} layer={layer} at={at} onChange={onChange} />
          ))}
        </div>
        <div class="row">
          <Button
            icon={Plus}
            disabled={network.layers.length >= mostLayers}
            onClick={() => onChange(addLayer(network))}
          >
            Add layer
          </Button>
          <Button icon={Undo2} aria-disabled={versions.length < 2} onClick={undo}>
            Undo edit
          </Button>
          {!isLocked('export') && (
            <Button icon={Download} onClick={save}>
              Save as ONNX
            </Button>
          )}
        </div>
      </Lockable>
    </section>
  );
}
