import type { ComponentChildren } from 'preact';
import { type ControlName, isLocked } from '../state/restrictions.ts';

/** Disables every form control inside while `control` is locked. */
export function Lockable({ control, children }: { control: ControlName; children: ComponentChildren }) {
  return (
    <fieldset class="lockable" disabled={isLocked(control)}>
      {children}
    </fieldset>
  );
}
