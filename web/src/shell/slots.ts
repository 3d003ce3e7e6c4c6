import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';

/** Places that other features fill: buttons in the header, and cards above the verdict or the workbench. */
export const slots = {
  header: signal<ComponentType[]>([]),
  aboveWorkbench: signal<ComponentType[]>([]),
  aboveVerdict: signal<ComponentType[]>([]),
  footer: signal<ComponentType[]>([]),
};

/** Returns a function that takes it out again. */
export function mount(slot: keyof typeof slots, component: ComponentType): () => void {
  const components = slots[slot];
  components.value = [...components.peek(), component];
  return () => {
    components.value = components.peek().filter((other) => other !== component);
  };
}
