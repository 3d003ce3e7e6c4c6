import { extent } from 'd3-array';
import type { Input, Noise, Picture, Range, Region } from '../../../wasm/api/problem.ts';

export type EpsNoise = Extract<Noise, { eps: number }>;
export type RegionKind = 'noise' | 'paint' | 'sticker' | 'light' | 'turn' | 'box';

/** A range of lighting or geometry, with what its control needs. */
export interface Knob {
  name: 'brightness' | 'contrast' | 'shear' | 'scale' | 'rotate' | 'translateX' | 'translateY';
  group: 'lighting' | 'geometry';
  label: string;
  /** Comes before the range in a sentence. */
  phrase: string;
  unit: string;
  neutral: number;
  track: { min: number; max: number; step: number };
  first: Range;
}

function knob(
  name: Knob['name'],
  [label, phrase, unit]: [string, string, string],
  [min, max, step]: [number, number, number],
  first: Range,
): Knob {
  const group = name === 'brightness' || name === 'contrast' ? 'lighting' : 'geometry';
  const neutral = name === 'contrast' || name === 'scale' ? 1 : 0;
  return { name, group, label, phrase, unit, neutral, track: { min, max, step }, first };
}

/** In the order in which they are applied. */
export const knobs: Knob[] = [
  knob('contrast', ['Contrast', 'its contrast multiplied by', ''], [0, 2, 0.01], [0.9, 1.1]),
  knob('brightness', ['Brightness', 'its brightness changed by', ''], [-0.5, 0.5, 0.005], [-0.05, 0.05]),
  knob('shear', ['Shear', 'a shear of', ''], [-1, 1, 0.01], [-0.1, 0.1]),
  knob('scale', ['Scale', 'its size multiplied by', ''], [0.5, 1.5, 0.01], [0.95, 1.05]),
  knob('rotate', ['Rotation', 'any rotation from', '°'], [-180, 180, 1], [-15, 15]),
  knob('translateX', ['Shift right', 'a shift to the right of', ' px'], [-8, 8, 0.1], [-1, 1]),
  knob('translateY', ['Shift down', 'a shift down of', ' px'], [-8, 8, 0.1], [-1, 1]),
];

export function rangeOf(region: Region, { group, name }: Knob): Range | undefined {
  return (region[group] as Record<string, Range | undefined> | undefined)?.[name];
}

/** Without a range the knob is taken out, and so is its group if that leaves it empty. */
export function withRange(region: Region, changed: Knob, range: Range | undefined): Region {
  const next = { ...region, [changed.group]: { ...region[changed.group], [changed.name]: range } };
  const isUsed = knobs.some((other) => other.group === changed.group && rangeOf(next, other));
  return isUsed ? next : { ...region, [changed.group]: undefined };
}

export function kindOf({ noise, lighting, geometry }: Region): RegionKind {
  if (noise?.kind === 'linf' && noise.mask) return 'paint';
  if (noise?.kind === 'patch') return 'sticker';
  if (noise?.kind === 'box') return 'box';
  // A shift or a shear that is combined with light or noise does not make it a rotation.
  if (geometry && (geometry.rotate || (!lighting && !noise))) return 'turn';
  return lighting ? 'light' : 'noise';
}

/** From black to white; 1 for an input that is no picture. */
export const pixelSpan = (picture?: Picture) => (picture ? picture.range[1] - picture.range[0] : 1);

/** VNN-LIB inputs are often normalised, so they are shown from their darkest value to their brightest. */
export function fittedTo(values: Iterable<number>, picture: Picture): Picture {
  const [darkest = 0, brightest = 1] = extent(values);
  return { ...picture, range: [darkest, brightest] };
}

export function firstNoise(kind: 'linf' | 'l2' | 'l1' | 'l0', { picture }: Input): Noise {
  if (kind === 'l0') return { kind, pixels: 1 };
  const sizes = !picture
    ? { linf: 0.01, l2: 0.01, l1: 0.01 }
    : { linf: picture.channels > 1 ? 0.004 : 0.01, l2: 0.2, l1: 1 };
  return { kind, eps: sizes[kind] * pixelSpan(picture) };
}

export const defaultRegion = (input: Input): Region => ({ noise: firstNoise('linf', input) });

function boxAround({ values }: Input): Noise {
  const side = (sign: number) =>
    values.map((value) => Number((value + sign * Math.max(0.01, 0.02 * Math.abs(value))).toPrecision(6)));
  return { kind: 'box', lower: side(-1), upper: side(1) };
}

/** A small region of the kind, to start from. */
export function firstRegion(kind: RegionKind, input: Input): Region {
  const { picture } = input;
  if (kind === 'box') return { noise: boxAround(input) };
  if (kind === 'noise' || !picture) return defaultRegion(input);
  const { width, height } = picture;
  const span = pixelSpan(picture);
  const regions = {
    paint: { noise: { kind: 'linf', eps: 0.25 * span, mask: new Array(width * height).fill(0) } },
    sticker: { noise: { kind: 'patch', width: 2, height: 2, at: { x: (width >> 1) - 1, y: (height >> 1) - 1 } } },
    light: { lighting: { brightness: [-0.05 * span, 0.05 * span], contrast: [0.9, 1.1] } },
    turn: { geometry: { rotate: [-15, 15] } },
  } satisfies Record<string, Region>;
  return regions[kind];
}
