import { ChevronLeft, ChevronRight } from 'lucide-preact';
import { Button } from '../controls/Button.tsx';
import { formatCount } from '../controls/format.ts';
import { constraintTex } from './Constraints.tsx';
import type { NamedGoal } from './goals.ts';
import { relation } from './notation.ts';
import { Tex } from './Tex.tsx';
import type { Step, Walk } from './walk.ts';

export interface Derived extends NamedGoal {
  walk: Walk;
  steps: Step[];
}

/** Constraints with more terms than this between them are summed up in words. */
const mostQuoted = 6;

function Reason({ walk, step }: { walk: Walk; step: Step }) {
  const [first] = step.used;
  if (!first) return <>The expression to bound.</>;
  const exact = step.used.every(({ neuron }) => !neuron.unstable);
  const isDead = (variable: number) =>
    Object.values(walk.neurons[variable - 1]?.bounds ?? {}).every((end) => end === 0);
  const readsDead = step.used.some(({ neuron }) =>
    neuron.constraints.lower.terms.some(({ variable }) => isDead(variable)),
  );
  const dropped = readsDead ? ' Neurons that are always zero drop out.' : '';
  const title = walk.layers[first.neuron.layer]?.title;
  const quoted = step.used.flatMap(({ neuron, side }) => neuron.constraints[side].terms);
  if (quoted.length > mostQuoted) {
    const rule = exact ? 'definition' : 'a line each, lower or upper as the coefficient’s sign requires';
    return <>{`${title}: replace ${formatCount(step.used.length, 'neuron')} by ${rule}.${dropped}`}</>;
  }
  return (
    <>
      {title}: substitute{' '}
      {step.used.map(({ neuron, side }, index) => (
        <span key={neuron.variable}>
          {index > 0 && ' and '}
          <Tex>{constraintTex(walk.notation, neuron, side, neuron.unstable ? relation(side) : '=')}</Tex>
        </span>
      ))}
      {exact ? '.' : '. The sign of each coefficient picks the line.'}
      {dropped}
    </>
  );
}

function Conclusion({ walk: { notation, isPartial }, steps, goal: { side }, required }: Derived) {
  const bounds = steps.map(({ bound }) => bound);
  const best = side === 'lower' ? Math.max(...bounds) : Math.min(...bounds);
  const [first, last] = [notation.tex(bounds[0] ?? best, side), notation.tex(best, side)];
  const meaning =
    best > 0 && !notation.isZero(best)
      ? ` That is above zero, so this margin holds for every input in ${isPartial ? 'this part of ' : ''}the region.`
      : ' That is not above zero, so one DeepPoly pass cannot prove this margin.';
  return (
    <p class="conclusion">
      {first === last ? (
        <>
          The neurons’ bounds give <Tex>{first}</Tex>, and back-substitution does no better.
        </>
      ) : (
        <>
          The neurons’ bounds alone give <Tex>{first}</Tex>. Back-substitution, keeping its best step, gives{' '}
          <Tex>{last}</Tex>.
        </>
      )}
      {required && meaning}
    </p>
  );
}

interface Props {
  derived: Derived;
  /** The last step on show. */
  reached: number;
  onReach(step: number): void;
}

export function Derivation({ derived, reached, onReach }: Props) {
  const { walk, steps, goal } = derived;
  const last = steps.length - 1;
  // Buttons stay enabled at the ends, since a disabled one would drop the keyboard's focus.
  return (
    <div class="stack">
      <div class="row">
        <Button icon={ChevronLeft} aria-disabled={reached === 0} onClick={() => onReach(Math.max(reached - 1, 0))}>
          Back
        </Button>
        <Button kind="primary" aria-disabled={reached === last} onClick={() => onReach(Math.min(reached + 1, last))}>
          Next step <ChevronRight aria-hidden="true" />
        </Button>
        <Button kind="quiet" aria-disabled={reached === last} onClick={() => onReach(Infinity)}>
          Show all
        </Button>
        <span class="hint numeric">{`Step ${reached + 1} of ${steps.length}`}</span>
      </div>
      <div class="stack" aria-live="polite">
        <ol class={walk.notation.fractions ? 'derivation' : 'derivation decimals'} aria-label="Steps">
          {steps.slice(0, reached + 1).map((step, index) => {
            const sign = step.used.some(({ neuron }) => neuron.unstable) ? relation(goal.side) : '=';
            return (
              <li key={index} aria-current={index === reached ? 'step' : undefined}>
                <span class="relation">{index > 0 && <Tex>{sign}</Tex>}</span>
                <span class="expression">
                  <Tex>{walk.notation.expression(step.expression)}</Tex>
                </span>
                <span class="bound">
                  {step.expression.terms.length > 0 && <span class="hint">by their bounds </span>}
                  <Tex>{`${relation(goal.side)} ${walk.notation.tex(step.bound, goal.side)}`}</Tex>
                </span>
                <span class="reason hint">
                  <Reason walk={walk} step={step} />
                </span>
              </li>
            );
          })}
        </ol>
        {reached === last && <Conclusion {...derived} />}
      </div>
    </div>
  );
}
