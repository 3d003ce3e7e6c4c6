import type { Input, LocalProblem, Noise, Range, Region } from '../../../wasm/api/problem.ts';
import { formatBound, formatCount, shorten } from '../controls/format.ts';
import { inputName } from '../state/names.ts';
import { knobs, rangeOf } from './kinds.ts';

const digits = 6;
const mostRanges = 4;
/** A region in words is never larger than the one that was proved. */
const atMost = (value: number) => formatBound(value, 'lower', digits);
const within = ([from, to]: Range, unit: string) =>
  `${formatBound(from, 'upper', digits)}${unit} to ${atMost(to)}${unit}`;

function describeNoise(noise: Noise, { picture }: Input): string {
  const item = picture ? 'pixel' : 'value';
  switch (noise.kind) {
    case 'linf': {
      if (!noise.mask) return `each ${item} changed by up to ${atMost(noise.eps)}`;
      const painted = noise.mask.filter((strength) => strength > 0);
      const evenly = painted.every((strength) => strength === 255);
      if (painted.length === 0) return `no ${item} painted, and so none changed`;
      return `the ${formatCount(painted.length, `painted ${item}`)} changed by up to ${atMost(noise.eps)}${evenly ? '' : ' times the strength of the paint'}`;
    }
    case 'l2':
      return `changes of Euclidean length up to ${atMost(noise.eps)}`;
    case 'l1':
      return `changes that add up to at most ${atMost(noise.eps)}`;
    case 'l0':
      return `up to ${formatCount(noise.pixels, item)} set to anything`;
    case 'patch':
      return `any ${noise.width}×${noise.height} sticker ${noise.at ? `at column ${noise.at.x}, row ${noise.at.y}` : 'at any place'}`;
    case 'box':
      return `each ${item} anywhere in its range`;
  }
}

/** Follows "this picture with". */
export function describeRegion(region: Region, input: Input): string {
  const ranges = knobs.flatMap((knob) => {
    const range = rangeOf(region, knob);
    return range ? [`${knob.phrase} ${within(range, knob.unit)}`] : [];
  });
  const parts = region.noise ? [describeNoise(region.noise, input), ...ranges] : ranges;
  return parts.length > 0 ? new Intl.ListFormat('en-GB').format(parts) : 'no change';
}

export const isPlainBox = ({ input, region }: LocalProblem) => region.noise?.kind === 'box' && !input.picture;

/** Follows "every input", for a box. A few ranges are spelt out. */
export function describeRanges(problem: LocalProblem): string {
  const { noise } = problem.region;
  if (noise?.kind !== 'box' || noise.lower.length > mostRanges) return 'within the ranges';
  const ranges = noise.lower.map(
    (lower, input) =>
      `${shorten(inputName(problem, input), 20)} from ${within([lower, noise.upper[input] ?? lower], '')}`,
  );
  return `with ${new Intl.ListFormat('en-GB').format(ranges)}`;
}
