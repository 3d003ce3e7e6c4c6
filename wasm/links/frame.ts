/** A document compressed and checksummed, as both links and files hold it. */
import { sha256 } from '@noble/hashes/sha2.js';
import { deflateSync, Inflate } from 'fflate';
import type * as z from 'zod/mini';
import { InputError } from '../api/errors.ts';
import { parse } from '../api/schema.ts';
import { dictionary } from './dictionary.ts';
import { readDocument, writeDocument } from './document.ts';
import { LinkError } from './link-error.ts';

/** A kind of document. Each version that was ever released stays readable. */
export interface Format<T> {
  /** Lower-case letters, such as "proof". */
  kind: string;
  /** The version that is written, and the latest that is read. */
  version: number;
  /** Checks a document of that or an earlier version. */
  schema: z.ZodMiniType<T>;
}

export interface Medium {
  noun: 'link' | 'file';
  mostBodyBytes: number;
  remedy: string;
}

// A frame is its own length, the body's length, the compressed body, and a checksum.
export const headerBytes = 8;
const checksumBytes = 6;
/** DEFLATE expands at most a thousandfold, so a slice this long overshoots a stated length by at most 17 MB. */
const inflatedSlice = 2 ** 14;
/** Twice the longest stored block. The decoder keeps, and copies again and again, whatever it cannot use. */
const mostIdleSlices = 8;

const megabytes = (bytes: number) => `${Math.ceil(bytes / 2 ** 20)} MB`;
export const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

function checksum(tag: string, contents: Uint8Array): Uint8Array {
  return sha256.create().update(new TextEncoder().encode(tag)).update(contents).digest().subarray(0, checksumBytes);
}

/** A very large body is weights, of which DEFLATE saves under a tenth, and slowly. It is only stored. */
const effortFor = ({ length }: Uint8Array) => (length < 2 ** 16 ? 9 : length < 2 ** 25 ? 3 : 0);

export function seal(tag: string, document: unknown, medium: Medium): Uint8Array {
  const body = writeDocument(document);
  if (body.length > medium.mostBodyBytes) throw oversized(body.length, medium);
  const compressed = deflateSync(body, { level: effortFor(body), dictionary });
  const frame = new Uint8Array(headerBytes + compressed.length + checksumBytes);
  viewOf(frame).setUint32(0, frame.length, true);
  viewOf(frame).setUint32(4, body.length, true);
  frame.set(compressed, headerBytes);
  frame.set(checksum(tag, frame.subarray(0, -checksumBytes)), frame.length - checksumBytes);
  return frame;
}

function oversized(bytes: number, { noun, mostBodyBytes }: Medium): LinkError {
  const message = `This ${noun} is too large: it holds ${megabytes(bytes)}, and the limit is ${megabytes(mostBodyBytes)}.`;
  return new LinkError('oversized', message);
}

export const altered = ({ noun, remedy }: Medium, sign: string) =>
  new LinkError('altered', `This ${noun} has been altered or damaged: ${sign}. ${remedy}`);

function inflate(compressed: Uint8Array, length: number): Uint8Array {
  const body = new Uint8Array(length);
  let filled = 0;
  let idleSlices = 0;
  const stream = new Inflate({ dictionary }, (chunk) => {
    body.set(chunk, filled); // Throws once there is more than was stated.
    filled += chunk.length;
    idleSlices = chunk.length > 0 ? 0 : idleSlices + 1;
    if (idleSlices > mostIdleSlices) throw new RangeError('The stream has stopped giving output.');
  });
  try {
    for (let start = 0; start < compressed.length; start += inflatedSlice) {
      stream.push(compressed.subarray(start, start + inflatedSlice), start + inflatedSlice >= compressed.length);
    }
    if (filled === length) return body;
  } catch {
    // Reported below, like a body that is too short.
  }
  throw new InputError('it does not unpack to the size that it states');
}

export function unseal<T>(format: Format<T>, tag: string, frame: Uint8Array, medium: Medium): T {
  const expected = checksum(tag, frame.subarray(0, -checksumBytes));
  if (frame.length < headerBytes + checksumBytes || expected.some((byte, i) => byte !== frame.at(i - checksumBytes))) {
    throw altered(medium, 'its checksum does not match');
  }
  const length = viewOf(frame).getUint32(4, true);
  if (length > medium.mostBodyBytes) throw oversized(length, medium);
  try {
    return parse(
      format.schema,
      readDocument(inflate(frame.subarray(headerBytes, -checksumBytes), length)),
      format.kind,
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new LinkError(
      'malformed',
      `This ${medium.noun} is whole, but its contents are not valid (${error.message.slice(0, 200)}).`,
    );
  }
}
