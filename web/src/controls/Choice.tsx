import type { LucideIcon } from 'lucide-preact';
import { useId } from 'preact/hooks';

export interface Option<T> {
  value: T;
  label: string;
  icon?: LucideIcon;
}

interface Props<T> {
  label: string;
  value: T;
  options: readonly Option<T>[];
  onChange(value: T): void;
}

/** A few alternatives, all in view. */
export function Segmented<T>({ label, value, options, onChange }: Props<T>) {
  const name = useId();
  return (
    <fieldset class="segmented" aria-label={label}>
      {options.map(({ icon: Icon, ...option }) => (
        <label key={option.label}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {Icon && <Icon aria-hidden="true" />}
          {option.label}
        </label>
      ))}
    </fieldset>
  );
}

export function Select<T>({ label, value, options, onChange, hideLabel }: Props<T> & { hideLabel?: boolean }) {
  return (
    <label class="field">
      <span class={hideLabel ? 'visually-hidden' : undefined}>{label}</span>
      <select
        aria-label={label}
        onChange={({ currentTarget }) => {
          const chosen = options[currentTarget.selectedIndex];
          if (chosen) onChange(chosen.value);
        }}
        value={options.findIndex((option) => option.value === value)}
      >
        {options.map((option, index) => (
          <option key={index} value={index}>
            {option.label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Checkbox(props: { label: string; hint?: string; checked: boolean; onChange(checked: boolean): void }) {
  const box = (
    <label class="field">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
  if (!props.hint) return box;
  return (
    <div class="hinted-checkbox">
      {box}
      <p class="hint">{props.hint}</p>
    </div>
  );
}
