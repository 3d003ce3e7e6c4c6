import { useState } from 'preact/hooks';
import { Segmented, Select } from '../controls/Choice.tsx';
import { Failure } from '../controls/Failure.tsx';
import { useTask } from '../controls/useTask.ts';
import { selectedNeuron } from '../state/selection.ts';
import { Constraints, isSpeltOut, NeuronConstraints } from './Constraints.tsx';
import { Derivation } from './Derivation.tsx';
import { marginGoals, neuronGoal, weakestMargin } from './goals.ts';
import { NeuronGraph } from './NeuronGraph.tsx';
import type { Side } from './notation.ts';
import { derive, type Neuron, type Walk } from './walk.ts';

const sides = [
  { value: 'lower', label: 'Lower bound' },
  { value: 'upper', label: 'Upper bound' },
] as const;

/** The graph, the constraints, and one bound derived step by step. `stale` if `walk` is for earlier inputs. */
export function WalkThrough({ walk, stale }: { walk: Walk; stale: boolean }) {
  const [chosenMargin, setMargin] = useState<number | null>(null);
  const [side, setSide] = useState<Side>('lower');
  const [wanted, setWanted] = useState(0);

  const margins = marginGoals(walk);
  const margin = chosenMargin !== null && chosenMargin < margins.length ? chosenMargin : weakestMargin(walk);
  const selection = selectedNeuron.value;
  const picked = walk.neurons.find(({ layer, index }) => layer === selection?.layer && index === selection.neuron);
  const neuron = picked ?? (margins.length > 0 ? undefined : walk.neurons.at(-1));

  const task = useTask(async () => {
    const named = neuron ? neuronGoal(walk, neuron, side) : margins[margin];
    return named && { ...named, walk, steps: await derive(walk, named.goal) };
  }, [walk, neuron, margin, side]);
  const derived = task.latest;
  const reached = Math.min(wanted, (derived?.steps.length ?? 1) - 1);
  const step = derived?.walk === walk ? derived.steps[reached] : undefined;

  function choose(choice: Neuron | number) {
    if (typeof choice === 'number') setMargin(choice);
    selectedNeuron.value = typeof choice === 'number' ? null : { layer: choice.layer, neuron: choice.index };
    if (wanted !== Infinity) setWanted(0);
  }
  const choices = [
    ...margins.map(({ label }, value) => ({ label, value })),
    ...walk.neurons.map((value) => ({ label: neuronGoal(walk, value, side).label, value })),
  ];

  return (
    <div class="workings" aria-busy={stale || task.pending}>
      <div class="stack">
        <NeuronGraph walk={walk} step={step} selected={neuron} stale={stale} onSelect={choose} />
        {isSpeltOut(walk) && <Constraints walk={walk} used={step?.used} />}
      </div>
      <div class="stack back-substitution">
        <div class="row spread">
          <h3>Back-substitution</h3>
          <div class="row">
            {neuron && <Segmented label="Side" value={side} options={sides} onChange={setSide} />}
            <Select<Neuron | number> label="Explain" value={neuron ?? margin} options={choices} onChange={choose} />
          </div>
        </div>
        {neuron && !isSpeltOut(walk) && <NeuronConstraints notation={walk.notation} neuron={neuron} />}
        <Failure error={task.error} />
        {derived && <Derivation derived={derived} reached={reached} onReach={setWanted} />}
        <p class="hint">
          This is the engine’s own trace of one DeepPoly pass over the real numbers, shown{' '}
          {walk.notation.fractions ? 'as fractions without its outward rounding' : 'to three digits'}.
        </p>
      </div>
    </div>
  );
}
