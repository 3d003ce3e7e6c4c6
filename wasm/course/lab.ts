import { findById } from '../../web/gallery/catalogue.ts';
import type { Engine, Model } from '../api/engine.ts';
import { InputError } from '../api/errors.ts';
import { hashData } from '../api/hash.ts';
import type { ModelFiles, ModelReference } from '../links/certification.ts';
import { loadNamedModel } from '../links/named-model.ts';
import type { Network, Task } from './assignment.ts';
import { remembered } from './remembered.ts';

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
  readonly #answered = new WeakMap<Task, Map<string, Promise<unknown>>>();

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

  /** `question` is plain data that, with the task, decides the result. In a class, many students draw the same. */
  async once<T>(task: Task, question: unknown, work: () => Promise<T>): Promise<T> {
    const key = await hashData(question);
    const answered = this.#answered.get(task) ?? new Map<string, Promise<unknown>>();
    this.#answered.set(task, answered);
    return remembered(answered, key, work) as Promise<T>;
  }

  #load(reference: ModelReference): Promise<Model> {
    const { sha256 } = reference;
    return remembered(this.#stored, sha256, async () =>
      loadNamedModel(this.engine, sha256, await this.find(reference)),
    );
  }
}
