/** The region as seen in the plane of two inputs, and the edits that the box makes to it. */
import type { LocalProblem, Range } from '../../../wasm/api/problem.ts';
import type { Cell } from '../../../wasm/api/report.ts';

/** Across, then up. */
export type Pair<T = number> = [T, T];

/** Per axis: the lower edge (-1), the upper edge (1), or neither. */
export type Grip = Pair<-1 | 0 | 1>;

export const both = <T>(make: (axis: 0 | 1) => T): Pair<T> => [make(0), make(1)];
export const middle = ([lower, upper]: Range) => (lower + upper) / 2;
export const extent = ([lower, upper]: Range) => upper - lower;

/** Sums of decimals, without the digits that binary adds. */
const tidy = (value: number) => Number(value.toPrecision(12));

/** The step that dragging moves in: a power of ten that divides the view into some hundreds. */
export const stepFor = (view: Range) => 10 ** Math.floor(Math.log10(extent(view) / 100));
export const snap = (value: number, step: number) => tidy(Math.round(value / step) * step);

export function scaled(range: Range, factor: number, centre = middle(range)): Range {
  return [centre - (factor * extent(range)) / 2, centre + (factor * extent(range)) / 2];
}

/** All of the data, if its range is known, and the box with room around it. */
export function viewAround(box: Range, data?: Range): Range {
  if (data && data[0] < box[0] && box[1] < data[1]) return data;
  if (data) return scaled([Math.min(box[0], data[0]), Math.max(box[1], data[1])], 2);
  if (extent(box) > 0) return scaled(box, 3);
  const reach = Math.max(1, Math.abs(box[0]));
  return [box[0] - reach, box[0] + reach];
}

export function rangeOf({ input, region: { noise } }: LocalProblem, feature: number): Range {
  const value = input.values[feature] ?? 0;
  if (noise?.kind === 'box') return [noise.lower[feature] ?? value, noise.upper[feature] ?? value];
  const share = noise?.kind === 'linf' ? (noise.mask?.[feature] ?? 255) / 255 : 1;
  const reach = noise && 'eps' in noise ? noise.eps * share : 0;
  return [tidy(value - reach), tidy(value + reach)];
}

function replaced(values: number[], features: Pair, value: (old: number, axis: 0 | 1) => number): number[] {
  return values.map((old, index) => (features.includes(index) ? tidy(value(old, index === features[0] ? 0 : 1)) : old));
}

export function moved({ input, region }: LocalProblem, features: Pair, by: Pair): Partial<LocalProblem> {
  const shift = (values: number[]) => replaced(values, features, (old, axis) => old + by[axis]);
  const { noise } = region;
  return {
    input: { ...input, values: shift(input.values) },
    region:
      noise?.kind === 'box'
        ? { ...region, noise: { ...noise, lower: shift(noise.lower), upper: shift(noise.upper) } }
        : region,
  };
}

/**
 * Pulls the gripped edges by `by`. A ball keeps its kind and changes its radius. A box takes the input along
 * if an edge meets it, unless the input is `pinned`, when the edge stops there.
 */
export function resized(problem: LocalProblem, features: Pair, grip: Grip, by: Pair, pinned: boolean) {
  const { input, region } = problem;
  const { noise } = region;
  if (noise && 'eps' in noise) {
    const [across, up] = both((axis) => grip[axis] * by[axis]);
    const eps = tidy(Math.max(0, noise.eps + (Math.abs(across) > Math.abs(up) ? across : up)));
    return { region: { ...region, noise: { ...noise, eps } } };
  }
  if (noise?.kind !== 'box') return {};
  const box = both((axis): Range => {
    const [lower, upper] = rangeOf(problem, features[axis]);
    const pin = pinned ? input.values[features[axis]] : undefined;
    if (grip[axis] < 0) return [Math.min(lower + by[axis], pin ?? upper), upper];
    return grip[axis] > 0 ? [lower, Math.max(upper + by[axis], pin ?? lower)] : [lower, upper];
  });
  const edge = (values: number[], side: 0 | 1) => replaced(values, features, (_, axis) => box[axis][side]);
  const inside = (old: number, axis: 0 | 1) => Math.min(Math.max(old, box[axis][0]), box[axis][1]);
  return {
    input: pinned ? input : { ...input, values: replaced(input.values, features, inside) },
    region: { ...region, noise: { ...noise, lower: edge(noise.lower, 0), upper: edge(noise.upper, 1) } },
  };
}

export interface Tile {
  box: Pair<Range>;
  verdict: Cell['verdict'];
}

/** The parts of the search's partition that the plane through `point` cuts. */
export function tilesThrough(partition: Cell[], point: number[], features: Pair): Tile[] {
  return partition.flatMap(({ ranges, verdict }) => {
    const [across, up] = both((axis) => ranges[features[axis]]);
    const cut = ranges.every(([lower, upper], index) => {
      const value = point[index] ?? Number.NaN;
      return features.includes(index) || (lower <= value && value <= upper);
    });
    return across && up && cut ? [{ box: [across, up], verdict }] : [];
  });
}
