import type { LucideIcon } from 'lucide-preact';
import type { ComponentProps } from 'preact';

export interface ButtonProps extends Omit<ComponentProps<'button'>, 'class'> {
  kind?: 'plain' | 'primary' | 'quiet';
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
}

export function Button({ kind = 'plain', icon: Icon, label, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${kind} ${children ? '' : 'icon-only'}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      {Icon && <Icon aria-hidden="true" />}
      {children}
    </button>
  );
}
