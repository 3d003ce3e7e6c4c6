import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { attempt } from '../state/notices.ts';
import { Button, type ButtonProps } from './Button.tsx';

export interface Action {
  label: string;
  run(): unknown;
}

/** A button that discloses a list of actions. An action's error becomes a notice. */
export function Menu({ actions, ...button }: ButtonProps & { actions: Action[] }) {
  const [open, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  const close = () => {
    setOpen(false);
    menu.current?.querySelector('button')?.focus();
  };
  useLayoutEffect(() => {
    if (!open) return;
    const listeners = new AbortController();
    const leave = ({ target }: Event) => menu.current?.contains(target as Node) || setOpen(false);
    document.addEventListener('pointerdown', leave, listeners);
    document.addEventListener('focusin', leave, listeners);
    document.addEventListener('keydown', ({ key }) => key === 'Escape' && close(), listeners);
    return () => listeners.abort();
  }, [open]);
  return (
    <div class="menu" ref={menu}>
      <Button {...button} aria-expanded={open} onClick={() => setOpen(!open)} />
      {open && (
        <div class="menu-items">
          {actions.map(({ label, run }) => (
            <Button
              key={label}
              onClick={() => {
                close();
                void attempt(run);
              }}
            >
              {label}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
