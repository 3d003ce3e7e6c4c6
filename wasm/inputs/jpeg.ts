import jpeg from 'jpeg-js';
import { decoding } from './file.ts';
import { turnUpright } from './orientation.ts';
import { MAX_MEGAPIXELS, type Raster } from './raster.ts';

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
  return turnUpright({ width, height, channels: 3, white: 255, data }, bytes);
}
