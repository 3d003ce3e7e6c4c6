import { gunzip } from '#platform';
import { InputError } from './errors.ts';

const MEGABYTE = 2 ** 20;

/** Holds for a model's file and for each of its weight files, before and after gzip is undone. */
export const MAX_MODEL_BYTES = 256 * MEGABYTE;

export const overLimit = (name: string, limit: number) =>
  new InputError(`${name} holds more than the limit of ${limit / MEGABYTE} MB`);

/** `bytes` with any gzip undone. It stops at `limit`, however far the file would expand. */
export async function gunzipIfNeeded(bytes: Uint8Array, limit: number, name: string): Promise<Uint8Array> {
  const damaged = () => Promise.reject(new InputError(`${name} is a gzip file that is cut short or damaged`));
  const zipped = bytes[0] === 0x1f && bytes[1] === 0x8b && bytes.length <= limit;
  const whole = zipped ? await gunzip(bytes, limit).catch(damaged) : bytes;
  if (whole && whole.length <= limit) return whole;
  throw overLimit(name, limit);
}
