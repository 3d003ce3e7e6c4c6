/** What the page is doing about the link or bundle that it was given. */
import { batch, computed, signal } from '@preact/signals';
import type { Bundle } from '../../../wasm/links/bundle.ts';
import type { Certification } from '../../../wasm/links/certification.ts';
import { type Workbench, workbench } from '../state/workbench.ts';

/** A file that only the user can supply, or agree to fetch. */
export interface WantedFile {
  noun: 'network' | 'bundle';
  name: string;
  sha256: string;
  url?: URL;
  busy: boolean;
  /** Why the last try failed. */
  error?: string;
  fetch(): void;
  give(files: File[]): void;
}

export interface OpenClaim {
  certification: Certification;
  document: Workbench;
  /** The version of this page's engine. */
  engine: string;
}

export const opening = signal(false);
export const refusal = signal<string | null>(null);
export const wantedFile = signal<WantedFile | null>(null);
export const table = signal<{ bundle: Bundle; name: string } | null>(null);
export const lastClaim = signal<OpenClaim | null>(null);

/** A claim is about one document. After any edit, it is about nothing on screen. */
export const claimOnScreen = computed(() => (lastClaim.value?.document === workbench.value ? lastClaim.value : null));

let current = new AbortController();

/** Aborts when the user moves on to another link. */
export const visitSignal = () => current.signal;

export function endVisit() {
  current.abort();
  current = new AbortController();
  batch(() => {
    opening.value = false;
    refusal.value = wantedFile.value = table.value = lastClaim.value = null;
  });
}
