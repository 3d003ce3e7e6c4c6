import '../../explain/explain.css';
import type { Task } from '../../../../wasm/course/assignment.ts';
import type { Posed } from '../../../../wasm/course/kinds/kind.ts';
import { NeuronGraph } from '../../explain/NeuronGraph.tsx';
import { readWalk, type Walk } from '../../explain/walk.ts';

export const walkOf = ({ model, problem }: Posed<Task>) => readWalk(model, problem, model.info.layers);

interface Props {
  walk: Walk;
  hint: string;
  /** Replaces what the engine found for every neuron but the inputs, and hides which ones are unstable. */
  boundsOf?(variable: number): { lower: number; upper: number };
}

export function NetworkPicture({ walk, hint, boundsOf }: Props) {
  const neurons = walk.neurons.map((neuron) =>
    boundsOf && neuron.layer > 0 ? { ...neuron, bounds: boundsOf(neuron.variable), unstable: false } : neuron,
  );
  return (
    <div class="network-picture">
      <NeuronGraph walk={{ ...walk, neurons }} stale={false} title="The network" hint={hint} onSelect={() => {}} />
    </div>
  );
}
