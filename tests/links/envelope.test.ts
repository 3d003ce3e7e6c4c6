import { createHash, randomBytes } from 'node:crypto';
import { inflateRawSync } from 'node:zlib';
import { base32nopad } from '@scure/base';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod/mini';
import { dictionary } from '../../wasm/links/dictionary.ts';
import { readDocument, writeDocument } from '../../wasm/links/document.ts';
import {
  kindOf,
  readFragment,
  readSealedFile,
  sealedKindOf,
  writeFragment,
  writeSealedFile,
} from '../../wasm/links/envelope.ts';
import { LinkError } from '../../wasm/links/link-error.ts';
import { fragmentAround, page, refusal } from './examples.ts';

const note = { kind: 'note', version: 1, schema: z.unknown() };
const document = { title: 'A note', values: Array.from({ length: 40 }, (_, k) => k / 255) };
const fragment = writeFragment(note, document);
const faultOf = (text: string) => refusal(() => readFragment(note, text)).fault;

describe('a document', () => {
  const list = (number) => fc.array(number, { maxLength: 80, size: 'max' });
  const byte = fc.integer({ min: 0, max: 255 });
  const leaf = fc.oneof(
    list(byte),
    list(byte.map((k) => k / 255)),
    list(byte.map((k) => Math.fround(k / 255))),
    list(fc.constantFrom(0, -0, 1, 0.1, Math.fround(0.1), Infinity)),
    list(fc.constantFrom(0.25, -7.1, 1e-320)),
    list(fc.float()),
    list(fc.double()),
    fc.double(),
    fc.uint8Array(),
    fc.string({ unit: 'binary' }),
    fc.constantFrom('00ff'.repeat(4), '00FF'.repeat(4), `\ufeff${'é\0'.repeat(600)}`, `\ud800${'x'.repeat(2000)}`),
    fc.constantFrom(null, true),
  );
  const key = fc.oneof(fc.constantFrom('n', 'values', '2', '1', '$schema'), fc.string()).filter((name) => name !== '#');
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof({ maxDepth: 3 }, leaf, fc.array(tie('tree')), fc.dictionary(key, tie('tree'))),
  }));

  test('comes back bit for bit from a link', () => {
    fc.assert(
      fc.property(tree, (value) => void expect(readFragment(note, writeFragment(note, value))).toEqual(value)),
      {
        numRuns: 300,
      },
    );
  });

  test.each([
    ['k/255', (k) => k / 255],
    ['k/255 in float32', (k) => Math.fround(k / 255)],
    ['whole numbers', (k) => k],
    ['normalised levels', (k) => Math.fround((k / 255 - 0.1307) / 0.3081)],
  ])('spends a byte on each pixel of %s', (_, level) => {
    const values = Array.from({ length: 10_000 }, (_, index) => level((index * 7) % 256));
    expect(writeDocument(values).length).toBeLessThan(11_200);
    expect(readDocument(writeDocument(values))).toEqual(values);
  });

  test('cannot have a field that looks like an attachment', () => {
    expect(() => writeDocument({ '#': 'byte', n: 0 })).toThrow(/named "#"/);
  });
});

