import './explain.css';
import { signal } from '@preact/signals';
import { Pencil } from 'lucide-preact';
import type { LayerInfo, Model } from '../../../wasm/api/engine.ts';
import type { Problem } from '../../../wasm/api/problem.ts';
import { catalogue, type GalleryEntry, toy } from '../../gallery/catalogue.ts';
import { Button } from '../controls/Button.tsx';
import { Failure } from '../controls/Failure.tsx';
import { useTask } from '../controls/useTask.ts';
import { openEntry } from '../model/gallery.ts';
import { FirstCaseNote } from '../plots/FirstCaseNote.tsx';
import { attempt } from '../state/notices.ts';
import { isLocked } from '../state/restrictions.ts';
import { activeView } from '../state/selection.ts';
import { model, problem } from '../state/workbench.ts';
import { NetworkEditor } from './NetworkEditor.tsx';
import { WalkThrough } from './WalkThrough.tsx';
import { mostLayers, readWalk, widestLayer, writableLayers } from './walk.ts';

const editing = signal(false);

const smallEntries = catalogue.filter(({ group }) => group === toy.group);

function TooLarge() {
  const open = (entry: GalleryEntry) =>
    attempt(async () => {
      if (await openEntry(entry)) activeView.value = 'explain';
    });
  return (
    <div class="stack empty too-large">
      <h3>Follow a proof by hand</h3>
      <p class="muted">
        The walk-through writes out every neuron’s constraints and substitutes them one step at a time. It needs a small
        network: at most {mostLayers} dense layers of {widestLayer} neurons.
      </p>
      {!isLocked('model') && (
        <div class="row">
          {smallEntries.map((entry) => (
            <Button key={entry.id} kind={entry === toy ? 'primary' : 'plain'} onClick={() => open(entry)}>
              {entry === toy ? 'Open the paper’s example' : entry.title}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

function Explanation({ model, problem, layers }: { model: Model; problem: Problem; layers: LayerInfo[] }) {
  const dense = useTask(() => model.toDense(), [model]);
  const walk = useTask(() => readWalk(model, problem, layers), [model, problem]);
  const editable = !isLocked('model') && dense.latest;
  return (
    <div class="stack explain">
      <div class="row spread">
        <p class="muted">DeepPoly keeps two linear constraints and two bounds for each neuron.</p>
        {editable && (
          <Button icon={Pencil} aria-pressed={editing.value} onClick={() => (editing.value = !editing.value)}>
            Edit the network
          </Button>
        )}
      </div>
      {editing.value && editable && <NetworkEditor loaded={editable} />}
      <Failure error={walk.error} />
      {walk.latest?.isPartial && <FirstCaseNote problem={problem} what="These workings" />}
      {walk.latest && <WalkThrough walk={walk.latest} stale={!walk.value} />}
    </div>
  );
}

export function ExplainView() {
  if (!model.value || !problem.value) return null;
  const layers = writableLayers(model.value.info);
  return layers ? <Explanation model={model.value} problem={problem.value} layers={layers} /> : <TooLarge />;
}
