/** From a file's numbers to the network's: whether they are a picture, its scale, and its order. */

import { InputError } from '../api/errors.ts';
import type { Picture, Range } from '../api/problem.ts';
import { AmbiguousInput } from './ambiguity.ts';
import { chooseLayouts, placeOf } from './channels.ts';
import {
  type Dataset,
  type PictureSize,
  pictureSizeOf,
  type ReadOptions,
  type Samples,
  type Target,
} from './dataset.ts';

const BYTE_WHITE = 255;

interface Spread {
  least: number;
  greatest: number;
  whole: boolean;
}

/** Over the whole file, so that a dark picture is scaled like the others. */
function measure(samples: Samples): Spread {
  if (samples.white) return { least: 0, greatest: samples.white, whole: true };
  let least = Number.POSITIVE_INFINITY;
  let greatest = Number.NEGATIVE_INFINITY;
  let whole = true;
  for (let index = 0; index < samples.count; index++) {
    const row = samples.row(index);
    // Once black and white are seen, bytes can add nothing.
    if (row instanceof Uint8Array && greatest >= BYTE_WHITE && least <= 0) continue;
    for (let at = 0; at < row.length; at++) {
      const value = row[at] as number;
      if (value < least) least = value;
      if (value > greatest) greatest = value;
      if (whole && !Number.isInteger(value)) whole = false;
    }
  }
  return { least, greatest, whole };
}

function chooseScale(samples: Samples, { least, greatest, whole }: Spread, options: ReadOptions): number {
  if (options.scale !== undefined) return options.scale;
  if (options.range && least >= options.range[0] && greatest <= options.range[1]) return 1;
  if (samples.white) return samples.white;
  if (least < 0 || greatest <= 1 || greatest > BYTE_WHITE) return 1;
  if (whole) return BYTE_WHITE;
  if (greatest < BYTE_WHITE / 2) return 1;
  throw new AmbiguousInput(`its values reach ${greatest} but are not whole numbers; are they pixels from 0 to 255?`, [
    { label: 'yes, divide them by 255', options: { scale: BYTE_WHITE } },
    { label: 'no, take them as they are', options: { picture: null } },
  ]);
}

/** Null where the values are no picture's, such as ones that were normalised already. */
function chooseRange({ least, greatest }: Spread, scale: number, options: ReadOptions): Range | null {
  const [low, high] = [least / scale, greatest / scale];
  if (options.range) {
    if (low >= options.range[0] && high <= options.range[1]) return options.range;
    throw new InputError(`its values run from ${low} to ${high}, outside the pixel range ${options.range.join('..')}`);
  }
  if (low >= 0 && high <= 1) return [0, 1];
  return low >= 0 && high <= BYTE_WHITE && options.scale !== undefined ? [0, BYTE_WHITE] : null;
}

function checkOptions(target: Target, { picture, scale }: ReadOptions): void {
  if (picture && picture.width * picture.height * picture.channels !== target.inputSize) {
    const { width, height, channels } = picture;
    throw new InputError(`a picture of ${width}×${height}×${channels} is not the network's ${target.inputSize} values`);
  }
  if (scale !== undefined && !(scale > 0 && Number.isFinite(scale))) {
    throw new InputError(`the scale must be a positive number, not ${scale}`);
  }
}

interface Conversion {
  convert(row: ArrayLike<number>): number[];
  picture: Picture | null;
  settings: ReadOptions;
  phrases: string[];
}

function plainConversion(options: ReadOptions): Conversion {
  const { scale = 1 } = options;
  return {
    convert: (row) => Array.from(row, (value) => value / scale),
    picture: null,
    settings: { picture: null, scale },
    phrases: [scale === 1 ? 'values taken as they are' : `values divided by ${scale}`, 'regions not clipped'],
  };
}

function pictureConversion(
  format: Dataset['format'],
  samples: Samples,
  { width, height, channels }: PictureSize,
  target: Target,
  options: ReadOptions,
): Conversion {
  const size = { width, height, channels };
  const spread = measure(samples);
  const scale = chooseScale(samples, spread, options);
  const range = chooseRange(spread, scale, options);
  const { layout, fileLayout } = chooseLayouts(format, samples, size, target, options);
  const { invert = false, bgr = false } = options;
  if (invert && !range) throw new InputError('only a picture with a pixel range can be inverted');
  const sources = new Uint32Array(target.inputSize);
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let channel = 0; channel < channels; channel++) {
      const stored = bgr && channels === 3 ? 2 - channel : channel;
      sources[placeOf(layout, size, pixel, channel)] = placeOf(fileLayout, size, pixel, stored);
    }
  }
  const mirror = range && invert ? (range[0] + range[1]) * scale : null;
  const convert = (row: ArrayLike<number>) => {
    const values = new Array<number>(sources.length);
    for (let at = 0; at < sources.length; at++) {
      const value = row[sources[at] as number] as number;
      values[at] = (mirror === null ? value : mirror - value) / scale;
    }
    return values;
  };
  const order = layout === fileLayout ? layout : `reordered from ${fileLayout} to ${layout}`;
  const phrases = [
    range && `${width}×${height} ${channels === 1 ? 'grey picture' : `picture of ${channels} channels`}`,
    scale !== 1 && `${range ? 'pixels' : 'values'} divided by ${scale}`,
    scale === 1 && `${range ? 'pixels' : 'values'} taken as they are`,
    channels > 1 && order,
    bgr && channels === 3 && 'red and blue swapped',
    invert && 'inverted',
    range ? `regions clipped to ${range.join('..')}` : 'regions not clipped',
  ];
  return {
    convert,
    picture: range && { ...size, layout, range },
    settings: { picture: size, scale, range: range ?? undefined, layout, fileLayout, invert, bgr },
    phrases: phrases.filter((phrase) => typeof phrase === 'string'),
  };
}

export function preprocess(format: Dataset['format'], samples: Samples, target: Target, options: ReadOptions): Dataset {
  checkOptions(target, options);
  const size = pictureSizeOf(target, options);
  if (!size && (options.invert || options.bgr || options.range)) {
    throw new InputError(
      "inverting, swapping colours and a pixel range need a picture, and the network's input is not one",
    );
  }
  const { convert, picture, settings, phrases } = size
    ? pictureConversion(format, samples, size, target, options)
    : plainConversion(options);
  const { count, labels } = samples;
  return {
    format,
    count,
    example(row) {
      if (!(Number.isInteger(row) && row >= 0 && row < count)) {
        throw new InputError(`there is no row ${row}; the rows are 0 to ${count - 1}`);
      }
      const values = convert(samples.row(row));
      return { input: picture ? { values, picture } : { values }, ...(labels && { label: labels[row] }) };
    },
    labelled: labels !== undefined,
    labels,
    picture,
    featureNames: picture ? undefined : samples.featureNames,
    settings: { ...options, ...samples.settings, ...settings },
    preprocessing: [...(samples.preprocessing ?? []), ...phrases],
  };
}
