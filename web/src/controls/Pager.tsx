import { ChevronLeft, ChevronRight } from 'lucide-preact';
import { Button } from './Button.tsx';
import { NumberField } from './NumberField.tsx';

interface Props {
  /** What is counted, such as "row". */
  noun: string;
  /** From 0. Without one, none of them is on screen. */
  index?: number;
  count: number;
  onChange(index: number): void;
}

export function Pager({ noun, index, count, onChange }: Props) {
  return (
    <div class="row pager">
      <Button icon={ChevronLeft} label={`Previous ${noun}`} onClick={() => onChange((index || count) - 1)} />
      <NumberField
        label={`Go to ${noun}`}
        value={index ?? -1}
        text={index === undefined ? '' : undefined}
        min={0}
        max={count - 1}
        integer
        onChange={onChange}
      />
      <Button icon={ChevronRight} label={`Next ${noun}`} onClick={() => onChange(((index ?? -1) + 1) % count)} />
      <span class="hint">
        {noun}s 0–{(count - 1).toLocaleString('en')}
      </span>
    </div>
  );
}
