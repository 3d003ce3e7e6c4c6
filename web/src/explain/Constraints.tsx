import { type Notation, relation, type Side, variableTex } from './notation.ts';
import { Tex } from './Tex.tsx';
import type { Neuron, Step, Walk } from './walk.ts';

/** With more than this in a layer, only the neurons in use are spelt out. */
const fullyListed = 3;

export const isSpeltOut = (walk: Walk) => walk.layers.every(({ neurons }) => neurons.length <= fullyListed);

export function constraintTex(notation: Notation, neuron: Neuron, side: Side, sign = relation(side)): string {
  return `${variableTex(neuron.variable)} ${sign} ${notation.expression(neuron.constraints[side])}`;
}

interface NeuronProps {
  notation: Notation;
  neuron: Neuron;
  used?: Step['used'];
}

export function NeuronConstraints({ notation, neuron, used = [] }: NeuronProps) {
  const { lower, upper } = neuron.bounds;
  const range = `\\left[${notation.tex(lower, 'lower')},\\, ${notation.tex(upper, 'upper')}\\right]`;
  return (
    <ul class="neuron-constraints" aria-label={`Neuron x${neuron.variable}`}>
      {(['lower', 'upper'] as const).map((side) => (
        <li key={side} aria-current={used.some((use) => use.neuron === neuron && use.side === side)}>
          <Tex>{constraintTex(notation, neuron, side)}</Tex>
        </li>
      ))}
      <li class="muted">
        <Tex>{`${variableTex(neuron.variable)} \\in ${range}`}</Tex>
      </li>
    </ul>
  );
}

/** Every neuron's two constraints and bounds, a column to a layer, with those of the current step marked. */
export function Constraints({ walk, used }: { walk: Walk; used?: Step['used'] }) {
  return (
    <div class="constraints">
      {walk.layers.map(({ title, neurons }, layer) => (
        <div key={layer}>
          <h4 class="hint">{title}</h4>
          {neurons.map((neuron) => (
            <NeuronConstraints key={neuron.variable} notation={walk.notation} neuron={neuron} used={used} />
          ))}
        </div>
      ))}
    </div>
  );
}
