import type { Model } from '../../../wasm/api/engine.ts';
import { InputError } from '../../../wasm/api/errors.ts';
import { getEngine } from './engine.ts';
import { recall } from './storage.ts';

export interface ModelReference {
  sha256: string;
  name: string;
  /** Where it was fetched from, if it was. */
  url?: string;
}

export interface ModelFiles {
  onnx: Uint8Array;
  weights?: Record<string, Uint8Array>;
}

export interface LoadedModel {
  model: Model;
  files: ModelFiles;
}

export class ModelNotFound extends InputError {}

export const modelKey = (sha256: string) => `model:${sha256}`;

/** Looks in the browser's store, then in the gallery. */
export async function findModelFiles(sha256: string): Promise<ModelFiles | null> {
  return (await recall<ModelFiles>(modelKey(sha256))) ?? null;
}

export async function loadModel(files: ModelFiles): Promise<LoadedModel> {
  const engine = await getEngine();
  return { model: await engine.load(files.onnx, files.weights), files };
}

export async function loadReferenced(reference: ModelReference, given?: ModelFiles): Promise<LoadedModel> {
  const files = given ?? (await findModelFiles(reference.sha256));
  if (!files) throw new ModelNotFound(`The network "${reference.name}" is not in this browser. Open its file.`);
  const loaded = await loadModel(files);
  if (loaded.model.info.sha256 === reference.sha256) return loaded;
  await loaded.model.dispose();
  throw new InputError(`This file is not the network "${reference.name}": its SHA-256 is different.`);
}
