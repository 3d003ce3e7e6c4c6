import { ArrowDownToLine, ArrowUpFromLine } from 'lucide-preact';
import { type Setup, showable, type Task, unlockable, type Vary } from '../../../../wasm/course/assignment.ts';
import { referenceTo } from '../../../../wasm/course/lab.ts';
import { problemOf } from '../../../../wasm/course/variants/setup.ts';
import { Button } from '../../controls/Button.tsx';
import { Checkbox } from '../../controls/Choice.tsx';
import { describeRegion } from '../../region/words.ts';
import { Choices } from '../../share/Choices.tsx';
import { attempt } from '../../state/notices.ts';
import { controls, panels } from '../../state/restrictions.ts';
import { showInWorkbench } from '../lab.ts';
import { ListField, Quantity } from './fields.tsx';
import { setupOnBench, variationsOf } from './new-task.ts';

function summaryOf(setup: Setup): string {
  const { network } = setup;
  const { region, input } = problemOf(setup);
  const sizes = 'layers' in network && [input.values.length, ...network.layers.map(({ bias }) => bias.length)];
  return `${'layers' in network ? `A ${(sizes || []).join('–')} network` : `“${referenceTo(network).name}”`}, with ${describeRegion(region, input)}`;
}

const withoutBlanks = (vary: Vary): Vary =>
  Object.fromEntries(Object.entries(vary).filter(([, value]) => value !== undefined));

function VaryFields({ setup, onChange }: { setup: Setup; onChange(setup: Setup): void }) {
  const { vary = {} } = setup;
  const { weights, biases, inputs, shift, sizes } = vary;
  const offered = variationsOf(setup);
  const { region, input } = problemOf(setup);
  const change = (changes: Vary) => onChange({ ...setup, vary: withoutBlanks({ ...vary, ...changes }) });
  const toggle = (label: string, name: keyof Vary, values: Vary) => (
    <Checkbox
      label={label}
      checked={vary[name] !== undefined}
      onChange={(on) => change(on ? values : Object.fromEntries(Object.keys(values).map((key) => [key, undefined])))}
    />
  );
  return (
    <>
      <div class="row wide-row">
        <span class="hint">Vary by student</span>
        {offered.weights && toggle('Weights', 'weights', { weights: offered.weights, biases: offered.biases })}
        {(offered.inputs || inputs) &&
          toggle(input.picture ? 'Picture' : 'Input', 'inputs', { inputs: offered.inputs })}
        {toggle('Position', 'shift', { shift: offered.shift })}
        {toggle('Size of the region', 'sizes', {
          sizes: [(region.noise && 'eps' in region.noise && region.noise.eps) || 1],
        })}
      </div>
      {weights && (
        <div class="field-grid">
          <ListField label="Weights are drawn from" value={weights} onChange={(list) => change({ weights: list })} />
          <ListField
            label="Biases are drawn from"
            value={biases ?? [0]}
            onChange={(list) => change({ biases: list })}
          />
        </div>
      )}
      {shift && (
        <div class="row wide-row">
          <Quantity
            label={input.picture ? 'Pixels moved, at most' : 'Moved by at most'}
            value={shift.most}
            onChange={(most) => change({ shift: { ...shift, most } })}
          />
          {!input.picture && (
            <Quantity
              label="In steps of"
              value={shift.step ?? 1}
              onChange={(step) => change({ shift: { ...shift, step } })}
            />
          )}
        </div>
      )}
      {sizes && <ListField label="Sizes are drawn from" value={sizes} onChange={(list) => change({ sizes: list })} />}
    </>
  );
}

/** The task's network, input and region, how they vary, and how much of the workbench a student gets. */
export function SetupFields({ task, onChange }: { task: Task; onChange(task: Task): void }) {
  const { setup } = task;
  async function takeFromBench() {
    const taken = await setupOnBench(task.kind);
    const isSameNetwork =
      setup &&
      ('layers' in taken.network
        ? 'layers' in setup.network
        : JSON.stringify(setup.network) === JSON.stringify(taken.network));
    onChange({ ...task, setup: { ...taken, vary: isSameNetwork ? setup.vary : variationsOf(taken) } });
  }
  const show = (shown: Setup) => showInWorkbench({ network: shown.network, problem: problemOf(shown) });
  return (
    <>
      <div class="row spread">
        <p>{setup ? summaryOf(setup) : 'A question may have a network to explore.'}</p>
        <div class="row">
          {setup && (
            <Button icon={ArrowDownToLine} onClick={() => attempt(() => show(setup))}>
              Open on the workbench
            </Button>
          )}
          <Button icon={ArrowUpFromLine} onClick={() => attempt(takeFromBench)}>
            Take from the workbench
          </Button>
        </div>
      </div>
      {setup && (
        <>
          <VaryFields setup={setup} onChange={(changed) => onChange({ ...task, setup: changed })} />
          <details class="access">
            <summary>
              Workbench for students:{' '}
              <span class="muted">{task.show.map((panel) => panels[panel]).join(', ') || 'hidden'}</span>
            </summary>
            <div class="stack">
              <Choices
                legend="Panels that they see"
                names={[...showable]}
                labels={panels}
                chosen={task.show}
                onChange={(chosen) => onChange({ ...task, show: chosen })}
              />
              <Choices
                legend="Controls that they may use"
                names={[...unlockable]}
                labels={controls}
                chosen={task.unlock}
                onChange={(unlock) => onChange({ ...task, unlock })}
              />
            </div>
          </details>
        </>
      )}
    </>
  );
}
