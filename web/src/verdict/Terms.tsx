import { Pencil, Settings2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/Button.tsx';
import { Select } from '../controls/Choice.tsx';
import { Lockable } from '../controls/Lockable.tsx';
import { lazy } from '../controls/lazy.tsx';
import { describeProperty } from '../property/words.ts';
import { isShown } from '../state/restrictions.ts';
import { editSettings, problem, settings } from '../state/workbench.ts';
import { methods } from './words.ts';

const PropertyDialog = lazy(async () => (await import('../property/PropertyDialog.tsx')).PropertyDialog);
const MethodDialog = lazy(async () => (await import('./MethodDialog.tsx')).MethodDialog);

function Claim() {
  const [editing, setEditing] = useState(false);
  const claim = problem.value?.kind === 'local' ? describeProperty(problem.value) : 'the VNN-LIB property';
  return (
    <Lockable control="property">
      <span class="field">
        <span>Must hold</span>
        <Button aria-haspopup="dialog" onClick={() => setEditing(true)}>
          <span class="visually-hidden">Property: </span>
          <span class="claim-words">{claim}</span>
          <Pencil aria-hidden="true" />
        </Button>
      </span>
      {editing && <PropertyDialog onClose={() => setEditing(false)} />}
    </Lockable>
  );
}

function MethodChoice() {
  const [editing, setEditing] = useState(false);
  return (
    <Lockable control="method">
      <div class="method-choice">
        <Select
          label="Method"
          value={settings.value.method}
          options={methods}
          onChange={(method) => editSettings({ method })}
        />
        <Button
          kind="quiet"
          icon={Settings2}
          label="Methods, and exact or rounded arithmetic"
          aria-haspopup="dialog"
          onClick={() => setEditing(true)}
        >
          {settings.value.arithmetic === 'exact' && 'exact'}
        </Button>
      </div>
      {editing && <MethodDialog onClose={() => setEditing(false)} />}
    </Lockable>
  );
}

/** What is to be proved, and how. */
export function Terms() {
  return (
    <div class="terms">
      {isShown('property') && <Claim />}
      <MethodChoice />
    </div>
  );
}
