import { crc32 } from 'node:zlib';
import { encode } from 'fast-png';
import jpeg from 'jpeg-js';
import { describe, expect, test } from 'vitest';
import { answers, features, pictures, read } from './targets.ts';

const png = (width, height, channels, data, more = {}) =>
  encode({ width, height, channels, depth: 8, data: Uint8Array.from(data), ...more });
const bytes = ({ rows }) => rows[0].map((value) => Math.round(value * 255));
const exifBlock = (orientation) => `4d4d002a0000000800010112000300000001000${orientation}000000000000`;
const square = pictures(2, 2);

function turnedPng(plain, orientation) {
  const chunk = Buffer.from(`0000001a65584966${exifBlock(orientation)}00000000`, 'hex');
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return Buffer.concat([plain.subarray(0, 33), chunk, plain.subarray(33)]);
}

describe('a picture is 0..1 and clipped, however it is spelled', () => {
  test.each(
    Object.entries({
      bytes: '0,51,204,255',
      'bytes with decimals': '0.0,51.0,204.0,255.0',
      fractions: '0,0.2,0.8,1',
      'grey PNG': png(2, 2, 1, [0, 51, 204, 255]),
      'opaque RGBA PNG': png(
        2,
        2,
        4,
        [0, 51, 204, 255].flatMap((level) => [level, level, level, 255]),
      ),
      '16-bit PNG': png(2, 2, 1, [], { depth: 16, data: Uint16Array.of(0, 51 * 257, 204 * 257, 65535) }),
      '4-bit PNG': png(2, 2, 1, [0x03, 0xcf], { depth: 4 }),
      'PNG with a palette': png(2, 2, 1, [3, 2, 1, 0], {
        palette: [255, 204, 51, 0].map((level) => [level, level, level]),
      }),
    }),
  )('%s', async (_, content) => {
    expect((await read(content, square)).example(0).input).toEqual({
      values: [0, 0.2, 0.8, 1],
      picture: square.picture,
    });
  });
});

test('a picture with nothing above 1 is not scaled, but a dark row among bright ones is', async () => {
  expect((await read('0,1,1,0', square)).rows).toEqual([[0, 1, 1, 0]]);
  expect((await read('0,1,1,0\n0,0,0,255', square)).rows[0]).toEqual([0, 1 / 255, 1 / 255, 0]);
});

test('features and normalised pictures are neither scaled nor clipped', async () => {
  expect((await read('0,51,204,255', features(4))).example(0).input).toEqual({ values: [0, 51, 204, 255] });
  expect((await read('-0.4,2.8,0,1', square)).example(0).input).toEqual({ values: [-0.4, 2.8, 0, 1] });
});

test('a network that takes 0..255 has its regions clipped to that', async () => {
  expect(await read('0,51,204,250', square, { scale: 1 })).toMatchObject({
    rows: [[0, 51, 204, 250]],
    picture: { range: [0, 255] },
  });
});

test('bright values that are not whole are asked about', async () => {
  expect((await answers('0,127.5,0,255', square)).map(({ rows }) => rows[0][1])).toEqual([0.5, 127.5]);
});

