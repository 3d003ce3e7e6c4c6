import { Pencil } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Method } from '../../../wasm/api/report.ts';
import { Button } from '../controls/Button.tsx';
import { Select } from '../controls/Choice.tsx';
import { shorten } from '../controls/format.ts';
import { Lockable } from '../controls/Lockable.tsx';
import { lazy } from '../controls/lazy.tsx';
import { describeProperty } from '../property/words.ts';
import { isShown } from '../state/restrictions.ts';
import { editSettings, problem, settings } from '../state/workbench.ts';
import { methodNames } from './words.ts';

const PropertyDialog = lazy(async () => (await import('../property/PropertyDialog.tsx')).PropertyDialog);

const methods = Object.entries(methodNames).map(([value, label]) => ({ value: value as Method, label }));
const arithmetics = [
  { value: 'float32', label: 'with float32 rounding' },
  { value: 'exact', label: 'in exact arithmetic' },
] as const;

function Claim() {
  const [editing, setEditing] = useState(false);
  const claim = problem.value?.kind === 'local' ? describeProperty(problem.value) : 'the VNN-LIB property';
  return (
    <Lockable control="property">
      <span class="field">
        <span>Must hold</span>
        <Button aria-haspopup="dialog" onClick={() => setEditing(true)}>
          <span class="visually-hidden">Property: </span>
          {shorten(claim, 40)}
          <Pencil aria-hidden="true" />
        </Button>
      </span>
      {editing && <PropertyDialog onClose={() => setEditing(false)} />}
    </Lockable>
  );
}

/** What is to be proved, and how. */
export function Terms() {
  const { method, arithmetic } = settings.value;
  return (
    <div class="terms row spread">
      {isShown('property') && <Claim />}
      <Lockable control="method">
        <div class="row">
          <Select
            label="Method"
            value={method}
            options={methods}
            onChange={(chosen) => editSettings({ method: chosen })}
          />
          <Select
            label="Arithmetic"
            hideLabel
            value={arithmetic}
            options={arithmetics}
            onChange={(chosen) => editSettings({ arithmetic: chosen })}
          />
        </div>
      </Lockable>
    </div>
  );
}
