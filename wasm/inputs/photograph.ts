/** Fits a picture of any size and colour to the network's input. */

import { InputError } from '../api/errors.ts';
import { AmbiguousInput } from './ambiguity.ts';
import type { Dataset, PictureSize, ReadOptions, Rectangle, Target } from './dataset.ts';
import { storedPart, turnSize } from './orientation.ts';
import { preprocess } from './preprocess.ts';
import { checkPixelCount, flatten, isOpaque, type Photograph, type Raster, resample, type Size } from './raster.ts';

type Background = NonNullable<ReadOptions['background']>;

/** ITU-R 601, as Pillow and OpenCV grey a picture. */
const LUMA = [0.299, 0.587, 0.114] as const;
/** A drawing this light would vanish on white. */
const LIGHT_DRAWING = 0.75;
/** Shapes this alike differ by rounding only. */
const SAME_SHAPE = 0.02;
/** With this many decoded pixels across each of the network's, decoding more changes few of them, and those little. */
const LEAST_OVERSAMPLING = 6;
/** Paper is at least this light along this share of the edges. The rest may be a shadow, or the subject itself. */
const PAPER = { level: 0.5, share: 0.6 };

function wantedSize({ width, height }: Size, target: Target, options: ReadOptions): PictureSize {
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

function checkedCrop({ width, height }: Size, crop: Rectangle = { x: 0, y: 0, width, height }): Rectangle {
  const whole = Object.values(crop).every((value) => Number.isInteger(value) && value >= 0);
  if (whole && crop.width * crop.height > 0 && crop.x + crop.width <= width && crop.y + crop.height <= height) {
    return crop;
  }
  throw new InputError(
    `a crop of ${crop.width}×${crop.height} at ${crop.x},${crop.y} does not fit in ${width}×${height}`,
  );
}

/** The largest rectangle shaped like `shape` in the middle of `frame`. */
function centred(shape: Size, frame: Rectangle): Rectangle {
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

/** The background on which what is visible of a transparent picture shows. */
function contrastingBackground({ data, channels, white }: Raster): Background {
  const green = channels < 3 ? 0 : 1;
  let visible = 0;
  let light = 0;
  for (let at = 0; at < data.length; at += channels) {
    const opacity = (data[at + channels - 1] as number) / white;
    visible += opacity;
    light += (opacity * (data[at + green] as number)) / white;
  }
  return light > LIGHT_DRAWING * visible ? 'black' : 'white';
}

/** A part of the upright picture at a new size. Only that is turned, never the whole. */
function develop(photograph: Photograph, part: Rectangle, size: Size, background?: Background) {
  const { orientation } = photograph;
  const raster = photograph.decode(Math.min(part.width / size.width, part.height / size.height) / LEAST_OVERSAMPLING);
  const behind = isOpaque(raster) ? undefined : (background ?? contrastingBackground(raster));
  if (behind) flatten(raster, behind === 'white' ? raster.white : 0);
  const { shrunk, channels } = raster;
  const { x, y, width, height } = storedPart(part, photograph, orientation);
  const decodedPart = { x: x / shrunk, y: y / shrunk, width: width / shrunk, height: height / shrunk };
  const stored = turnSize(size, orientation);
  const white = Math.max(raster.white, 255);
  const levels = resample(raster, decodedPart, stored).map((level) => level * (white / raster.white));
  const colourAt = (across: number, down: number) => {
    const pixel = storedPart({ x: across, y: down, width: 1, height: 1 }, stored, orientation);
    const at = channels * (pixel.y * stored.width + pixel.x);
    return LUMA.map((_, colour) => levels[channels < 3 ? at : at + colour] as number);
  };
  return { colourAt, white, behind };
}

const luma = (colour: number[]) => LUMA.reduce((sum, share, at) => sum + share * (colour[at] as number), 0);

function hasLightEdges(grey: Uint16Array, width: number, white: number): boolean {
  const edges = grey.filter(
    (_, at) => at < width || at >= grey.length - width || at % width === 0 || (at + 1) % width === 0,
  );
  return edges.filter((level) => level > PAPER.level * white).length >= PAPER.share * edges.length;
}

export function fitPhotograph(
  photograph: Photograph,
  target: Target,
  options: ReadOptions,
  labels?: number[],
): Dataset {
  const original = turnSize(photograph, photograph.orientation);
  checkPixelCount(original);
  const size = wantedSize(original, target, options);
  const crop = checkedCrop(original, options.crop);
  const fit = chooseFit(crop, size, options);
  const frame = { x: 0, y: 0, width: size.width, height: size.height };
  const part = fit === 'crop' ? centred(size, crop) : crop;
  const place = fit === 'pad' ? centred(crop, frame) : frame;
  const { colourAt, white, behind } = develop(photograph, part, place, options.background);
  const background = options.background ?? behind ?? (luma(colourAt(0, 0)) > white / 2 ? 'white' : 'black');
  const values = new Uint16Array(size.width * size.height * size.channels).fill(background === 'white' ? white : 0);
  for (let y = 0; y < place.height; y++) {
    for (let x = 0; x < place.width; x++) {
      const levels = size.channels === 3 ? colourAt(x, y) : [luma(colourAt(x, y))];
      values.set(levels.map(Math.round), ((place.y + y) * size.width + place.x + x) * size.channels);
    }
  }

  const steps = [
    part.width * part.height < original.width * original.height &&
      `cropped to ${part.width}×${part.height} at ${part.x},${part.y}`,
    (part.width !== place.width || part.height !== place.height) &&
      `resized from ${part.width}×${part.height} to ${place.width}×${place.height}`,
    fit === 'pad' && `padded with ${background}`,
    behind !== undefined && `transparency shown as ${background}`,
    photograph.isColour && size.channels === 1 && 'turned grey',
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
    ...preprocess(photograph.format, samples, target, { ...options, picture: size, fileLayout: undefined }),
    original,
    looksLikePaper: size.channels === 1 && !options.invert && hasLightEdges(values, size.width, white),
  };
}