describe('the order of channels', () => {
  const level = (x, y, channel) =>
    Math.round(120 + 60 * Math.sin(x / 3 + channel) + 50 * Math.cos(y / 4 + 2 * channel));
  const first = Array.from({ length: 768 }, (_, at) => level(at % 16, (at >> 4) % 16, at >> 8));
  const last = Array.from({ length: 768 }, (_, at) => first[(at % 3) * 256 + Math.floor(at / 3)]);

  test('is found in a table and turned to the convolutional network’s', async () => {
    for (const content of [first.join(), last.join(), png(16, 16, 3, last)]) {
      expect(bytes(await read(content, pictures(16, 16, 3)))).toEqual(first);
      expect(bytes(await read(content, pictures(16, 16, 3, { layout: 'channels-last' })))).toEqual(last);
    }
  });

  test('is asked for where a dense network’s shape disagrees with the table', async () => {
    expect((await answers(last.join(), pictures(16, 16, 3, { type: 'Gemm' }))).map(bytes)).toEqual([first, last]);
  });

  test('is the table’s for a flat network, and is asked for a photograph', async () => {
    const flat = pictures(16, 16, 3, { type: 'Gemm', flat: true });
    expect(await read(last.join(), flat)).toMatchObject({ picture: { layout: 'channels-last' } });
    expect((await answers(png(16, 16, 3, last), flat)).map(bytes)).toEqual([first, last]);
  });

  test('is left alone in noise', async () => {
    let state = 1;
    const noise = first.map(() => {
      state = (state * 48271) % 2147483647;
      return state % 256;
    });
    expect(bytes(await read(noise.join(), pictures(16, 16, 3)))).toEqual(noise);
  });

  test('can have red and blue swapped', async () => {
    expect(bytes(await read(png(2, 1, 3, [1, 2, 3, 4, 5, 6]), pictures(2, 1, 3), { bgr: true }))).toEqual([
      3, 6, 2, 5, 1, 4,
    ]);
  });
});

test('colour turns grey by its luma, and can be inverted', async () => {
  const colours = png(2, 2, 3, [255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255]);
  expect(bytes(await read(colours, square))).toEqual([76, 150, 29, 255]);
  expect(bytes(await read(colours, square, { invert: true }))).toEqual([179, 105, 226, 0]);
});

test('transparency shows the background that contrasts with the drawing', async () => {
  expect(bytes(await read(png(2, 2, 2, [0, 255, 0, 0, 0, 51, 0, 0]), square))).toEqual([0, 255, 204, 255]);
  expect(bytes(await read(png(2, 2, 2, [255, 255, 255, 0, 255, 51, 9, 0]), square))).toEqual([255, 0, 51, 0]);
});

test('shrinking averages, so that a fine pattern becomes grey', async () => {
  const checks = Array.from({ length: 64 * 64 }, (_, at) => 254 * ((at + (at >> 6)) % 2));
  const result = await read(png(64, 64, 1, checks), square);
  expect(bytes(result)).toEqual([127, 127, 127, 127]);
  expect(result.preprocessing).toContain('resized from 64×64 to 2×2');
});

test('a photograph of another shape is cropped, padded or squeezed, as the user answers', async () => {
  const wide = png(4, 2, 1, [0, 100, 200, 0, 0, 100, 200, 0]);
  expect((await answers(wide, square)).map(bytes)).toEqual([
    [100, 200, 100, 200],
    [71, 100, 0, 0],
    [71, 100, 71, 100],
  ]);
  expect(bytes(await read(wide, square, { crop: { x: 2, y: 0, width: 2, height: 2 } }))).toEqual([200, 0, 200, 0]);
  await expect(read(wide, square, { crop: { x: 3, y: 0, width: 2, height: 2 } })).rejects.toThrow(/does not fit/);
});

test.each([
  [1, [0, 1, 2, 3]],
  [2, [1, 0, 3, 2]],
  [3, [3, 2, 1, 0]],
  [4, [2, 3, 0, 1]],
  [5, [0, 2, 1, 3]],
  [6, [2, 0, 3, 1]],
  [7, [3, 1, 2, 0]],
  [8, [1, 3, 0, 2]],
])('a JPEG with orientation %i is turned upright', async (orientation, quarters) => {
  const data = Buffer.alloc(32 * 16 * 4).map((_, at) => 80 * (((at >> 6) % 2) + 2 * (at >> 10)));
  const plain = jpeg.encode({ width: 32, height: 16, data }, 100).data;
  const exif = `ffe10022457869660000${exifBlock(orientation)}`;
  const photograph = Buffer.concat([plain.subarray(0, 2), Buffer.from(exif, 'hex'), plain.subarray(2)]);
  const [width, height] = orientation > 4 ? [16, 32] : [32, 16];
  const levels = bytes(await read(photograph, pictures(width, height)));
  expect([0, width - 1, 512 - width, 511].map((corner) => Math.round(levels[corner] / 80))).toEqual(quarters);
});

