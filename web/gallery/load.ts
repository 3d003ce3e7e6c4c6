import { InputError } from '../../wasm/api/errors.ts';
import type { GalleryEntry } from './catalogue.ts';

const addresses = import.meta.glob<string>('./models/*.onnx', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

/** Where the built site keeps the entry's ONNX file. */
function modelAddress(entry: GalleryEntry): string {
  const address = addresses[`./models/${entry.file}`];
  if (!address) throw new Error(`${entry.file} is not in the gallery`);
  return address;
}

export async function fetchModel(entry: GalleryEntry, signal?: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(modelAddress(entry), { signal: signal ?? null });
  if (!response.ok)
    throw new InputError(`${entry.file} could not be downloaded: the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
