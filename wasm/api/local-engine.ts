import { version } from '../../package.json';
import type { Engine } from './engine.ts';
import { InputError } from './errors.ts';
import { gunzipIfNeeded, MAX_MODEL_BYTES } from './gzip.ts';
import { hashModel } from './hash.ts';
import { loadModule } from './loader.ts';
import { LocalModel } from './model.ts';
import { connect } from './native.ts';
import { now, Scheduler } from './scheduler.ts';
import { activationSchema, countSchema, denseNetworkSchema, numbersSchema, parse } from './schema.ts';

function checkBytes(bytes: Uint8Array, name: string): Uint8Array {
  if (!(bytes instanceof Uint8Array)) throw new InputError(`${name} must be given as a Uint8Array of its bytes`);
  return bytes;
}

/** A browser knows a chosen file by its last name alone, so that will do unless two files share it. */
function pickWeights(wanted: string[], weights: Record<string, Uint8Array>): Uint8Array[] {
  const given = new Map(Object.entries(weights));
  const lastName = (path: string) => path.slice(path.lastIndexOf('/') + 1);
  const distinct = new Set(wanted.map(lastName)).size === wanted.length;
  const files = wanted.map((path) => given.get(path) ?? (distinct ? given.get(lastName(path)) : undefined));
  if (files.every((file) => file !== undefined)) return files.map((file) => checkBytes(file, 'a file of weights'));
  const absent = wanted.filter((_, index) => !files[index]).map((name) => JSON.stringify(name));
  const message = `the model keeps its weights in ${absent.slice(0, 3).join(', ')}${absent.length > 3 ? ' and more' : ''}`;
  throw new InputError(`${message}; give it those files too`, { missingFiles: wanted });
}

/** An engine that works in the calling thread, helped by up to `wanted - 1` more after `threadsAfter` seconds. */
export async function createLocalEngine(wanted: number, threadsAfter: number): Promise<Engine> {
  const { module, threads } = await loadModule(parse(countSchema, wanted, 'threads'));
  const { native, close } = connect(module);
  const scheduler = new Scheduler(native, threads, threadsAfter);

  return {
    version,
    threads,
    async load(file, weights = {}) {
      const start = now();
      const onnx = await gunzipIfNeeded(checkBytes(file, 'the model'), MAX_MODEL_BYTES, 'the model');
      let files: Uint8Array[] = [];
      let read = native.readOnnx(onnx, files);
      while ('wanted' in read) {
        files = pickWeights(read.wanted, weights);
        read = native.readOnnx(onnx, files);
      }
      return new LocalModel(scheduler, read.model, await hashModel(onnx, files), now() - start);
    },
    writeOnnx: async (network) => native.writeOnnx(parse(denseNetworkSchema, network, 'network')),
    curve: async (activation, xs) =>
      native.curve(parse(activationSchema, activation, 'activation'), parse(numbersSchema, xs, 'xs')),
    operators: async () => native.operators(),
    exerciseKernel: async (repeats) => native.exerciseKernel(parse(countSchema, repeats, 'repeats')),
    memory: async () => native.memorySize(),
    dispose: async () => close(new Error('this engine has been disposed of')),
  };
}
