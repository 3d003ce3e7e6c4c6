/** The network being edited. Each edit is written as ONNX and opened like any other model. */
import { computed, signal } from '@preact/signals';
import type { DenseNetwork } from '../../../wasm/api/engine.ts';
import { sha256 } from '../../../wasm/api/hash.ts';
import { getEngine } from '../state/engine.ts';
import { attempt } from '../state/notices.ts';
import { openModel, requested, workbench } from '../state/workbench.ts';

interface Draft {
  /** The network before any edit, then after each. The fields show the last at once, before it has loaded. */
  versions: DenseNetwork[];
  /** The models that these versions became. Once the page shows any other, the draft is over. */
  hashes: Set<string>;
}

const stored = signal<Draft | null>(null);
export const draft = computed(() =>
  stored.value?.hashes.has(workbench.value?.model.sha256 ?? '') ? stored.value : null,
);

const editedName = (name: string) => `${name.replace(/(\.onnx(\.gz)?| \(edited\))$/, '')} (edited)`;

async function apply(next: Draft) {
  const before = stored.peek();
  const network = next.versions.at(-1);
  stored.value = next;
  const opened = await attempt(async () => {
    if (!network) return;
    const onnx = await (await getEngine()).writeOnnx(network);
    next.hashes.add(await sha256(onnx));
    const current = requested.peek()?.document;
    if (!current || draft.peek() !== next) return;
    await openModel({ name: editedName(current.model.name) }, { onnx }, () => {
      return requested.peek()?.document.problem ?? current.problem;
    });
  });
  if (!opened && stored.peek() === next) stored.value = before;
}

export function revise(original: DenseNetwork, edited: DenseNetwork) {
  const { versions, hashes } = draft.peek() ?? {
    versions: [original],
    hashes: new Set([workbench.peek()?.model.sha256 ?? '']),
  };
  return apply({ versions: [...versions, edited], hashes });
}

export async function undo() {
  const current = draft.peek();
  if (current && current.versions.length > 1) await apply({ ...current, versions: current.versions.slice(0, -1) });
}
