/** Getting exactly the model that a claim is about. */
import type { Engine, Model } from '../api/engine.ts';
import { InputError } from '../api/errors.ts';
import type { ModelFiles } from './certification.ts';
import { hashMismatch } from './link-error.ts';

/** Refuses any other model than the one with this `ModelInfo.sha256`. */
export async function loadNamedModel(engine: Engine, sha256: string, files: ModelFiles): Promise<Model> {
  const model = await engine.load(files.onnx, files.weights);
  if (model.info.sha256 === sha256) return model;
  await model.dispose();
  throw hashMismatch('model', sha256, model.info.sha256);
}

/** Also fetches any second files that hold its weights, from the same folder. */
export async function fetchNamedModel(
  engine: Engine,
  sha256: string,
  url: URL,
  get: (url: URL) => Promise<Uint8Array>,
): Promise<{ model: Model; files: ModelFiles }> {
  const files: ModelFiles = { onnx: await get(url) };
  try {
    return { model: await loadNamedModel(engine, sha256, files), files };
  } catch (error) {
    if (!(error instanceof InputError && error.missingFiles?.length)) throw error;
    files.weights = {};
    for (const name of error.missingFiles) {
      files.weights[name] = await get(new URL(`./${name.split('/').map(encodeURIComponent).join('/')}`, url));
    }
    return { model: await loadNamedModel(engine, sha256, files), files };
  }
}