describe('a link', () => {
  test('has only letters, digits and one full stop', () => {
    expect(fragment).toMatch(/^note1\.[A-Z2-7]+$/);
    expect(kindOf(`${page}#${fragment}`)).toBe('note');
  });

  test('is what the documentation says, both ways', () => {
    const frame = base32nopad.decode(fragment.slice(6));
    expect(new Uint8Array(inflateRawSync(frame.subarray(8, -6), { dictionary }))).toEqual(writeDocument(document));
    expect(readFragment(note, fragmentAround('note1', '{"a":{"#":"level","n":2}}\0\x00\x33'))).toEqual({ a: [0, 0.2] });
  });

  test('depends on a dictionary that never changes', () => {
    expect(createHash('sha256').update(dictionary).digest('hex')).toBe(
      '23355b804f45412bf779e31cd45c1949cf85337fe85a7795d57eaa3e2dd50349',
    );
  });

  test.each([
    ['line breaks', fragment.replace(/.{30}/g, '$&\r\n')],
    ['encoded spaces', fragment.replace(/.{30}/g, '$&%20')],
    ['the end of a sentence', `${fragment}).`],
  ])('survives %s', (_, text) => {
    expect(readFragment(note, `${page}#${text}`)).toEqual(document);
  });

  test('is called cut wherever it is cut', () => {
    for (let length = 0; length < fragment.length; length++) expect(faultOf(fragment.slice(0, length))).toBe('cut');
    expect(faultOf(`${fragment.slice(0, 40)}…`)).toBe('cut');
    expect(() => readFragment(note, fragment.slice(0, -7))).toThrow(/last 7 characters are missing/);
  });

  test('is refused whichever character is changed, dropped or doubled', () => {
    for (const [index, character] of [...fragment].entries()) {
      for (const replacement of [character === 'A' ? 'B' : 'A', '0', '_', '', character + character]) {
        const text = fragment.slice(0, index) + replacement + fragment.slice(index + 1);
        expect(refusal(() => readFragment(note, text))).toBeInstanceOf(LinkError);
      }
    }
  });

  test('of a later version asks for an update', () => {
    expect(faultOf(fragment.replace('note1', 'note2'))).toBe('future');
    expect(() => readFragment(note, 'note12.anything')).toThrow(/format 12, from a newer polycert/);
  });

  test('of an earlier version is given to the schema', () => {
    expect(readFragment({ ...note, version: 2 }, fragment)).toEqual(document);
  });

  test('of another kind is refused, even when it is renamed', () => {
    expect(() => readFragment({ ...note, kind: 'poem' }, fragment)).toThrow(/"note", where "poem"/);
    expect(() => readFragment({ ...note, kind: 'poem' }, fragment.replace('note', 'poem'))).toThrow(/checksum/);
  });

  test('past the limits is neither written nor read', () => {
    expect(refusal(() => writeFragment(note, new Uint8Array(randomBytes(700_000)))).fault).toBe('oversized');
    expect(refusal(() => writeFragment(note, new Uint8Array(9 * 2 ** 20))).fault).toBe('oversized');
    expect(faultOf(`note1.${'A'.repeat(1_000_000)}`)).toBe('oversized');
  });

  test('that unpacks to a huge size is refused, whether or not it admits that', () => {
    const zeros = new Uint8Array(100 * 2 ** 20);
    expect(() => readFragment(note, fragmentAround('note1', zeros))).toThrow(/holds 100 MB, and the limit is 8 MB/);
    expect(() => readFragment(note, fragmentAround('note1', zeros, 100))).toThrow(/size that it states/);
  });

  test.each([
    ['no end', '{}'],
    ['broken JSON', '{\0'],
    ['deep nesting', `${'['.repeat(200_000)}${']'.repeat(200_000)}\0`],
    ['a missing attachment', '{"#":"byte","n":5}\0ab'],
    ['a negative length', '{"#":"byte","n":-1}\0'],
    ['an endless list', '{"#":"byte","n":1e15}\0'],
    ['an unknown coding', '{"#":"constructor","n":0}\0'],
    ['bytes left over', '{}\0x'],
  ])('with a right checksum and %s is refused', (_, body) => {
    expect(faultOf(fragmentAround('note1', body))).toBe('malformed');
  });

  test('that breaks its schema has the field named', () => {
    const strict = { ...note, schema: z.object({ title: z.number() }) };
    expect(() => readFragment(strict, fragment)).toThrow(/note.title: expected number/);
  });
});

describe('a sealed file', () => {
  const large = { weights: new Uint8Array(randomBytes(400_000)), text: 'assert '.repeat(100_000) };
  const bytes = writeSealedFile(note, large);

  test('holds compressible and incompressible parts', () => {
    expect(sealedKindOf(bytes)).toBe('note');
    const read = readSealedFile(note, Buffer.concat([bytes]));
    expect(Buffer.compare(read.weights, large.weights)).toBe(0);
    expect(read.text).toBe(large.text);
  });

  test('holds a body that is too large to be worth compressing', () => {
    const weights = new Uint8Array(randomBytes(2 ** 25));
    expect(Buffer.compare(readSealedFile(note, writeSealedFile(note, { weights })).weights, weights)).toBe(0);
  });

  test.each([
    ['cut', bytes.subarray(0, 1000)],
    ['cut', bytes.subarray(0, 17)],
    ['altered', bytes.with(5000, bytes[5000] ^ 1)],
    ['altered', Buffer.concat([bytes, Buffer.from('\n')])],
    ['altered', Buffer.from(Buffer.from(bytes).toString('latin1').replaceAll('\n', '\r\n'), 'latin1')],
    ['future', bytes.with(13, '7'.charCodeAt(0))],
    ['foreign', Buffer.from('<!doctype html>')],
  ])('is refused as %s (%#)', (fault, damaged) => {
    expect(refusal(() => readSealedFile(note, damaged)).fault).toBe(fault);
  });
});
