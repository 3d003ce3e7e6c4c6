import { signal } from '@preact/signals';

/** What an embedding or an assignment can hide, with its name for people. */
export const panels = {
  header: 'Page header',
  model: 'Network',
  input: 'Input',
  region: 'Region',
  property: 'Property',
  verdict: 'Verdict',
  counterexample: 'Counterexample',
  scores: 'Scores',
  layers: 'Layers',
  compare: 'Compare methods',
  plane: 'Plane',
  dataset: 'Data set',
  graph: 'Graph',
  explain: 'Explain',
} as const;

/** What it can lock. */
export const controls = {
  model: 'Choosing or editing the network',
  input: 'Choosing or editing the input',
  regionKind: 'The kind of region',
  region: 'The size and shape of the region',
  property: 'The property',
  method: 'The method and its budget',
  export: 'Exporting and sharing',
} as const;

export type PanelName = keyof typeof panels;
export type ControlName = keyof typeof controls;

export interface Restrictions {
  hidden: readonly PanelName[];
  locked: readonly ControlName[];
}

export const restrictions = signal<Restrictions>({ hidden: [], locked: [] });

export const isShown = (panel: PanelName) => !restrictions.value.hidden.includes(panel);
export const isLocked = (control: ControlName) => restrictions.value.locked.includes(control);
