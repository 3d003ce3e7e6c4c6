/** The region options as a Problem's region. */

import { existsSync } from 'node:fs';
import type { ModelInfo } from '../api/engine.ts';
import { InputError } from '../api/errors.ts';
import type { Noise, Region } from '../api/problem.ts';
import { type Dataset, type ReadOptions, readInputs, type Target } from '../inputs/index.ts';
import { parseQuantity } from '../inputs/numbers.ts';
import { readFile } from './files.ts';
import { type InputFlags, readOptionsOf } from './options/input.ts';
import type { RegionFlags } from './options/region.ts';
import { list } from './options/values.ts';

const FULL_STRENGTH = 255;

function onlyRow(dataset: Dataset, path: string): number[] {
  if (dataset.count !== 1) throw new InputError(`${path} has ${dataset.count} rows, where one is needed`);
  return dataset.example(0).input.values;
}

/** One share of ε for each pixel, or for each value of an input that is no picture. It is never resized. */
async function readMask(path: string, { picture }: Dataset, info: ModelInfo): Promise<number[]> {
  const { width, height } = picture ?? { width: info.inputSize, height: 1 };
  const target: Target = {
    ...info,
    inputSize: width * height,
    picture: { width, height, channels: 1, layout: 'channels-first', range: [0, 1] },
  };
  const mask = await readInputs(readFile(path), target, { fit: 'stretch', background: 'black', labelColumn: 'none' });
  if (mask.original && (mask.original.width !== width || mask.original.height !== height)) {
    throw new InputError(
      `the mask ${path} is ${mask.original.width}×${mask.original.height}, but the input is ${width}×${height}`,
    );
  }
  if (!mask.picture) throw new InputError(`the mask ${path} must hold shares from 0 to 1, or whole numbers up to 255`);
  return onlyRow(mask, path).map((share) => share * FULL_STRENGTH);
}

/** Numbers on the command line are in the network's units; a file is read like an input, with a scale of its own. */
async function readSide(option: string, argument: string, options: ReadOptions, info: Target): Promise<number[]> {
  const values = list(argument).map(parseQuantity);
  if (!values.some(Number.isNaN)) {
    if (values.length === 1) return new Array(info.inputSize).fill(values[0]);
    if (values.length === info.inputSize) return values;
    throw new InputError(`${option} has ${values.length} values, but the network takes ${info.inputSize}`);
  }
  if (!existsSync(argument)) throw new InputError(`${option} ${argument} is neither a list of numbers nor a file`);
  return onlyRow(await readInputs(readFile(argument), info, options), argument);
}

async function noiseOf(flags: RegionFlags & InputFlags, dataset: Dataset, info: ModelInfo): Promise<Noise | undefined> {
  const { eps, norm = 'inf', mask, pixels, patch, lower, upper } = flags;
  if (pixels !== undefined) return { kind: 'l0', pixels };
  if (patch) return { kind: 'patch', ...patch };
  if (lower !== undefined || upper !== undefined) {
    if (lower === undefined || upper === undefined) throw new InputError('a box needs both --lower and --upper');
    const { picture, layout, bgr } = dataset.settings;
    const { scale, fileLayout, columnOrder, decimal, header, labelColumn } = readOptionsOf(flags);
    const options = {
      picture,
      layout,
      bgr,
      scale,
      fileLayout,
      columnOrder,
      decimal,
      header,
      labelColumn: labelColumn === 'none' ? 'none' : undefined,
    };
    const target = { ...info, featureNames: dataset.featureNames };
    return {
      kind: 'box',
      lower: await readSide('--lower', lower, options, target),
      upper: await readSide('--upper', upper, options, target),
    };
  }
  if (eps === undefined) {
    if (flags.norm || mask) throw new InputError(`${mask ? '--mask' : '--norm'} needs --eps`);
    return undefined;
  }
  if (norm === 'inf') return { kind: 'linf', eps, ...(mask && { mask: await readMask(mask, dataset, info) }) };
  if (mask) throw new InputError('--mask works with --norm inf only');
  return { kind: norm === '2' ? 'l2' : 'l1', eps };
}

/** The entries that are given, or undefined if there are none. */
function given<T extends object>(entries: T): T | undefined {
  const kept = Object.entries(entries).filter(([, value]) => value !== undefined);
  return kept.length > 0 ? (Object.fromEntries(kept) as T) : undefined;
}

export async function regionOf(flags: RegionFlags & InputFlags, dataset: Dataset, info: ModelInfo): Promise<Region> {
  const {
    brightness,
    contrast,
    rotate,
    translate,
    translateX = translate,
    translateY = translate,
    scale,
    shear,
  } = flags;
  const movement = given({ rotate, translateX, translateY, scale, shear });
  if (flags.geometryBounds && !movement)
    throw new InputError('--geometry-bounds needs a transformation such as --rotate');
  return (
    given({
      noise: await noiseOf(flags, dataset, info),
      lighting: given({ brightness, contrast }),
      geometry: given({ ...movement, bounds: flags.geometryBounds }),
    }) ?? {}
  );
}
