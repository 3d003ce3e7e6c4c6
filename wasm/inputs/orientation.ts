/** Cameras store a picture as the sensor saw it, with a tag that says how to turn it. */

import { orientation } from 'exifr/dist/mini.esm.mjs';
import type { Raster } from './raster.ts';

/** Applies an EXIF orientation from 2 to 8. */
function turn(raster: Raster, tag: number): Raster {
  const { channels } = raster;
  const transposed = tag > 4;
  const mirrorX = [2, 3, 7, 8].includes(tag);
  const mirrorY = [3, 4, 6, 7].includes(tag);
  const [width, height] = transposed ? [raster.height, raster.width] : [raster.width, raster.height];
  const data = new (raster.white > 255 ? Uint16Array : Uint8Array)(raster.data.length);
  for (let y = 0, from = 0; y < raster.height; y++) {
    const down = mirrorY ? raster.height - 1 - y : y;
    for (let x = 0; x < raster.width; x++) {
      const across = mirrorX ? raster.width - 1 - x : x;
      const to = (transposed ? across * width + down : down * width + across) * channels;
      for (let channel = 0; channel < channels; channel++) data[to + channel] = raster.data[from++] as number;
    }
  }
  return { ...raster, width, height, data };
}

/** As viewers do, it leaves the picture alone if the JPEG's EXIF block is damaged. */
export async function turnUpright(raster: Raster, jpeg: Uint8Array): Promise<Raster> {
  const tag = (await orientation(new Uint8Array(jpeg)).catch(() => undefined)) ?? 1;
  return tag >= 2 && tag <= 8 ? turn(raster, tag) : raster;
}

/** A bare EXIF block, such as a PNG's, as the start of a JPEG. The orientation is among its first tags. */
export function asJpegHeader(exif: Uint8Array): Uint8Array {
  const block = [...new TextEncoder().encode('Exif\0\0'), ...exif.subarray(0, 4096)];
  const length = block.length + 2;
  return Uint8Array.of(0xff, 0xd8, 0xff, 0xe1, length >> 8, length & 0xff, ...block, 0xff, 0xd9);
}
