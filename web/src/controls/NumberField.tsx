import { useId, useState } from 'preact/hooks';
import { parseQuantity } from '../../../wasm/inputs/numbers.ts';
import { formatNumber } from './format.ts';

interface Props {
  /** For assistive technology; show a label of your own. */
  label: string;
  value: number;
  min?: number;
  max?: number;
  integer?: boolean;
  /** How to show the value, if not to six digits. */
  text?: string;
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
  // `values` are those that the typing began on or has asked for. Any other has come from elsewhere, and wins.
  const [draft, setDraft] = useState<{ text: string; values: number[] } | null>(null);
  const typing = draft?.values.includes(props.value) ? draft : null;
  const parsed = typing ? read(typing.text, props) : props.value;
  const faultId = useId();
  const fault = typeof parsed === 'string' ? parsed : undefined;
  return (
    <>
      <input
        type="text"
        class="number-field"
        autocomplete="off"
        aria-label={props.label}
        aria-invalid={fault !== undefined}
        aria-describedby={fault && faultId}
        title={String(props.value)}
        value={typing?.text ?? props.text ?? String(Number(props.value.toPrecision(6)))}
        onInput={({ currentTarget: { value: text } }) => {
          const value = read(text, props);
          const values = typing?.values ?? [props.value];
          setDraft({ text, values: typeof value === 'number' ? [...values, value] : values });
          if (typeof value === 'number' && value !== props.value) props.onChange(value);
        }}
        onKeyDown={({ key }) => (key === 'Escape' || (key === 'Enter' && !fault)) && setDraft(null)}
        onBlur={() => setDraft(null)}
      />
      {fault && (
        <span id={faultId} class="number-fault problem">
          {fault} {props.text !== '' && `It is still ${formatNumber(props.value, 6)}.`}
        </span>
      )}
    </>
  );
}
