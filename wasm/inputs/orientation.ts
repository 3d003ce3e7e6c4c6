/** Cameras store a picture as the sensor saw it, with a tag that says how to turn it. */

import type { Rectangle } from './dataset.ts';
import type { Size } from './raster.ts';

/** As viewers do, it takes the picture as upright if the JPEG's EXIF block is damaged. */
export async function readOrientation(jpeg: Uint8Array): Promise<number> {
  const { orientation } = await import('exifr/dist/mini.esm.mjs');
  const tag = (await orientation(new Uint8Array(jpeg)).catch(() => undefined)) ?? 1;
  return tag >= 1 && tag <= 8 ? tag : 1;
}

/** A bare EXIF block, such as a PNG's, as the start of a JPEG. The orientation is among its first tags. */
export function asJpegHeader(exif: Uint8Array): Uint8Array {
  const block = [...new TextEncoder().encode('Exif\0\0'), ...exif.subarray(0, 4096)];
  const length = block.length + 2;
  return Uint8Array.of(0xff, 0xd8, 0xff, 0xe1, length >> 8, length & 0xff, ...block, 0xff, 0xd9);
}

/** The upright size of a stored picture, and the other way round. */
export const turnSize = ({ width, height }: Size, orientation: number): Size =>
  orientation > 4 ? { width: height, height: width } : { width, height };

/** Where a part of the upright picture lies in the stored one. */
export function storedPart(part: Rectangle, stored: Size, orientation: number): Rectangle {
  const { width, height } = turnSize(part, orientation);
  const [x, y] = orientation > 4 ? [part.y, part.x] : [part.x, part.y];
  return {
    x: [2, 3, 7, 8].includes(orientation) ? stored.width - width - x : x,
    y: [3, 4, 6, 7].includes(orientation) ? stored.height - height - y : y,
    width,
    height,
  };
}
