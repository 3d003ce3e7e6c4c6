/** Seals any document into a URL fragment or a file: named, versioned, compressed and checksummed. */
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { base32nopad } from '@scure/base';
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

/** Firefox opens no longer address than 2²⁰ characters. */
const mostLinkCharacters = 1_000_000;
/** Leaves room below the limit on any file that polycert reads, even if nothing compresses. */
const mostFileBytes = 250 * 2 ** 20;

interface Medium {
  noun: 'link' | 'file';
  mostBodyBytes: number;
  remedy: string;
}

const link: Medium = { noun: 'link', mostBodyBytes: 8 * 2 ** 20, remedy: 'Ask for it again, and copy all of it.' };
const file: Medium = { noun: 'file', mostBodyBytes: mostFileBytes, remedy: 'Download it or ask for it again.' };

// A frame is its own length, the body's length, the compressed body, and a checksum.
const headerBytes = 8;
const checksumBytes = 6;
/** DEFLATE expands at most a thousandfold, so a slice this long overshoots a stated length by at most 17 MB. */
const inflatedSlice = 2 ** 14;
/** Twice the longest stored block. The decoder keeps, and copies again and again, whatever it cannot use. */
const mostIdleSlices = 8;

const megabytes = (bytes: number) => `${Math.ceil(bytes / 2 ** 20)} MB`;
const grouped = (count: number) => count.toLocaleString('en');
const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
const tagOf = (format: Format<unknown>) => `${format.kind}${format.version}`;

function checksum(tag: string, contents: Uint8Array): Uint8Array {
  return sha256.create().update(new TextEncoder().encode(tag)).update(contents).digest().subarray(0, checksumBytes);
}

/** A very large body is weights, of which DEFLATE saves under a tenth, and slowly. It is only stored. */
const effortFor = ({ length }: Uint8Array) => (length < 2 ** 16 ? 9 : length < 2 ** 25 ? 3 : 0);

function seal(tag: string, document: unknown, medium: Medium): Uint8Array {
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

const cut = ({ noun, remedy }: Medium, extent = '') =>
  new LinkError('cut', `This ${noun} is cut short${extent}. ${remedy}`);

const altered = ({ noun, remedy }: Medium, sign: string) =>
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

function unseal<T>(format: Format<T>, tag: string, frame: Uint8Array, medium: Medium): T {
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

/** Returns the tag that the checksum covers. */
function checkTag(format: Format<unknown>, kind: string, version: string, { noun }: Medium): string {
  if (kind !== format.kind) {
    throw new LinkError('foreign', `This ${noun} holds "${kind}", where "${format.kind}" was expected.`);
  }
  if (Number(version) > format.version) {
    throw new LinkError(
      'future',
      `This ${noun} is in format ${version}, from a newer polycert; this one reads up to format ${format.version}. Update polycert to open it.`,
    );
  }
  return kind + version;
}

/** The fragment, without its "#": letters, digits and one full stop, which no markup language treats specially. */
export function writeFragment<T>(format: Format<T>, document: T): string {
  const fragment = `${tagOf(format)}.${base32nopad.encode(seal(tagOf(format), document, link))}`;
  if (fragment.length > mostLinkCharacters) throw tooLong(fragment.length);
  return fragment;
}

function tooLong(length: number): LinkError {
  const message = `This link is too long: it has ${grouped(length)} characters, and the limit is ${grouped(mostLinkCharacters)}.`;
  return new LinkError('oversized', message);
}

/** What follows "#", without the line breaks and closing punctuation that mail and chat add. */
function fragmentOf(address: string): string {
  const fragment = address.slice(address.indexOf('#') + 1);
  return fragment.replace(/\s|%20|%0A|%0D/g, '').replace(/(?<=[A-Z2-7])(?:[.,;:!?'")\]}>]|%3E|%22){1,4}$/, '');
}

/** The kind that a link or its fragment names, so that a caller can choose the format. */
export function kindOf(address: string): string | null {
  return /^([a-z]{1,20})\d/.exec(fragmentOf(address))?.[1] ?? null;
}

/** How many characters follow the tag's full stop, as the first eight of them state it. */
export function statedCharacters(letters: string): number {
  return Math.ceil((viewOf(base32nopad.decode(letters.slice(0, 8))).getUint32(0, true) * 8) / 5);
}

/** Takes a whole link or its fragment. Throws LinkError. */
export function readFragment<T>(format: Format<T>, address: string): T {
  const fragment = fragmentOf(address);
  if (fragment.length > mostLinkCharacters) throw tooLong(fragment.length);
  if (`${tagOf(format)}.`.startsWith(fragment)) throw cut(link);
  const [head, kind, version] = /^([a-z]{1,20})(\d{1,6})\./.exec(fragment) ?? [];
  if (!head || !kind || !version) {
    throw new LinkError('foreign', `This is not a polycert link, or its start is damaged. ${link.remedy}`);
  }
  const tag = checkTag(format, kind, version, link);
  const letters = fragment.slice(head.length);
  if (/(?:…|%E2%80%A6|\.\.\.)$/.test(letters)) throw cut(link);
  if (/[^A-Z2-7]/.test(letters)) throw altered(link, 'it holds characters that polycert does not write');
  if (letters.length < 8) throw cut(link);
  const stated = statedCharacters(letters);
  if (stated > mostLinkCharacters || stated < letters.length)
    throw altered(link, 'its length is not the one it states');
  if (stated > letters.length) throw cut(link, `: its last ${grouped(stated - letters.length)} characters are missing`);
  let frame: Uint8Array;
  try {
    frame = base32nopad.decode(letters);
  } catch {
    throw altered(link, 'its checksum does not match');
  }
  return unseal(format, tag, frame, link);
}

/** A first line such as "polycert bundle1", and then the frame. */
export function writeSealedFile<T>(format: Format<T>, document: T): Uint8Array {
  return concatBytes(new TextEncoder().encode(`polycert ${tagOf(format)}\n`), seal(tagOf(format), document, file));
}

const firstLineOf = (bytes: Uint8Array) =>
  /^polycert ([a-z]{1,20})(\d{1,6})\r?\n/.exec(new TextDecoder().decode(bytes.subarray(0, 40))) ?? [];

/** The kind of document in a sealed file, or null for any other file. Its first 40 bytes are enough. */
export function sealedKindOf(bytes: Uint8Array): string | null {
  return firstLineOf(bytes)[1] ?? null;
}

/** Throws LinkError. */
export function readSealedFile<T>(format: Format<T>, bytes: Uint8Array): T {
  const [line, kind, version] = firstLineOf(bytes);
  if (!line || !kind || !version) throw new LinkError('foreign', `This file is not a polycert ${format.kind}.`);
  const tag = checkTag(format, kind, version, file);
  if (line.includes('\r')) throw altered(file, 'it is binary, and its line endings were converted');
  const frame = bytes.subarray(line.length);
  if (frame.length < headerBytes) throw cut(file);
  const missing = viewOf(frame).getUint32(0, true) - frame.length;
  if (missing > 0) throw cut(file, `: its last ${grouped(missing)} bytes are missing`);
  return unseal(format, tag, frame, file);
}
