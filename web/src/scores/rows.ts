import { shorten } from '../controls/format.ts';

/** Beyond this many, a plot shows those that matter most; its CSV has them all. */
export const mostRows = 16;
const longestLabel = 16;

/** The items with the highest `importance`, in their own order. */
export function mostImportant(count: number, importance: (item: number) => number): number[] {
  const items = Array.from({ length: count }, (_, item) => item);
  if (count <= mostRows) return items;
  const ranked = items.sort((a, b) => importance(b) - importance(a));
  return ranked.slice(0, mostRows).sort((a, b) => a - b);
}

/** The geometry of a plot with a labelled row for each item and an axis underneath. */
export function rowLayout(names: string[]) {
  const labels = names.map((name) => shorten(name, longestLabel));
  const pitch = names.length <= 5 ? 34 : 23;
  const bottom = pitch * names.length;
  return {
    labels,
    pitch,
    bottom,
    height: bottom + 20,
    left: 16 + 6.8 * Math.max(...labels.map((label) => label.length)),
    middle: (row: number) => pitch * (row + 0.5),
    locate: (point: DOMPoint) => Math.floor(point.y / pitch),
  };
}
