/** The order of a colour picture's values, in the file and in the network. */

import { AmbiguousInput } from './ambiguity.ts';
import {
  type Dataset,
  LAYOUTS,
  type Layout,
  type PictureSize,
  type ReadOptions,
  type Samples,
  type Target,
} from './dataset.ts';

const SAMPLED_ROWS = 32;
/** Read in the wrong order, a photograph is at least this much rougher. */
const CLEARLY_ROUGHER = 1.15;
/** In noise, neighbours differ as much as distant pixels do; in a photograph, by less than this share of it. */
const SMOOTH = 0.85;

/** Where a pixel's channel is among the values. */
export const placeOf = (layout: Layout, size: PictureSize, pixel: number, channel: number) =>
  layout === 'channels-first' ? channel * size.width * size.height + pixel : pixel * size.channels + channel;

/** How much each value differs from those some pixels on, if the file has that layout. */
function roughness(samples: Samples, size: PictureSize, layout: Layout, steps: number[]): number {
  const pixels = size.width * size.height;
  let total = 0;
  for (let index = 0; index < Math.min(samples.count, SAMPLED_ROWS); index++) {
    const row = samples.row(index);
    const at = (pixel: number, channel: number) => row[placeOf(layout, size, pixel % pixels, channel)] as number;
    for (let pixel = 0; pixel < pixels; pixel++) {
      for (let channel = 0; channel < size.channels; channel++) {
        for (const step of steps) total += Math.abs(at(pixel, channel) - at(pixel + step, channel));
      }
    }
  }
  return total / steps.length;
}

/** Neighbouring pixels are alike only in the right order. Undefined for what is no photograph in either. */
function detectLayout(samples: Samples, size: PictureSize): Layout | undefined {
  const [first, last] = LAYOUTS.map((layout) => roughness(samples, size, layout, [1, size.width])) as [number, number];
  const smoother = first < last ? 'channels-first' : 'channels-last';
  const distant = roughness(samples, size, smoother, [(size.height >> 1) * size.width + (size.width >> 1)]);
  if (Math.min(first, last) >= SMOOTH * distant) return undefined;
  if (Math.max(first, last) >= CLEARLY_ROUGHER * Math.min(first, last)) return smoother;
  throw new AmbiguousInput('in which order does the file hold its colours?', [
    { label: 'all red, then green, then blue', options: { fileLayout: 'channels-first' } },
    { label: 'red, green and blue pixel by pixel', options: { fileLayout: 'channels-last' } },
  ]);
}

export function chooseLayouts(
  format: Dataset['format'],
  samples: Samples,
  size: PictureSize,
  target: Target,
  options: ReadOptions,
): { layout: Layout; fileLayout: Layout } {
  const hasAxes = (target.inputs[0]?.shape.filter((length) => length > 1).length ?? 0) > 1;
  const declared = hasAxes ? target.picture?.layout : undefined;
  if (size.channels === 1) {
    const layout = options.layout ?? target.picture?.layout ?? 'channels-first';
    return { layout, fileLayout: layout };
  }
  const fileLayout =
    options.fileLayout ??
    samples.layout ??
    detectLayout(samples, size) ??
    options.layout ??
    declared ??
    'channels-first';
  if (options.layout) return { layout: options.layout, fileLayout };
  const isPhotograph = format === 'png' || format === 'jpeg';
  if (!declared && !isPhotograph) return { layout: fileLayout, fileLayout };
  // A dense network flattens its input, and ERAN's were trained channels-last whatever their shape says.
  const usesItsShape = target.layers.some(({ type }) => /Conv|Pool/.test(type));
  if (declared && (declared === fileLayout || usesItsShape || isPhotograph)) return { layout: declared, fileLayout };
  const found = declared
    ? `the file is ${fileLayout} and the network's input is shaped ${declared}, but`
    : 'the network is flat, and';
  throw new AmbiguousInput(
    `${found} a dense network may have been trained in either order; which does it want?`,
    LAYOUTS.map((layout) => ({ label: layout, options: { layout } })),
  );
}
