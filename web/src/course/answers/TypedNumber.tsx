import { readTyped } from '../../../../wasm/course/numbers.ts';

interface Props {
  label: string;
  text?: string;
  onInput(text: string): void;
}

/** Keeps the text as it was typed, so that a fraction stays a fraction and a blank stays blank. */
export function TypedNumber({ label, text = '', onInput }: Props) {
  return (
    <input
      type="text"
      class="typed-number"
      autocomplete="off"
      spellcheck={false}
      maxLength={100}
      aria-label={label}
      aria-invalid={text.trim() !== '' && Number.isNaN(readTyped(text))}
      value={text}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}
