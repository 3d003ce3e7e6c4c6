import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import type { Option } from './Choice.tsx';

interface Props<T> {
  label: string;
  value: T;
  options: readonly Option<T>[];
  onChange(value: T): void;
  children: ComponentChildren;
}

export function Tabs<T>({ label, value, options, onChange, children }: Props<T>) {
  const id = useId();
  const active = options.findIndex((option) => option.value === value);
  const move = (event: KeyboardEvent) => {
    const target = { ArrowLeft: active - 1, ArrowRight: active + 1, Home: 0, End: -1 }[event.key];
    const option = target === undefined ? undefined : options.at(target % options.length);
    if (!option) return;
    event.preventDefault();
    onChange(option.value);
    document.getElementById(`${id}-${options.indexOf(option)}`)?.focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
        {options.map((option, index) => (
          <button
            key={option.label}
            type="button"
            role="tab"
            id={`${id}-${index}`}
            aria-selected={index === active}
            aria-controls={id}
            tabIndex={index === active ? 0 : -1}
            onClick={() => onChange(option.value)}
          >
            {option.label.split(/(?= )/).map((word) => (
              <span key={word}>{word}</span>
            ))}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" aria-labelledby={`${id}-${active}`}>
        {children}
      </div>
    </>
  );
}
