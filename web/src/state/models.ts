import type { Model } from '../../../wasm/api/engine.ts';
import { InputError } from '../../../wasm/api/errors.ts';
import type { ModelReference as LinkedModel, ModelFiles } from '../../../wasm/links/certification.ts';
import { loadNamedModel } from '../../../wasm/links/named-model.ts';
import { findByHash } from '../../gallery/catalogue.ts';
import { fetchModel } from '../../gallery/load.ts';
import { getEngine } from './engine.ts';
import { forget, recall, remember } from './storage.ts';

export type { ModelFiles };
/** `url` is where it was fetched from, if it was. */
export type ModelReference = Omit<LinkedModel, 'files'>;

export interface LoadedModel {
  model: Model;
  files: ModelFiles;
}

export class ModelNotFound extends InputError {}

const modelKey = (sha256: string) => `model:${sha256}`;
const modelsKept = 8;

/** The user's own models in the browser's store, the newest first. */
export async function storedModels(): Promise<ModelReference[]> {
  return (await recall<ModelReference[]>('models')) ?? [];
}

export async function forgetModel(sha256: string) {
  const others = (await storedModels()).filter((other) => other.sha256 !== sha256);
  await remember('models', others);
  await forget(modelKey(sha256));
}

/**
 * Resolves with whether the model can be found again.
 * A new version takes the place of the one with its name, so that editing a network does not crowd others out.
 */
export async function storeModel(reference: ModelReference, files: ModelFiles): Promise<boolean> {
  const { sha256, name } = reference;
  const stored = await storedModels();
  if (findByHash(sha256) || stored[0]?.sha256 === sha256) return true;
  const others = stored.filter((other) => other.sha256 !== sha256);
  if (others.length === stored.length && !(await remember(modelKey(sha256), files))) return false;
  const kept = others.filter((other) => other.name !== name).slice(0, modelsKept - 1);
  await remember('models', [reference, ...kept]);
  for (const other of others) if (!kept.includes(other)) await forget(modelKey(other.sha256));
  return true;
}

/** Looks in the gallery, then in the browser's store. */
export async function findModelFiles(sha256: string): Promise<ModelFiles | null> {
  const entry = findByHash(sha256);
  if (entry) return { onnx: await fetchModel(entry) };
  return (await recall<ModelFiles>(modelKey(sha256))) ?? null;
}

export async function loadModel(files: ModelFiles): Promise<LoadedModel> {
  const engine = await getEngine();
  return { model: await engine.load(files.onnx, files.weights), files };
}

export async function loadReferenced(reference: ModelReference, given?: ModelFiles): Promise<LoadedModel> {
  const files = given ?? (await findModelFiles(reference.sha256));
  if (!files) throw new ModelNotFound(`The network "${reference.name}" is not in this browser. Open its file.`);
  return { model: await loadNamedModel(await getEngine(), reference.sha256, files), files };
}
