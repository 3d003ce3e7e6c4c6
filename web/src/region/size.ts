import { nice } from 'd3-array';
import type { LocalProblem, Region } from '../../../wasm/api/problem.ts';
import { galleryEntry } from '../model/gallery.ts';
import { type EpsNoise, pixelSpan } from './kinds.ts';

/** The one number by which a region grows, in the sense of the engine's radius search. */
export interface Size {
  label: string;
  value: number;
  /** The end of a slider or an axis. */
  most: number;
  whole: boolean;
  /** Stays the same while only `value` changes. */
  shape: Region;
}

const roundedUp = (value: number) => nice(0, value, 4)[1];

/** A round end for ε that shows where most networks give way. It doubles until it holds a larger ε. */
export function mostEps({ input }: LocalProblem, noise: EpsNoise): number {
  const { picture } = input;
  const { noise: breaking, geometry } = galleryEntry.value?.breaking ?? {};
  const isColour = (picture?.channels ?? 1) > 1;
  let most = picture ? { linf: isColour ? 0.04 : 0.1, l2: 2, l1: 20 }[noise.kind] * pixelSpan(picture) : 1;
  if ('mask' in noise && noise.mask) most = pixelSpan(picture);
  else if (!geometry && breaking?.kind === noise.kind && 'eps' in breaking) most = roundedUp(1.6 * breaking.eps);
  while (most < noise.eps) most *= 2;
  return most;
}

export function sizeOf(problem: LocalProblem): Size {
  const { region } = problem;
  const { noise = { kind: 'linf', eps: 0 } } = region;
  const factorOn = (what: string) => ({
    label: `Factor on the ${what}`,
    value: 1,
    most: 3,
    whole: false,
    shape: region,
  });
  if (region.lighting || region.geometry) return factorOn('ranges');
  if (noise.kind === 'box') return factorOn('box');
  if (noise.kind === 'l0') {
    const most = Math.max(10, noise.pixels);
    const shape = { noise: { ...noise, pixels: most } };
    return { label: 'Pixels changed', value: noise.pixels, most, whole: true, shape };
  }
  if (noise.kind === 'patch') {
    const value = Math.max(noise.width, noise.height);
    return { label: 'Side of the sticker', value, most: Math.max(8, value), whole: true, shape: region };
  }
  const most = mostEps(problem, noise);
  return { label: 'ε', value: noise.eps, most, whole: false, shape: { noise: { ...noise, eps: most } } };
}

/** Sizes from 0 to `most`, closer together near 0, where loose methods give way. */
export function sizesUpTo({ most, whole }: Pick<Size, 'most' | 'whole'>, count: number): number[] {
  const sizes = Array.from({ length: count + 1 }, (_, step) => most * (step / count) ** 1.5);
  return [...new Set(sizes.map((size) => (whole ? Math.round(size) : Number(size.toPrecision(2)))))];
}
