import { orientation } from 'exifr/dist/mini.esm.mjs';
import jpeg from 'jpeg-js';
import { decoding } from './file.ts';
import { MAX_MEGAPIXELS, type Raster, turnUpright } from './raster.ts';

export async function readJpeg(bytes: Uint8Array): Promise<Raster> {
  const { width, height, data } = decoding(`a JPEG of up to ${MAX_MEGAPIXELS} megapixels`, () =>
    jpeg.decode(bytes, {
      useTArray: true,
      formatAsRGBA: false,
      tolerantDecoding: false,
      maxResolutionInMP: MAX_MEGAPIXELS,
      maxMemoryUsageInMB: 2048,
    }),
  );
  // Viewers show a picture whose EXIF block is damaged as it is stored.
  const turn = await orientation(Uint8Array.from(bytes)).catch(() => undefined);
  return turnUpright({ width, height, channels: 3, white: 255, data }, turn ?? 1);
}
