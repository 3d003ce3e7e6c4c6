/**
 * A document as bytes: JSON, a zero byte, then attachments. What JSON spells wastefully or not at all becomes an
 * attachment, and leaves `{"#": coding, "n": count}` in its place. Attachments follow in the order of their markers.
 */
import { hex } from '@scure/base';
import { InputError } from '../api/errors.ts';
import { LinkError } from './link-error.ts';
import { fewLevels, levelCoding, numberCodings } from './number-lists.ts';

const shortestAttachedList = 16;
const shortestAttachedText = 1024;
/** Above this many characters a number, eight bytes are cheaper than its digits. */
const longestSpelling = 12;
const hexDigits = /^(?:[0-9a-f]{2}){8,64}$/;

/** These bound the memory that a hostile document can make a reader take. */
const mostJsonBytes = 16 * 2 ** 20;
const mostNumbers = 2 ** 26;

const isNumberList = (value: unknown): value is number[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'number');
const survivesJson = (number: number) => Number.isFinite(number) && !Object.is(number, -0);

class Writer {
  readonly attachments: Uint8Array[] = [];
  numbers = 0;

  pack(value: unknown): unknown {
    if (value instanceof Uint8Array) return this.attach('bytes', value);
    if (typeof value === 'string') return this.packText(value);
    if (typeof value === 'number' && !survivesJson(value)) {
      return { '#': 'number', n: 0, values: this.packNumbers([value]) };
    }
    if (isNumberList(value)) return this.packNumbers(value);
    if (Array.isArray(value)) return value.map((item) => this.pack(item));
    if (typeof value !== 'object' || value === null) return value;
    if ('#' in value) throw new LinkError('malformed', 'A field named "#" cannot be stored: rename it.');
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.pack(item)]));
  }

  private packText(text: string): unknown {
    if (hexDigits.test(text)) return this.attach('hex', hex.decode(text));
    // UTF-8 cannot hold a lone surrogate, but JSON can.
    if (text.length < shortestAttachedText || /\p{Surrogate}/u.test(text)) return text;
    return this.attach('text', new TextEncoder().encode(text));
  }

  private packNumbers(numbers: number[]): unknown {
    const spellable = numbers.every(survivesJson);
    if (spellable && numbers.length < shortestAttachedList) return numbers;
    for (const [name, coding] of numberCodings) {
      if (name === 'float32' && spellable) {
        const levels = fewLevels(numbers);
        const places = levels && levelCoding(levels).write(numbers);
        if (places) return { values: this.packNumbers(levels), ...this.attachNumbers('table', places, numbers.length) };
      }
      if (name === 'float64' && spellable && numbers.length <= 4096) {
        if (JSON.stringify(numbers).length <= longestSpelling * numbers.length) break;
      }
      const bytes = coding.write(numbers);
      if (bytes) return this.attachNumbers(name, bytes, numbers.length);
    }
    return numbers;
  }

  private attachNumbers(coding: string, bytes: Uint8Array, count: number) {
    this.numbers += count;
    return this.attach(coding, bytes, count);
  }

  private attach(coding: string, bytes: Uint8Array, count = bytes.length) {
    this.attachments.push(bytes);
    return { '#': coding, n: count };
  }
}

function layOut(document: unknown) {
  const writer = new Writer();
  const json = new TextEncoder().encode(`${JSON.stringify(writer.pack(document))}\0`);
  const parts = [json, ...writer.attachments];
  const bytes = parts.reduce((length, part) => length + part.length, 0);
  return { parts, size: { bytes, json: json.length, numbers: writer.numbers } };
}

/** What is left of a document's limits, for one that is gathered piece by piece. */
export class Room {
  private readonly left;

  constructor(bytes: number) {
    this.left = { bytes, json: mostJsonBytes, numbers: mostNumbers };
  }

  /** False from the first piece that does not fit. */
  take(piece: unknown): boolean {
    const { size } = layOut(piece);
    for (const limit of ['bytes', 'json', 'numbers'] as const) this.left[limit] -= size[limit];
    return Object.values(this.left).every((amount) => amount >= 0);
  }
}

/** Takes what JSON takes, and also `Uint8Array`s, infinities and -0. */
export function writeDocument(document: unknown): Uint8Array {
  const { parts, size } = layOut(document);
  if (size.json > mostJsonBytes || size.numbers > mostNumbers) {
    throw new LinkError('oversized', 'This is more than one file can hold: divide it among several.');
  }
  const bytes = new Uint8Array(size.bytes);
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

class Reader {
  private rest: Uint8Array;
  private numbers = 0;

  constructor(attachments: Uint8Array) {
    this.rest = attachments;
  }

  get finished(): boolean {
    return this.rest.length === 0;
  }

  unpack(value: unknown): unknown {
    if (typeof value !== 'object' || value === null || !('#' in value)) return value;
    const { '#': name, n: count, values } = value as Record<string, unknown>;
    if (typeof count !== 'number' || !Number.isInteger(count) || count < 0) {
      throw new InputError('an attachment has no length');
    }
    if (name === 'bytes') return this.take(count).slice();
    if (name === 'hex') return hex.encode(this.take(count));
    if (name === 'text') return utf8.decode(this.take(count));
    if (name === 'number' && isNumberList(values)) return values[0];
    const coding = name === 'table' && isNumberList(values) ? levelCoding(values) : numberCodings.get(String(name));
    if (!coding) throw new InputError('an attachment has an unknown coding');
    this.numbers += count;
    if (this.numbers > mostNumbers) throw new InputError(`it holds more than ${mostNumbers} numbers`);
    return coding.read(this.take(count * coding.width));
  }

  private take(length: number): Uint8Array {
    if (length > this.rest.length) throw new InputError('an attachment is missing');
    const bytes = this.rest.subarray(0, length);
    this.rest = this.rest.subarray(length);
    return bytes;
  }
}

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

export function readDocument(bytes: Uint8Array): unknown {
  const end = bytes.subarray(0, mostJsonBytes).indexOf(0);
  if (end < 0) throw new InputError('its JSON has no end');
  const reader = new Reader(bytes.subarray(end + 1));
  let document: unknown;
  try {
    document = JSON.parse(utf8.decode(bytes.subarray(0, end)), (_, value) => reader.unpack(value));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError('its JSON cannot be read');
  }
  if (!reader.finished) throw new InputError('bytes follow the last attachment');
  return document;
}
