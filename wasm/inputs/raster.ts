/** Decoded pictures, and the plain operations on them. Only + − × ÷ are used, so every host gets the same bits. */

import { InputError } from '../api/errors.ts';
import type { Rectangle } from './dataset.ts';

export const MAX_MEGAPIXELS = 64;

/** Rows of interleaved grey, grey and alpha, RGB or RGBA. */
export interface Raster {
  width: number;
  height: number;
  channels: number;
  white: number;
  data: ArrayLike<number>;
}

export const hasAlpha = (raster: Raster) => raster.channels % 2 === 0;
export const countColours = (raster: Raster) => (raster.channels < 3 ? 1 : 3);

export function checkPixelCount(width: number, height: number): void {
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    throw new InputError(`is ${width}×${height} pixels, more than the limit of ${MAX_MEGAPIXELS} megapixels`);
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
    const first = Math.max(start, Math.round(centre - radius));
    const end = Math.min(start + length, Math.round(centre + radius));
    const weights = Array.from({ length: end - first }, (_, at) =>
      Math.max(0, 1 - Math.abs(first + at + 0.5 - centre) / radius),
    );
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return { first, weights: weights.map((weight) => weight / total) };
  });
}

/** A part of the picture at a new size, laid over a background level, without alpha. */
export function resample(raster: Raster, part: Rectangle, width: number, height: number, background: number): Raster {
  const { data, channels, white } = raster;
  const colours = countColours(raster);
  const alpha = hasAlpha(raster);
  const across = taps(part.x, part.width, width);
  const line = new Float64Array(raster.width * colours);
  const result = new Float64Array(width * height * colours);
  let to = 0;
  for (const down of taps(part.y, part.height, height)) {
    line.fill(0);
    down.weights.forEach((weight, row) => {
      for (let x = part.x; x < part.x + part.width; x++) {
        const from = ((down.first + row) * raster.width + x) * channels;
        const opacity = alpha ? (data[from + colours] as number) / white : 1;
        for (let colour = 0; colour < colours; colour++) {
          const level = opacity * (data[from + colour] as number) + (1 - opacity) * background;
          line[x * colours + colour] = (line[x * colours + colour] as number) + weight * level;
        }
      }
    });
    for (const { first, weights } of across) {
      for (let colour = 0; colour < colours; colour++) {
        result[to++] = weights.reduce(
          (sum, weight, x) => sum + weight * (line[(first + x) * colours + colour] as number),
          0,
        );
      }
    }
  }
  return { width, height, channels: colours, white, data: result };
}