describe('a large JPEG, which is decoded at a reduced scale,', () => {
  // The sides are no multiples of 8, so the last blocks are partly outside the picture.
  const [width, height] = [403, 301];
  const level = (x, y, colour) => 128 + 60 * Math.sin(x / 23 + colour) + 60 * Math.cos(y / 17 - x / 61);
  const data = Buffer.alloc(width * height * 4).map((_, at) =>
    at % 4 === 3 ? 255 : level((at >> 2) % width, Math.floor(at / 4 / width), at % 4),
  );
  const plain = jpeg.encode({ width, height, data }, 100).data;

  test.each([1, 3, 6, 8])('gives the levels of the whole picture, with orientation %i and a crop', async (tag) => {
    const exif = Buffer.from(`ffe10022457869660000${exifBlock(tag)}`, 'hex');
    const photograph = Buffer.concat([plain.subarray(0, 2), exif, plain.subarray(2)]);
    const options = { crop: { x: 35, y: 21, width: 250, height: 270 }, fit: 'stretch' };
    const reduced = bytes(await read(photograph, pictures(5, 5, 3), options));
    const whole = bytes(await read(turnedPng(png(width, height, 4, data), tag), pictures(5, 5, 3), options));
    expect(Math.max(...reduced.map((value, at) => Math.abs(value - whole[at])))).toBeLessThanOrEqual(1);
  });

  test('is refused if a stretch of it is lost, but not for stray bytes between its parts', async () => {
    const fitted = async (...parts) => bytes(await read(Buffer.concat(parts), square, { fit: 'crop' }));
    await expect(fitted(plain.subarray(0, 2000), plain.subarray(9000))).rejects.toThrow(/damaged \(Corrupt JPEG data/);
    expect(await fitted(plain.subarray(0, -2), Buffer.alloc(40), plain.subarray(-2))).toEqual(await fitted(plain));
  });

  test('is refused before decoding if it declares too many pixels', async () => {
    const huge = Buffer.from(plain);
    huge.writeUInt32BE(0x7fff7fff, huge.indexOf('ffc00011', 0, 'hex') + 5);
    await expect(read(huge, square)).rejects.toThrow(/32767×32767 pixels, more than the limit/);
  });
});

test('a PNG with an orientation is turned upright too', async () => {
  expect(bytes(await read(turnedPng(png(2, 2, 1, [10, 20, 30, 40]), 6), square))).toEqual([30, 10, 40, 20]);
});

test('a small PNG that declares a huge picture is refused', async () => {
  const huge = Buffer.from(png(2, 2, 1, [0, 0, 0, 0]));
  huge.writeUInt32BE(100_000, 16);
  huge.writeUInt32BE(100_000, 20);
  huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);
  await expect(read(huge, square)).rejects.toThrow(/limit of 64 megapixels/);
});

test('a picture that is cut short is refused', async () => {
  const noise = Buffer.alloc(32 * 32 * 4).map((_, at) => (at * at) % 251);
  for (const whole of [png(32, 32, 4, noise), jpeg.encode({ width: 32, height: 32, data: noise }).data]) {
    await expect(read(whole.subarray(0, -60), square)).rejects.toThrow(/cut short/);
  }
});

test('a picture is refused by a network of features', async () => {
  await expect(read(png(2, 2, 1, [0, 0, 0, 0]), features(5))).rejects.toThrow(/takes 5 values/);
});

test.each([
  ['a dark stroke from edge to edge of white paper', (x) => (x === 4 || x === 5 ? 0 : 255), true],
  ['dim paper with a shadow in one corner', (x, y) => (x + y < 4 ? 60 : 145), true],
  ['a light stroke from edge to edge of black', (x) => (x === 4 || x === 5 ? 255 : 0), false],
  ['a light subject that fills the height', (x) => (x > 0 && x < 9 ? 255 : 0), false],
])('whether %s suggests inverting', async (_, level, expected) => {
  const levels = Array.from({ length: 100 }, (_, at) => level(at % 10, Math.floor(at / 10)));
  expect((await read(png(10, 10, 1, levels), pictures(10, 10))).looksLikePaper).toBe(expected);
});
