import type { Engine, Model } from '../api/engine.ts';
import { InputError } from '../api/errors.ts';
import { createEngine } from '../api/node.ts';
import { naming } from '../inputs/file.ts';
import type { ModelFiles } from '../links/certification.ts';
import { readFile, readWeights } from './files.ts';

export interface LoadedModel {
  path: string;
  files: ModelFiles;
  model: Model;
}

export async function withEngine<T>(threads: number | undefined, work: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = await createEngine({ threads });
  return work(engine).finally(() => engine.dispose());
}

/** Loads a model's file and any files of weights that it names. */
export function loadModel(engine: Engine, path: string, onnx = readFile(path).bytes): Promise<LoadedModel> {
  return naming(path, async () => {
    try {
      return { path, files: { onnx }, model: await engine.load(onnx) };
    } catch (error) {
      if (!(error instanceof InputError && error.missingFiles?.length)) throw error;
      const weights = Object.fromEntries(error.missingFiles.map((name) => [name, readWeights(path, name)]));
      return { path, files: { onnx, weights }, model: await engine.load(onnx, weights) };
    }
  });
}
