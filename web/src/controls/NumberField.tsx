import { useState } from 'preact/hooks';
import { parseQuantity } from '../../../wasm/inputs/numbers.ts';

interface Props {
  /** For assistive technology; show a label of your own. */
  label: string;
  value: number;
  min?: number;
  max?: number;
  integer?: boolean;
  onChange(value: number): void;
}

function read(text: string, { min = -Infinity, max = Infinity, integer }: Props): number | string {
  const value = parseQuantity(text);
  if (Number.isNaN(value)) return 'Enter a number, such as 0.05 or 2/255.';
  if (integer && !Number.isInteger(value)) return 'Enter a whole number.';
  if (value < min) return `This cannot be less than ${min}.`;
  if (value > max) return `This cannot be more than ${max}.`;
  return value;
}

/** Takes decimals and fractions as they are typed. Anything else is explained and changes nothing. */
export function NumberField(props: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const parsed = draft === null ? props.value : read(draft, props);
  const finish = (field: HTMLInputElement) => {
    field.setCustomValidity('');
    setDraft(null);
  };
  return (
    <input
      type="text"
      class="number-field"
      autocomplete="off"
      aria-label={props.label}
      aria-invalid={typeof parsed === 'string'}
      title={typeof parsed === 'string' ? parsed : String(props.value)}
      value={draft ?? String(Number(props.value.toPrecision(6)))}
      onInput={({ currentTarget }) => {
        const value = read(currentTarget.value, props);
        setDraft(currentTarget.value);
        currentTarget.setCustomValidity(typeof value === 'string' ? value : '');
        if (typeof value === 'number' && value !== props.value) props.onChange(value);
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Escape' || (key === 'Enter' && currentTarget.reportValidity())) finish(currentTarget);
      }}
      onBlur={({ currentTarget }) => finish(currentTarget)}
    />
  );
}
