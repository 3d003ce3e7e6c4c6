import { Plus, Trash2 } from 'lucide-preact';
import type { Problem } from '../../../wasm/api/problem.ts';
import { Button } from '../controls/Button.tsx';
import { NumberField } from '../controls/NumberField.tsx';
import { outputName } from '../state/names.ts';
import { type Constraint, describeConstraint } from './words.ts';

interface Props {
  problem: Problem;
  constraints: Constraint[];
  onChange(constraints: Constraint[]): void;
}

export function LinearEditor({ problem, constraints, onChange }: Props) {
  const another = {
    coefficients: constraints[0]?.coefficients.map((_, output) => (output === 0 ? 1 : 0)) ?? [1],
    constant: 0,
  };
  return (
    <>
      <p class="hint">
        Each weighted sum of the outputs must stay strictly above its bound. Negate both to say “below”.
      </p>
      {constraints.map((constraint, index) => {
        const change = (changes: Partial<Constraint>) =>
          onChange(constraints.with(index, { ...constraint, ...changes }));
        return (
          <fieldset key={index} class="constraint" aria-label={`Constraint ${index + 1}`}>
            <div class="constraint-heading">
              <strong>{describeConstraint(problem, constraint)}</strong>
              <Button
                kind="quiet"
                icon={Trash2}
                label="Remove this constraint"
                disabled={constraints.length === 1}
                onClick={() => onChange(constraints.toSpliced(index, 1))}
              />
            </div>
            <div class="constraint-terms">
              {constraint.coefficients.map((coefficient, output) => (
                <span key={output} class="labelled">
                  <span class="hint">{outputName(problem, output)}</span>
                  <NumberField
                    label={`Weight of ${outputName(problem, output)}`}
                    value={coefficient}
                    onChange={(typed) => change({ coefficients: constraint.coefficients.with(output, typed) })}
                  />
                </span>
              ))}
              <span class="labelled">
                <span class="hint">Above</span>
                <NumberField
                  label="Bound"
                  value={0 - constraint.constant}
                  onChange={(bound) => change({ constant: 0 - bound })}
                />
              </span>
            </div>
          </fieldset>
        );
      })}
      <div>
        <Button icon={Plus} onClick={() => onChange([...constraints, another])}>
          Add a constraint
        </Button>
      </div>
    </>
  );
}
