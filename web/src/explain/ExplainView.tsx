import './explain.css';
import { signal } from '@preact/signals';
import { Pencil } from 'lucide-preact';
import { Button } from '../controls/Button.tsx';
import { useTask } from '../controls/useTask.ts';
import { isLocked } from '../state/restrictions.ts';
import { model, problem } from '../state/workbench.ts';
import { NetworkEditor } from './NetworkEditor.tsx';
import { WalkThrough } from './WalkThrough.tsx';
import { mostLayers, readSmallNetwork, readWalk, widestLayer } from './walk.ts';

const editing = signal(false);

export function ExplainView() {
  const [shownModel, shownProblem] = [model.value, problem.value];
  const dense = useTask(() => readSmallNetwork(shownModel), [shownModel]);
  const walk = useTask(async () => {
    const network = await readSmallNetwork(shownModel);
    return shownModel && shownProblem && network && readWalk(shownModel, shownProblem, network);
  }, [shownModel, shownProblem]);

  if (dense.latest === null) {
    return (
      <div class="stack explain">
        <h3>Follow the proof by hand</h3>
        <p class="muted">
          The walk-through writes out every neuron, so it needs a dense network of at most {mostLayers} layers with{' '}
          {widestLayer} neurons each. This one is larger, or is not a plain chain of layers.
        </p>
      </div>
    );
  }
  const error = dense.error ?? walk.error;
  return (
    <div class="stack explain">
      <div class="row spread">
        <p class="muted">DeepPoly keeps two linear constraints and two bounds for each neuron.</p>
        {!isLocked('model') && (
          <Button icon={Pencil} aria-pressed={editing.value} onClick={() => (editing.value = !editing.value)}>
            Edit the network
          </Button>
        )}
      </div>
      {editing.value && dense.latest && <NetworkEditor loaded={dense.latest} />}
      {error && (
        <p class="problem" role="alert">
          {error.message}
        </p>
      )}
      {walk.latest && <WalkThrough walk={walk.latest} stale={!walk.value} />}
    </div>
  );
}
