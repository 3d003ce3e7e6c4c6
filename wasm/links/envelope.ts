import { concatBytes } from '@noble/hashes/utils.js';
import { base32nopad } from '@scure/base';
import { altered, type Format, headerBytes, type Medium, seal, unseal, viewOf } from './frame.ts';
import { LinkError } from './link-error.ts';

/** Firefox opens no longer address than 2²⁰ characters. */
const mostLinkCharacters = 1_000_000;
/** Leaves room below the limit on any file that polycert reads, even if nothing compresses. */
export const mostFileBytes = 250 * 2 ** 20;

const link: Medium = { noun: 'link', mostBodyBytes: 8 * 2 ** 20, remedy: 'Ask for it again, and copy all of it.' };
const file: Medium = { noun: 'file', mostBodyBytes: mostFileBytes, remedy: 'Download it or ask for it again.' };

const grouped = (count: number) => count.toLocaleString('en');
const tagOf = (format: Format<unknown>) => `${format.kind}${format.version}`;

const cut = ({ noun, remedy }: Medium, extent = '') =>
  new LinkError('cut', `This ${noun} is cut short${extent}. ${remedy}`);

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
