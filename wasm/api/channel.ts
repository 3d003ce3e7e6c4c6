import { type Remote, wrap } from 'comlink';
import type { Control } from './engine.ts';
import { EngineCrashError, unlessFault } from './errors.ts';
import type { Id, Operations, Service, Task, Update } from './service.ts';

/** The page's end of the line to the engine's worker. */
export class Channel {
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module', name: 'polycert' });
  readonly #service: Remote<Service> = wrap(this.#worker);
  readonly #pending = new Set<(error: Error) => void>();
  readonly #listeners = new Map<Id, (update: never) => void>();
  #closed?: Error;
  #lastId = 0;

  constructor() {
    this.#worker.addEventListener('message', ({ data }: MessageEvent<Update>) => {
      this.#listeners.get(data.task)?.(data.update as never);
    });
    this.#worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.close(new EngineCrashError(`the engine stopped (${event.message ?? 'its script could not be loaded'})`));
    });
  }

  newId(): Id {
    return ++this.#lastId;
  }

  async call<Name extends keyof Operations>(
    name: Name,
    ...args: Parameters<Operations[Name]>
  ): Promise<Awaited<ReturnType<Operations[Name]>>> {
    if (this.#closed) throw this.#closed;
    const reply = await new Promise((resolve, reject) => {
      this.#pending.add(reject);
      this.#service(name, args)
        .then(resolve, reject)
        .finally(() => this.#pending.delete(reject));
    });
    try {
      return unlessFault(reply) as Awaited<ReturnType<Operations[Name]>>;
    } catch (error) {
      if (error instanceof EngineCrashError) this.close(error);
      throw error;
    }
  }

  /** Makes a call that `control` can abort and follow. */
  async perform<R, T>({ signal, onProgress }: Control<R>, call: (task: Task) => Promise<T>): Promise<T> {
    const id = this.newId();
    // If the channel has closed, the call itself says so.
    const abort = () => this.call('abort', id).catch(() => undefined);
    signal?.addEventListener('abort', abort);
    if (onProgress) this.#listeners.set(id, onProgress);
    try {
      return await call({ id, aborted: signal?.aborted ?? false, progress: onProgress !== undefined });
    } finally {
      signal?.removeEventListener('abort', abort);
      this.#listeners.delete(id);
    }
  }

  /** Frees a model or a run. A closed channel has freed them all. */
  async dispose(id: Id): Promise<void> {
    if (!this.#closed) await this.call('dispose', id);
  }

  /** Ends the worker. Every pending and later call rejects with `error`. */
  close(error: Error): void {
    this.#closed ??= error;
    this.#worker.terminate();
    for (const reject of this.#pending) reject(this.#closed);
    this.#pending.clear();
  }
}
