/** The labelled fields of the author's forms. */
import { useState } from 'preact/hooks';
import { parseQuantity } from '../../../../wasm/inputs/numbers.ts';
import { NumberField } from '../../controls/NumberField.tsx';

interface Props<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

export function TextField({ label, value, rows, onChange }: Props<string> & { rows?: number }) {
  const onInput = (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value);
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is one of the two below.
    <label class="labelled">
      <span>{label}</span>
      {rows ? <textarea {...{ rows, value, onInput }} /> : <input type="text" {...{ value, onInput }} />}
    </label>
  );
}

export function Quantity({ integer, min = 0, ...field }: Props<number> & { integer?: boolean; min?: number }) {
  return (
    <span class="field">
      <span>{field.label}</span>
      <NumberField {...field} {...{ integer, min }} />
    </span>
  );
}

/** Numbers between commas, a row to a line. Text that does not read changes nothing. */
export function RowsField({ label, value, rows, onChange }: Props<number[][]> & { rows?: number }) {
  const [typed, setTyped] = useState<string | null>(null);
  const read = (text: string) => {
    const lines = text
      .trim()
      .split(/\n+/)
      .map((line) =>
        line
          .split(/[,\s]+/)
          .filter(Boolean)
          .map(parseQuantity),
      );
    return lines.every((line) => line.length > 0 && line.every(Number.isFinite)) ? lines : null;
  };
  const change = (text: string) => {
    setTyped(text);
    const lines = read(text);
    if (lines) onChange(lines);
  };
  return (
    <div onFocusOut={() => setTyped(null)}>
      <TextField
        label={label}
        rows={rows}
        value={typed ?? value.map((row) => row.join(', ')).join('\n')}
        onChange={change}
      />
      {typed !== null && !read(typed) && <p class="problem">Enter numbers between commas, such as 0.5, 1/4, -2.</p>}
    </div>
  );
}

export function ListField({ label, value, onChange }: Props<number[]>) {
  return <RowsField label={label} value={[value]} onChange={(rows) => onChange(rows.flat())} />;
}
