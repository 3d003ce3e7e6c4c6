import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';

/** Places that other features fill: buttons in the header, cards above the workbench, and the footer. */
export const slots = {
  header: signal<ComponentType[]>([]),
  aboveWorkbench: signal<ComponentType[]>([]),
  footer: signal<ComponentType[]>([]),
};

export function mount(slot: keyof typeof slots, component: ComponentType) {
  slots[slot].value = [...slots[slot].peek(), component];
}
