import { convertIndexedToRgb, type DecodedPng, decode } from 'fast-png';
import { InputError } from '../api/errors.ts';
import { damaged, decoding, hasSignature } from './file.ts';
import { asJpegHeader, readOrientation } from './orientation.ts';
import type { Photograph, Raster } from './raster.ts';

const HEADER_BYTES = 33;
const COLOUR_BIT = 2;

/** Grey levels of under eight bits, which are packed with each row starting on a byte. */
function unpackGreys({ data, width, height, depth }: DecodedPng): Uint8Array {
  const rowBytes = Math.ceil((width * depth) / 8);
  return Uint8Array.from({ length: width * height }, (_, pixel) => {
    const bit = (pixel % width) * depth;
    const byte = data[Math.floor(pixel / width) * rowBytes + (bit >> 3)] as number;
    return (byte >> (8 - depth - (bit & 7))) & (2 ** depth - 1);
  });
}

/** Gives an alpha channel to a picture that names one colour as transparent. */
function withColourKey(raster: Raster, key: Uint16Array): Raster {
  const { channels, white } = raster;
  const data = new Uint16Array(raster.width * raster.height * (channels + 1));
  for (let from = 0, to = 0; to < data.length; from += channels, to += channels + 1) {
    let matches = true;
    for (let channel = 0; channel < channels; channel++) {
      data[to + channel] = raster.data[from + channel] as number;
      matches &&= data[to + channel] === key[channel];
    }
    data[to + channels] = matches ? 0 : white;
  }
  return { ...raster, channels: channels + 1, data };
}

function toRaster(png: DecodedPng): Raster {
  const { width, height, palette, depth, channels, transparency } = png;
  if (palette && channels === 1) {
    const data = convertIndexedToRgb(png);
    return { width, height, channels: data.length / (width * height), white: 255, data };
  }
  const raster = { width, height, channels, white: 2 ** depth - 1, data: depth < 8 ? unpackGreys(png) : png.data };
  return transparency?.length ? withColourKey(raster, transparency) : raster;
}

/** A chunk is its length, its name, its data and a checksum. */
function findChunk(bytes: Uint8Array, name: string): Uint8Array | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  for (let at = 8; at + 8 <= bytes.length; at += 12 + view.getUint32(at)) {
    if (hasSignature(bytes, name, at + 4)) return bytes.subarray(at + 8, at + 8 + view.getUint32(at));
  }
  return undefined;
}

export async function readPng(bytes: Uint8Array): Promise<Photograph> {
  if (bytes.length < HEADER_BYTES) throw damaged('PNG');
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (header.getUint8(24) < 8 && header.getUint8(28) !== 0) {
    throw new InputError('an interlaced PNG of under 8 bits is not supported; save it without interlacing');
  }
  const exif = findChunk(bytes, 'eXIf');
  return {
    format: 'png',
    width: header.getUint32(16),
    height: header.getUint32(20),
    isColour: (header.getUint8(25) & COLOUR_BIT) !== 0,
    orientation: exif ? await readOrientation(asJpegHeader(exif)) : 1,
    decode: () => ({ ...decoding('PNG', () => toRaster(decode(bytes, { checkCrc: true }))), shrunk: 1 }),
  };
}
