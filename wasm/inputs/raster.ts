/** Decoded pictures, and how they are resized. Only + − × ÷ are used, so every host gets the same bits. */

import { InputError } from '../api/errors.ts';
import type { Rectangle } from './dataset.ts';

const MAX_MEGAPIXELS = 64;

export type Size = Pick<Rectangle, 'width' | 'height'>;

/** Rows of interleaved grey, grey and alpha, RGB or RGBA. */
export interface Raster extends Size {
  channels: number;
  white: number;
  data: Uint8Array | Uint8ClampedArray | Uint16Array;
}

/** A picture's file, of which only the header has been read. Its size is as stored, before it is turned upright. */
export interface Photograph extends Size {
  format: 'png' | 'jpeg';
  isColour: boolean;
  /** EXIF's, from 1 to 8. */
  orientation: number;
  /** The format may save time by making the picture smaller, by a factor `shrunk` of at most `spare`. */
  decode(spare: number): Raster & { shrunk: number };
}

export function checkPixelCount({ width, height }: Size): void {
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    throw new InputError(`is ${width}×${height} pixels, more than the limit of ${MAX_MEGAPIXELS} megapixels`);
  }
}

export function isOpaque({ data, channels, white }: Raster): boolean {
  if (channels % 2 === 1) return true;
  for (let at = channels - 1; at < data.length; at += channels) if (data[at] !== white) return false;
  return true;
}

/** Changes the colours of a transparent picture to what they look like on a background level. */
export function flatten({ data, channels, white }: Raster, background: number): void {
  for (let alpha = channels - 1; alpha < data.length; alpha += channels) {
    const opacity = (data[alpha] as number) / white;
    for (let at = alpha + 1 - channels; at < alpha; at++) {
      data[at] = Math.round(opacity * (data[at] as number) + (1 - opacity) * background);
    }
  }
}

interface Tap {
  first: number;
  weights: number[];
}

/** A triangle filter that widens when shrinking, as in Pillow's and torchvision's bilinear resize. */
function taps(start: number, length: number, count: number): Tap[] {
  const step = length / count;
  const radius = Math.max(step, 1);
  return Array.from({ length: count }, (_, index) => {
    const centre = start + (index + 0.5) * step;
    const first = Math.max(Math.floor(start), Math.round(centre - radius));
    const end = Math.min(Math.ceil(start + length), Math.round(centre + radius));
    const weights = Array.from({ length: end - first }, (_, at) => {
      // At a reduced scale, a crop's edge may run through a pixel.
      const [from, to] = [Math.max(first + at, start), Math.min(first + at + 1, start + length)];
      return (to - from) * Math.max(0, 1 - Math.abs((from + to) / 2 - centre) / radius);
    });
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return { first, weights: weights.map((weight) => weight / total) };
  });
}

function addRow(line: Float64Array, data: Raster['data'], from: number, weight: number): void {
  for (let at = 0; at < line.length; at++) line[at] = (line[at] as number) + weight * (data[from + at] as number);
}

/** A part of the picture at a new size, with the same channels. */
export function resample(raster: Raster, part: Rectangle, { width, height }: Size): Float64Array {
  const { data, channels } = raster;
  const left = Math.floor(part.x);
  const across = taps(part.x, part.width, width);
  const line = new Float64Array(channels * (Math.ceil(part.x + part.width) - left));
  const result = new Float64Array(channels * width * height);
  let to = 0;
  for (const down of taps(part.y, part.height, height)) {
    line.fill(0);
    for (const [row, weight] of down.weights.entries()) {
      addRow(line, data, channels * ((down.first + row) * raster.width + left), weight);
    }
    for (const { first, weights } of across) {
      for (let at = channels * (first - left), end = at + channels; at < end; at++) {
        result[to++] = weights.reduce((sum, weight, x) => sum + weight * (line[at + channels * x] as number), 0);
      }
    }
  }
  return result;
}
