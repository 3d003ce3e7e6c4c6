import { findById } from '../../web/gallery/catalogue.ts';
import type { Engine, Model } from '../api/engine.ts';
import { InputError } from '../api/errors.ts';
import type { ModelFiles, ModelReference } from '../links/certification.ts';
import { loadNamedModel } from '../links/named-model.ts';
import type { Network } from './assignment.ts';

type StoredNetwork = Exclude<Network, { layers: unknown }>;

export function referenceTo(network: StoredNetwork): ModelReference {
  if (!('gallery' in network)) return network;
  const entry = findById(network.gallery);
  if (!entry) throw new InputError(`the gallery has no network "${network.gallery}"`);
  return { sha256: entry.sha256, name: entry.title };
}

/** An engine, and the networks that tasks name. The page and the command line each find files in their own way. */
export class Lab {
  readonly #stored = new Map<string, Promise<Model>>();

  constructor(
    readonly engine: Engine,
    private readonly find: (reference: ModelReference) => Promise<ModelFiles>,
  ) {}

  async filesOf(network: Network): Promise<ModelFiles> {
    return 'layers' in network ? { onnx: await this.engine.writeOnnx(network) } : this.find(referenceTo(network));
  }

  /** A written-out network differs from student to student, and lives only as long as `work`. Others are kept. */
  async using<T>(network: Network, work: (model: Model) => Promise<T>): Promise<T> {
    if (!('layers' in network)) return work(await this.#load(referenceTo(network)));
    const model = await this.engine.load(await this.engine.writeOnnx(network));
    try {
      return await work(model);
    } finally {
      await model.dispose();
    }
  }

  #load(reference: ModelReference): Promise<Model> {
    const { sha256 } = reference;
    const model =
      this.#stored.get(sha256) ?? this.find(reference).then((files) => loadNamedModel(this.engine, sha256, files));
    this.#stored.set(sha256, model);
    model.catch(() => this.#stored.delete(sha256));
    return model;
  }
}
