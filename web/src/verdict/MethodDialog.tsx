import { Checkbox } from '../controls/Choice.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { editRegion, editSettings, localProblem, settings } from '../state/workbench.ts';
import { methods } from './words.ts';

const descriptions = {
  interval: 'A least and a greatest value for each neuron. The fastest, and the loosest.',
  zonotope: 'Also tracks how the neurons vary together.',
  deeppoly: 'Two linear constraints for each neuron, substituted back to the input.',
  optimized: 'DeepPoly, with its lines tuned to the question.',
  complete: 'DeepPoly first. Then it looks for a counterexample, and splits the problem until it is decided.',
};

export function MethodDialog({ onClose }: { onClose(): void }) {
  const { method, arithmetic } = settings.value;
  const geometry = localProblem.value?.region.geometry;
  return (
    <Dialog title="How it is checked" onClose={onClose}>
      <fieldset class="choices" aria-label="Methods">
        {methods.map(({ value, label }) => (
          <label key={value}>
            <input
              type="radio"
              name="method"
              checked={value === method}
              onChange={() => editSettings({ method: value })}
            />
            <span>
              <strong>{label}</strong>
              <span class="hint">{descriptions[value]}</span>
            </span>
          </label>
        ))}
      </fieldset>
      <Checkbox
        label="Cover float32 rounding"
        hint="The proof then holds for the network as computers run it, and not only in exact arithmetic."
        checked={arithmetic === 'float32'}
        onChange={(covered) => editSettings({ arithmetic: covered ? 'float32' : 'exact' })}
      />
      {geometry && (
        <Checkbox
          label="Use the paper’s boxes"
          hint="Bounds each pixel of a moved picture by an interval, as the DeepPoly paper does, and not by lines."
          checked={geometry.bounds === 'boxes'}
          onChange={(boxes) =>
            editRegion((old) => ({ ...old, geometry: { ...old.geometry, bounds: boxes ? 'boxes' : undefined } }))
          }
        />
      )}
    </Dialog>
  );
}
