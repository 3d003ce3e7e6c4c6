import { Plus, X } from 'lucide-preact';
import { methodSchema } from '../../../../wasm/api/schema.ts';
import type { Task, TaskOf } from '../../../../wasm/course/assignment.ts';
import { Button } from '../../controls/Button.tsx';
import { Checkbox, Select } from '../../controls/Choice.tsx';
import { Choices } from '../../share/Choices.tsx';
import { methodNames } from '../../verdict/words.ts';
import { ListField, Quantity, RowsField } from './fields.tsx';

const optionsFor = <M extends keyof typeof methodNames>(...methods: M[]) =>
  methods.map((value) => ({ value, label: methodNames[value] }));
const onePass = optionsFor('interval', 'zonotope', 'deeppoly');

function ChoiceFields({ task, onChange }: { task: TaskOf<'choice'>; onChange(task: Task): void }) {
  const { choices, key = [], multiple } = task;
  const markRight = (id: string, on: boolean) => {
    const right = [...(multiple ? key.filter((other) => other !== id) : []), ...(on ? [id] : [])];
    onChange({ ...task, key: right.length > 0 ? right : undefined });
  };
  // Never a used one: an answer that names a removed choice must not come to mean another.
  const freshId = () => `c${Date.now().toString(36)}`;
  const remove = (id: string) =>
    onChange({
      ...task,
      choices: choices.filter((other) => other.id !== id),
      key: key.some((other) => other !== id) ? key.filter((other) => other !== id) : undefined,
    });
  return (
    <>
      {choices.map(({ id, text }, at) => (
        <div key={id} class="choice-editor">
          <input
            type={multiple ? 'checkbox' : 'radio'}
            aria-label={`Choice ${at + 1} is right`}
            checked={key.includes(id)}
            onChange={(event) => markRight(id, event.currentTarget.checked)}
          />
          <input
            type="text"
            aria-label={`Choice ${at + 1}`}
            value={text}
            onInput={(event) =>
              onChange({ ...task, choices: choices.with(at, { id, text: event.currentTarget.value }) })
            }
          />
          <Button
            kind="quiet"
            icon={X}
            label={`Remove choice ${at + 1}`}
            disabled={choices.length <= 2}
            onClick={() => remove(id)}
          />
        </div>
      ))}
      <div class="row wide-row">
        <Button icon={Plus} onClick={() => onChange({ ...task, choices: [...choices, { id: freshId(), text: '' }] })}>
          Add a choice
        </Button>
        <Checkbox
          label="Several may be right"
          checked={multiple}
          onChange={(on) => onChange({ ...task, multiple: on, key: on ? task.key : task.key?.slice(0, 1) })}
        />
      </div>
    </>
  );
}

/** The settings that only this kind of task has. */
export function KindFields({ task, onChange }: { task: Task; onChange(task: Task): void }) {
  const set = (name: string) => (value: unknown) => onChange({ ...task, [name]: value });
  const budget = 'budget' in task && (
    <Quantity label="Work budget" value={task.budget} integer min={1} onChange={set('budget')} />
  );
  const tolerance = 'tolerance' in task && (
    <Quantity label="Tolerance" value={task.tolerance} onChange={set('tolerance')} />
  );
  switch (task.kind) {
    case 'bounds':
      return (
        <div class="row wide-row">
          <Select
            label="Worked with"
            value={task.method}
            options={optionsFor('interval', 'deeppoly')}
            onChange={set('method')}
          />
          {tolerance}
        </div>
      );
    case 'slopes':
      return null;
    case 'counterexample':
      return (
        <Checkbox
          label="For a picture, show which way to paint each pixel"
          checked={task.guide}
          onChange={set('guide')}
        />
      );
    case 'certify':
      return (
        <>
          <Choices
            legend="Methods allowed"
            names={[...methodSchema.options]}
            labels={methodNames}
            chosen={task.methods}
            onChange={set('methods')}
          />
          <div class="row wide-row">
            <Quantity label="Step" value={task.step} onChange={set('step')} />
            <Quantity label="Largest size" value={task.most} onChange={set('most')} />
            {budget}
          </div>
        </>
      );
    case 'repair':
      return (
        <>
          <RowsField
            label="Examples that must keep their class, one to a line"
            rows={4}
            value={task.examples}
            onChange={set('examples')}
          />
          <div class="row wide-row">
            <Quantity label="Numbers that may change" value={task.changes} integer min={1} onChange={set('changes')} />
            {budget}
          </div>
        </>
      );
    case 'verifier':
      return (
        <>
          <ListField label="The region’s size in each case" value={task.sizes} onChange={set('sizes')} />
          <div class="row wide-row">
            <Select
              label="Asks for"
              value={task.asks}
              options={['bounds', 'verdicts'].map((value) => ({ value, label: value }))}
              onChange={set('asks')}
            />
            <Select label="Reference" value={task.reference} options={onePass} onChange={set('reference')} />
            <Quantity label="Allowance" value={task.allowance} onChange={set('allowance')} />
            {budget}
          </div>
        </>
      );
    case 'choice':
      return <ChoiceFields task={task} onChange={onChange} />;
    case 'number': {
      const margins = onePass.map(({ value, label }) => ({ value, label: `the margin that ${label} proves` }));
      return (
        <div class="row wide-row">
          <Select<string | null>
            label="The key is"
            value={typeof task.key === 'object' ? task.key.margin : null}
            options={[{ value: null, label: 'a number' }, ...(task.setup ? margins : [])]}
            onChange={(margin) => set('key')(margin ? { margin } : 0)}
          />
          {typeof task.key !== 'object' && (
            <Quantity label="Key" value={task.key ?? 0} min={-Infinity} onChange={set('key')} />
          )}
          {tolerance}
        </div>
      );
    }
  }
}
