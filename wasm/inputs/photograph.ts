/** Fits a picture of any size and colour to the network's input. */

import { InputError } from '../api/errors.ts';
import { AmbiguousInput } from './ambiguity.ts';
import type { Dataset, PictureSize, ReadOptions, Rectangle, Target } from './dataset.ts';
import { preprocess } from './preprocess.ts';
import { countColours, hasAlpha, type Raster, resample } from './raster.ts';

/** ITU-R 601, as Pillow and OpenCV grey a picture. */
const LUMA = [0.299, 0.587, 0.114] as const;
/** A drawing this light would vanish on white. */
const LIGHT_DRAWING = 0.75;
/** Shapes this alike differ by rounding only. */
const SAME_SHAPE = 0.02;

function wantedSize(raster: Raster, target: Target, options: ReadOptions): PictureSize {
  const { width, height } = raster;
  const channels = target.inputSize / (width * height);
  const size = options.picture ?? target.picture ?? ([1, 3].includes(channels) ? { width, height, channels } : null);
  if (!size) {
    throw new InputError(
      `is a ${width}×${height} picture, but the network takes ${target.inputSize} values that are not shaped as one`,
    );
  }
  if (![1, 3].includes(size.channels)) {
    throw new InputError(`is a grey or colour picture, but the network takes ${size.channels} channels; use .npy`);
  }
  return { width: size.width, height: size.height, channels: size.channels };
}

function checkedCrop({ width, height }: Raster, crop: Rectangle = { x: 0, y: 0, width, height }): Rectangle {
  const whole = Object.values(crop).every((value) => Number.isInteger(value) && value >= 0);
  if (whole && crop.width * crop.height > 0 && crop.x + crop.width <= width && crop.y + crop.height <= height) {
    return crop;
  }
  throw new InputError(
    `a crop of ${crop.width}×${crop.height} at ${crop.x},${crop.y} does not fit in ${width}×${height}`,
  );
}

/** The largest rectangle shaped like `shape` in the middle of `frame`. */
function centred(shape: { width: number; height: number }, frame: Rectangle): Rectangle {
  const zoom = Math.min(frame.width / shape.width, frame.height / shape.height);
  const width = Math.max(1, Math.round(shape.width * zoom));
  const height = Math.max(1, Math.round(shape.height * zoom));
  return { x: frame.x + ((frame.width - width) >> 1), y: frame.y + ((frame.height - height) >> 1), width, height };
}

function chooseFit(part: Rectangle, size: PictureSize, options: ReadOptions): ReadOptions['fit'] {
  if (Math.abs((part.width * size.height) / (part.height * size.width) - 1) <= SAME_SHAPE) return undefined;
  if (options.fit) return options.fit;
  throw new AmbiguousInput(
    `is ${part.width}×${part.height}, but the network takes ${size.width}×${size.height}; how should it be fitted?`,
    [
      { label: 'cut out the middle', options: { fit: 'crop' } },
      { label: 'pad the sides', options: { fit: 'pad' } },
      { label: 'squeeze it', options: { fit: 'stretch' } },
    ],
  );
}

/** Null for an opaque picture; else the background on which what is visible shows. */
function contrastingBackground(raster: Raster): 'white' | 'black' | null {
  if (!hasAlpha(raster)) return null;
  const { data, channels, white } = raster;
  const green = countColours(raster) >> 1;
  let visible = 0;
  let light = 0;
  for (let at = 0; at < data.length; at += channels) {
    const opacity = (data[at + channels - 1] as number) / white;
    visible += opacity;
    light += (opacity * (data[at + green] as number)) / white;
  }
  if (visible === raster.width * raster.height) return null;
  return light > LIGHT_DRAWING * visible ? 'black' : 'white';
}

/** Draws `picture` at `place` on a background, in the network's colours, as whole levels up to `white`. */
function compose(picture: Raster, place: Rectangle, size: PictureSize, background: number, white: number): number[] {
  const values = new Array<number>(size.width * size.height * size.channels).fill(background * white);
  for (let pixel = 0; pixel < place.width * place.height; pixel++) {
    const level = (colour: number) => picture.data[pixel * picture.channels + (colour % picture.channels)] as number;
    const to = (place.y + Math.floor(pixel / place.width)) * size.width + place.x + (pixel % place.width);
    for (let channel = 0; channel < size.channels; channel++) {
      const value = size.channels === 3 ? level(channel) : LUMA[0] * level(0) + LUMA[1] * level(1) + LUMA[2] * level(2);
      values[to * size.channels + channel] = Math.round((value * white) / picture.white);
    }
  }
  return values;
}

export function fitRaster(
  format: 'png' | 'jpeg',
  raster: Raster,
  target: Target,
  options: ReadOptions,
  labels?: number[],
): Dataset {
  const size = wantedSize(raster, target, options);
  const crop = checkedCrop(raster, options.crop);
  const fit = chooseFit(crop, size, options);
  const frame = { x: 0, y: 0, width: size.width, height: size.height };
  const part = fit === 'crop' ? centred(size, crop) : crop;
  const place = fit === 'pad' ? centred(crop, frame) : frame;
  const behind = contrastingBackground(raster);
  const background =
    options.background ?? behind ?? ((raster.data[0] as number) > raster.white / 2 ? 'white' : 'black');
  const level = background === 'white' ? 1 : 0;
  const white = Math.max(raster.white, 255);
  const values = compose(
    resample(raster, part, place.width, place.height, level * raster.white),
    place,
    size,
    level,
    white,
  );

  const steps = [
    part.width * part.height < raster.width * raster.height &&
      `cropped to ${part.width}×${part.height} at ${part.x},${part.y}`,
    (part.width !== place.width || part.height !== place.height) &&
      `resized from ${part.width}×${part.height} to ${place.width}×${place.height}`,
    fit === 'pad' && `padded with ${background}`,
    behind !== null && `transparency shown as ${background}`,
    countColours(raster) > size.channels && 'turned grey',
  ];
  const samples = {
    count: 1,
    row: () => values,
    labels,
    layout: 'channels-last' as const,
    white,
    settings: { fit, background },
    preprocessing: steps.filter((step) => step !== false),
  };
  return {
    ...preprocess(format, samples, target, { ...options, picture: size, fileLayout: undefined }),
    original: { width: raster.width, height: raster.height },
  };
}

/** For a canvas's `ImageData`. */
export function fitPixels(
  { width, height, data }: { width: number; height: number; data: ArrayLike<number> },
  target: Target,
  options: ReadOptions = {},
): Dataset {
  return fitRaster('png', { width, height, channels: 4, white: 255, data }, target, options);
}
