import { Channel } from './channel.ts';
import type { Engine, EngineOptions } from './engine.ts';
import { EngineCrashError } from './errors.ts';
import { remoteModel } from './remote-model.ts';
import type { EngineCall } from './service.ts';

export * from './index.ts';

/** Where shared memory only seems to be allowed, the threaded build may wait for ever instead of failing. */
const STALLED_MILLISECONDS = 15_000;

async function open(threads: number): Promise<Engine> {
  const channel = new Channel();
  const giveUp = () => channel.close(new EngineCrashError('the engine did not start'));
  const timer = threads > 1 ? setTimeout(giveUp, STALLED_MILLISECONDS) : undefined;
  const forward = <Name extends EngineCall>(name: Name) =>
    ((...args: unknown[]) => channel.call('callEngine', name, args)) as Engine[Name];
  try {
    return {
      ...(await channel.call('open', threads)),
      async load(onnx, weights) {
        const id = channel.newId();
        return remoteModel(channel, id, await channel.call('load', id, onnx, weights));
      },
      writeOnnx: forward('writeOnnx'),
      curve: forward('curve'),
      operators: forward('operators'),
      exerciseKernel: forward('exerciseKernel'),
      memory: forward('memory'),
      dispose: async () => channel.close(new Error('this engine has been disposed of')),
    };
  } catch (error) {
    channel.close(error as Error);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** The engine works in a worker. It has more than one thread only on a cross-origin isolated page. */
export async function createEngine({ threads = navigator.hardwareConcurrency }: EngineOptions = {}): Promise<Engine> {
  if (!(threads > 1)) return open(threads);
  if (!crossOriginIsolated) return open(1);
  return open(threads).catch((error) => (error instanceof EngineCrashError ? open(1) : Promise.reject(error)));
}
