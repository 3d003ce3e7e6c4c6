import { Plus, Trash2, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../../wasm/api/problem.ts';
import { Button } from '../controls/Button.tsx';
import { Select } from '../controls/Choice.tsx';
import { NumberField } from '../controls/NumberField.tsx';
import { outputName } from '../state/names.ts';
import { type Constraint, describeConstraint, readsAsBelow, termName } from './words.ts';

const sides = [
  { value: 1, label: 'above' },
  { value: -1, label: 'below' },
];

interface ConstraintProps {
  problem: Problem;
  constraint: Constraint;
  label: string;
  onChange(constraint: Constraint): void;
  onRemove?(): void;
}

/** The weights are shown times `side`, so that "below" is stored as the negated sum being above. */
function ConstraintEditor({ problem, constraint, label, onChange, onRemove }: ConstraintProps) {
  const { coefficients, constant } = constraint;
  const [side, setSide] = useState(readsAsBelow(constraint) ? -1 : 1);
  // A term keeps its row while its weight passes through zero.
  const [terms, setTerms] = useState(() => [...coefficients.keys()].filter((output) => coefficients[output] !== 0));
  const times = (factor: number, value = 0) => factor * value + 0;
  const outputs = coefficients.map((_, value) => ({ value, label: termName(problem, value) }));
  const unused = outputs.find(({ value }) => !terms.includes(value));
  const reweigh = (rows: number[], weights: number[]) => {
    setTerms(rows);
    onChange({ constant, coefficients: weights });
  };
  const turn = (to: number) => {
    setSide(to);
    onChange({ coefficients: coefficients.map((weight) => times(-1, weight)), constant: times(-1, constant) });
  };
  return (
    <fieldset class="constraint stack" aria-label={label}>
      <div class="constraint-heading">
        <strong>{describeConstraint(problem, constraint)}</strong>
        <Button kind="quiet" icon={Trash2} label="Remove this constraint" disabled={!onRemove} onClick={onRemove} />
      </div>
      {terms.map((output, row) => (
        <div key={row} class="constraint-term">
          <span class="muted">{row > 0 && '+'}</span>
          <NumberField
            label={`Weight of ${outputName(problem, output)}`}
            value={times(side, coefficients[output])}
            onChange={(weight) => reweigh(terms, coefficients.with(output, times(side, weight)))}
          />
          <span class="muted">×</span>
          <Select
            label={`Output of term ${row + 1}`}
            hideLabel
            value={output}
            options={outputs.filter(({ value }) => value === output || !terms.includes(value))}
            onChange={(to) =>
              reweigh(terms.with(row, to), coefficients.with(output, 0).with(to, coefficients[output] ?? 0))
            }
          />
          {terms.length > 1 && (
            <Button
              kind="quiet"
              icon={X}
              label={`Remove ${outputName(problem, output)}`}
              onClick={() => reweigh(terms.toSpliced(row, 1), coefficients.with(output, 0))}
            />
          )}
        </div>
      ))}
      <div class="row spread">
        <div class="row">
          <Select label="Stays" value={side} options={sides} onChange={turn} />
          <NumberField
            label="Bound"
            value={times(-side, constant)}
            onChange={(bound) => onChange({ coefficients, constant: times(-side, bound) })}
          />
        </div>
        {unused && (
          <Button
            kind="quiet"
            icon={Plus}
            onClick={() => reweigh([...terms, unused.value], coefficients.with(unused.value, side))}
          >
            Add a term
          </Button>
        )}
      </div>
    </fieldset>
  );
}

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
      <p class="hint">Each weighted sum of the outputs must stay strictly on its side of its bound.</p>
      {constraints.map((constraint, index) => (
        <ConstraintEditor
          key={`${index} of ${constraints.length}`}
          {...{ problem, constraint }}
          label={`Constraint ${index + 1}`}
          onChange={(changed) => onChange(constraints.with(index, changed))}
          onRemove={constraints.length > 1 ? () => onChange(constraints.toSpliced(index, 1)) : undefined}
        />
      ))}
      <div>
        <Button icon={Plus} onClick={() => onChange([...constraints, another])}>
          Add a constraint
        </Button>
      </div>
    </>
  );
}
