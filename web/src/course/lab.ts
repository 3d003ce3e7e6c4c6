import type { Engine } from '../../../wasm/api/engine.ts';
import { sha256 } from '../../../wasm/api/hash.ts';
import { Lab, referenceTo } from '../../../wasm/course/lab.ts';
import type { Variant } from '../../../wasm/course/variants/variant.ts';
import { leaveAddressAlone } from '../share/address-bar.ts';
import { obtainModel } from '../share/find-model.ts';
import { getEngine } from '../state/engine.ts';
import { defaultSettings, type Settings, setWorkbench } from '../state/workbench.ts';

const labs = new WeakMap<Engine, Lab>();

/** Ask for it each time: it is replaced with the engine after a crash. */
export async function getLab(): Promise<Lab> {
  const engine = await getEngine();
  const lab = labs.get(engine) ?? new Lab(engine, obtainModel);
  labs.set(engine, lab);
  return lab;
}

/** It is not saved as the user's own work unless they change it. */
export async function showInWorkbench(
  { network, problem }: Variant,
  options: Settings = defaultSettings,
  signal?: AbortSignal,
) {
  const files = await (await getLab()).filesOf(network);
  const model =
    'layers' in network ? { sha256: await sha256(files.onnx), name: 'The task’s network' } : referenceTo(network);
  if (signal?.aborted) return;
  const document = { model, problem, options };
  leaveAddressAlone(document);
  await setWorkbench(document, { files });
}
