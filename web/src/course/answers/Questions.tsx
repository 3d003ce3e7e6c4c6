import { useId } from 'preact/hooks';
import { readTyped } from '../../../../wasm/course/numbers.ts';
import { Dice } from '../../../../wasm/course/variants/dice.ts';
import { Markdown } from '../Markdown.tsx';
import type { Answering } from './answering.ts';
import { TypedNumber } from './TypedNumber.tsx';

export function ChoiceQuestion({ task, student, answer = [], onAnswer }: Answering<'choice'>) {
  const name = useId();
  const toggle = (id: string, on: boolean) => {
    const chosen = [...(task.multiple ? answer.filter((other) => other !== id) : []), ...(on ? [id] : [])];
    onAnswer(chosen.length > 0 ? chosen : undefined);
  };
  return (
    <fieldset class="choices">
      <legend class="hint">
        {task.multiple ? 'Choose all that apply. A wrong choice cancels a right one.' : 'Choose one.'}
      </legend>
      {new Dice([task.id, student]).shuffled(task.choices).map(({ id, text }) => (
        <label key={id}>
          <input
            type={task.multiple ? 'checkbox' : 'radio'}
            name={name}
            checked={answer.includes(id)}
            onChange={(event) => toggle(id, event.currentTarget.checked)}
          />
          <Markdown>{text}</Markdown>
        </label>
      ))}
    </fieldset>
  );
}

export function NumberQuestion({ task, answer, onAnswer }: Answering<'number'>) {
  const isUnreadable = answer !== undefined && Number.isNaN(readTyped(answer));
  return (
    <div class="row number-answer">
      <TypedNumber label="Your answer" text={answer} onInput={(text) => onAnswer(text === '' ? undefined : text)} />
      <span class={isUnreadable ? 'problem' : 'hint'}>
        A decimal such as 1.5, or a fraction such as -3/2{task.tolerance > 0 && `, within ${task.tolerance}`}.
      </span>
    </div>
  );
}
