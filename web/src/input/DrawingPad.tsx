import { Eraser } from 'lucide-preact';
import { useRef } from 'preact/hooks';
import type { Picture } from '../../../wasm/api/problem.ts';
import { Button } from '../controls/Button.tsx';
import { type Point, Surface } from '../controls/Surface.tsx';
import { centredDrawing, penShare, traceStrokes } from './centre.ts';
import { showExample } from './example.ts';

const padWidth = 448;

export function DrawingPad({ picture }: { picture: Picture }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const strokes = useRef<Point[][]>([]);
  const zoom = padWidth / picture.width;
  const pen = penShare * Math.min(picture.width, picture.height);
  const repaint = () => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    context.reset();
    context.scale(zoom, zoom);
    traceStrokes(context, strokes.current, pen);
  };
  const begin = () => {
    const stroke: Point[] = [];
    strokes.current.push(stroke);
    return {
      move(point: Point) {
        stroke.push(point);
        repaint();
        showExample({ input: { values: centredDrawing(strokes.current, picture), picture } }, { dragging: true });
      },
    };
  };
  const clear = () => {
    strokes.current = [];
    repaint();
  };
  return (
    <div class="drawing-pad">
      <Surface label="Drawing pad" width={picture.width} height={picture.height} pen={pen} begin={begin}>
        <canvas ref={canvas} width={padWidth} height={Math.round(picture.height * zoom)} />
      </Surface>
      <Button icon={Eraser} label="Clear the drawing" onClick={clear} />
    </div>
  );
}
