import { nice } from 'd3-array';
import type { LocalProblem, Range, Region } from '../../../wasm/api/problem.ts';
import { galleryEntry } from '../model/gallery.ts';
import { type EpsNoise, knobs, pixelSpan, rangeOf, withRange } from './kinds.ts';

/** The one number by which a region grows, in the sense of the engine's radius search. */
export interface Size {
  label: string;
  value: number;
  /** The end of a slider or an axis. */
  most: number;
  whole: boolean;
  resized(size: number): Region;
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

/** A range grows about its point nearest to `anchor`. */
function grown([lower, upper]: Range, anchor: number, factor: number): Range {
  const fixed = Math.min(upper, Math.max(lower, anchor));
  return factor === 1 ? [lower, upper] : [fixed + factor * (lower - fixed), fixed + factor * (upper - fixed)];
}

function factorOn(label: string, resized: Size['resized']): Size {
  return { label: `Factor on the ${label}`, value: 1, most: 3, whole: false, resized };
}

export function sizeOf(problem: LocalProblem): Size {
  const { region, input } = problem;
  const { noise = { kind: 'linf', eps: 0 } } = region;
  if (region.lighting || region.geometry) {
    return factorOn('ranges', (factor) =>
      knobs.reduce((result, knob) => {
        const range = rangeOf(region, knob);
        return range ? withRange(result, knob, grown(range, knob.neutral, factor)) : result;
      }, region),
    );
  }
  if (noise.kind === 'box') {
    return factorOn('box', (factor) => {
      const ranges = input.values.map((value, at) =>
        grown([noise.lower[at] ?? value, noise.upper[at] ?? value], value, factor),
      );
      return { noise: { ...noise, lower: ranges.map(([lower]) => lower), upper: ranges.map(([, upper]) => upper) } };
    });
  }
  if (noise.kind === 'l0') {
    const resized = (pixels: number) => ({ noise: { ...noise, pixels } });
    return { label: 'Pixels changed', value: noise.pixels, most: Math.max(10, noise.pixels), whole: true, resized };
  }
  if (noise.kind === 'patch') {
    const value = Math.max(noise.width, noise.height);
    const { width: across = value, height: down = value } = input.picture ?? {};
    const resized = (size: number) => {
      const side = (length: number, room: number) => Math.min(room, Math.ceil((length * size) / value));
      const [width, height] = [side(noise.width, across), side(noise.height, down)];
      const at = noise.at && { x: Math.min(noise.at.x, across - width), y: Math.min(noise.at.y, down - height) };
      return size < 1 ? {} : { noise: { ...noise, width, height, at } };
    };
    return { label: 'Side of the sticker', value, most: Math.max(8, value), whole: true, resized };
  }
  const resized = (eps: number) => ({ noise: { ...noise, eps } });
  return { label: 'ε', value: noise.eps, most: mostEps(problem, noise), whole: false, resized };
}

/** Sizes from 0 to `most`, closer together near 0, where loose methods give way. */
export function sizesUpTo({ most, whole }: Pick<Size, 'most' | 'whole'>, count: number): number[] {
  const sizes = Array.from({ length: count + 1 }, (_, step) => most * (step / count) ** 1.5);
  return [...new Set(sizes.map((size) => (whole ? Math.round(size) : Number(size.toPrecision(2)))))];
}
