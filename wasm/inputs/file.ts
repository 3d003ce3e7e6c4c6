import { InputError } from '../api/errors.ts';
import { gunzipIfNeeded, overLimit } from '../api/gzip.ts';
import type { InputFile } from './dataset.ts';
import { type KindName, kindOf, mistaken } from './kinds.ts';

/** Holds before and after gzip is undone. */
export const MAX_FILE_BYTES = 256 * 2 ** 20;

export function checkFileSize(name: string, size: number): void {
  if (size > MAX_FILE_BYTES) throw overLimit(name, MAX_FILE_BYTES);
}

/** Whether `bytes` has, from `offset`, the bytes that `signature` spells one per character. */
export function hasSignature(bytes: Uint8Array, signature: string, offset = 0): boolean {
  return [...signature].every((character, index) => bytes[offset + index] === character.charCodeAt(0));
}

export const unzip = ({ name, bytes }: InputFile): Promise<Uint8Array> => gunzipIfNeeded(bytes, MAX_FILE_BYTES, name);

/** A file of any known kind but those `accepted` is refused as not what is `wanted`. */
export async function readText(file: InputFile, wanted: string, ...accepted: KindName[]): Promise<string> {
  const bytes = await unzip(file);
  if (bytes.length === 0) throw new InputError(`${file.name} is empty`);
  const kind = kindOf(bytes);
  if (kind && !accepted.includes(kind)) throw new InputError(`${file.name} ${mistaken(kind, wanted)}`);
  if (bytes.includes(0)) {
    throw new InputError(
      `${file.name} is not ${wanted}: it is not UTF-8 text; if it is UTF-16 ("Unicode text"), save it as UTF-8`,
    );
  }
  return new TextDecoder().decode(bytes);
}

/** Text from a file as a message shows it: short, quoted, and without control characters. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

/** Runs `read`, and puts the file's name before any complaint that lacks it. */
export async function naming<T>(name: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    const isNamed = (message: string) => [' ', ':', '.gz '].some((next) => message.startsWith(name + next));
    if (error instanceof InputError && !isNamed(error.message)) {
      const isPredicate = /^(?:is|has|holds|needs) /.test(error.message);
      error.message = `${name}${isPredicate ? '' : ':'} ${error.message}`;
    }
    throw error;
  }
}

export const damaged = (format: string, detail?: string) =>
  new InputError(`cannot be read as ${format}; it may be cut short or damaged${detail ? ` (${detail})` : ''}`);

/** Runs a library's decoder, whose failure is the file's fault. */
export function decoding<T>(format: string, decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    throw damaged(format, (error as Error).message.replace(/\s+/g, ' '));
  }
}
