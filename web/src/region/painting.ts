import { signal } from '@preact/signals';
import type { Picture } from '../../../wasm/api/problem.ts';
import { placeOf } from '../../../wasm/inputs/channels.ts';
import type { Point } from '../controls/Surface.tsx';

export type Tool = 'brush' | 'eraser' | 'rectangle';

export const tool = signal<Tool>('brush');
/** In per cent: of ε for the brush and the rectangle, and of the paint removed for the eraser. */
export const strengths = signal<Record<Tool, number>>({ brush: 100, eraser: 100, rectangle: 100 });
export const penSize = signal(3);

/** One strength per pixel, for a mask that may have one per value. */
export function maskPerPixel(mask: number[], picture: Picture): number[] {
  const { width, height, channels } = picture;
  if (mask.length === width * height) return mask;
  return Array.from({ length: width * height }, (_, pixel) =>
    Math.max(
      ...Array.from({ length: channels }, (_, channel) => mask[placeOf(picture.layout, picture, pixel, channel)] ?? 0),
    ),
  );
}

/** Pens snap to the grid, so that a dab has the same shape wherever it is made. */
function snapped({ x, y }: Point, size: number): Point {
  const snap = (value: number) => (size % 2 === 1 ? Math.floor(value) + 0.5 : Math.round(value));
  return { x: snap(x), y: snap(y) };
}

/** The pixels that a round pen covers on its way between two points. */
export function* pixelsAlong(from: Point, to: Point, size: number, { width, height }: Picture): Generator<number> {
  const steps = Math.max(1, Math.ceil(2 * Math.hypot(to.x - from.x, to.y - from.y)));
  for (let step = 0; step <= steps; step++) {
    const along = step / steps;
    const centre = snapped({ x: from.x + along * (to.x - from.x), y: from.y + along * (to.y - from.y) }, size);
    for (let y = Math.max(0, Math.floor(centre.y - size / 2)); y < Math.min(height, centre.y + size / 2); y++) {
      for (let x = Math.max(0, Math.floor(centre.x - size / 2)); x < Math.min(width, centre.x + size / 2); x++) {
        if (Math.hypot(x + 0.5 - centre.x, y + 0.5 - centre.y) <= size / 2) yield y * width + x;
      }
    }
  }
}

function* pixelsBetween(a: Point, b: Point, { width }: Picture): Generator<number> {
  for (let y = Math.floor(Math.min(a.y, b.y)); y <= Math.max(a.y, b.y); y++) {
    for (let x = Math.floor(Math.min(a.x, b.x)); x <= Math.max(a.x, b.x); x++) yield y * width + x;
  }
}

/** One stroke of the current tool: given each point in turn, it gives the mask so far. */
export function beginStroke(before: number[], start: Point, picture: Picture): (to: Point) => number[] {
  const using = tool.peek();
  const strength = Math.round((255 * strengths.peek()[using]) / 100);
  const trail = new Set<number>();
  let last = start;
  return (to) => {
    if (using === 'rectangle') trail.clear();
    const pixels =
      using === 'rectangle' ? pixelsBetween(start, to, picture) : pixelsAlong(last, to, penSize.peek(), picture);
    for (const pixel of pixels) trail.add(pixel);
    last = to;
    return before.map((old, pixel) =>
      !trail.has(pixel) ? old : using === 'eraser' ? Math.max(0, old - strength) : strength,
    );
  };
}
