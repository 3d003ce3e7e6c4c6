import { signal } from '@preact/signals';
import type { PanelName } from './restrictions.ts';

/** What is pointed at or chosen. Every view that shows the same thing highlights it. */
export const focusedOutput = signal<number | null>(null);
export const focusedInput = signal<number | null>(null);
export const selectedNeuron = signal<{ layer: number; neuron: number | null } | null>(null);

/** The tab under the verdict. */
export const activeView = signal<PanelName>('scores');

export function clearSelection() {
  focusedOutput.value = null;
  focusedInput.value = null;
  selectedNeuron.value = null;
}
