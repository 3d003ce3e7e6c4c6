import type { Picture } from '../../../wasm/api/problem.ts';
import type { Point } from '../controls/Surface.tsx';

/** MNIST's digits fill 20 of their 28 pixels, with strokes about this share of the frame wide. */
const fill = 20 / 28;
export const penShare = 2.4 / 28;
/** A dot or a first short line is not blown up to fill the frame. */
const largestZoom = 2;

export function traceStrokes(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  strokes: Point[][],
  width: number,
) {
  Object.assign(context, { lineWidth: width, lineCap: 'round', lineJoin: 'round', strokeStyle: '#fff' });
  context.beginPath();
  for (const stroke of strokes) {
    // The small step gives a single tap a length, and so a dot.
    stroke.forEach(({ x, y }, index) => {
      if (index === 0) context.moveTo(x - 0.001, y);
      context.lineTo(x, y);
    });
  }
  context.stroke();
}

/** Ink per pixel, from 0 to 255. */
function rasterise(strokes: Point[][], { width, height }: Picture, place: (point: Point) => Point): number[] {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser cannot draw on a canvas.');
  traceStrokes(
    context,
    strokes.map((stroke) => stroke.map(place)),
    penShare * Math.min(width, height),
  );
  const { data } = context.getImageData(0, 0, width, height);
  return Array.from({ length: width * height }, (_, pixel) => data[4 * pixel + 3] ?? 0);
}

/** Strokes, in the picture's pixels, as MNIST prepares a digit: fitted to a box, its centre of mass in the middle. */
export function centredDrawing(strokes: Point[][], picture: Picture): number[] {
  const { width, height, range } = picture;
  const [xs, ys] = [strokes.flat().map(({ x }) => x), strokes.flat().map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const zoom = Math.min(
    largestZoom,
    ((fill - penShare) * width) / (right - left),
    ((fill - penShare) * height) / (bottom - top),
  );
  const around = (centre: Point) => (point: Point) => ({
    x: centre.x + zoom * (point.x - (left + right) / 2),
    y: centre.y + zoom * (point.y - (top + bottom) / 2),
  });
  const boxed = rasterise(strokes, picture, around({ x: width / 2, y: height / 2 }));
  const total = (weight: (pixel: number) => number) => boxed.reduce((sum, ink, pixel) => sum + ink * weight(pixel), 0);
  const mass = {
    x: total((pixel) => pixel % width) / total(() => 1),
    y: total((pixel) => Math.floor(pixel / width)) / total(() => 1),
  };
  // MNIST puts the centre of mass on pixel (14, 14), not between the middle four.
  const centred = rasterise(strokes, picture, around({ x: width - mass.x, y: height - mass.y }));
  return centred.map((ink) => range[0] + (ink * (range[1] - range[0])) / 255);
}
