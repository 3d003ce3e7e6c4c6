import { Eraser } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Picture } from '../../../wasm/api/problem.ts';
import { Button } from '../controls/Button.tsx';
import { PictureView } from '../controls/PictureView.tsx';
import { type Point, Surface } from '../controls/Surface.tsx';
import { centredDrawing, penShare, traceStrokes } from './centre.ts';
import { showExample } from './example.ts';

const padWidth = 448;

interface Props {
  picture: Picture;
  /** The input on screen. */
  values: number[];
  /** Shown beside the pad. */
  children: ComponentChildren;
}

export function DrawingPad({ picture, values, children }: Props) {
  const [isBlank, setBlank] = useState(true);
  const canvas = useRef<HTMLCanvasElement>(null);
  const strokes = useRef<Point[][]>([]);
  const zoom = padWidth / picture.width;
  const pen = penShare * Math.min(picture.width, picture.height);
  const repaint = () => {
    const context = canvas.current?.getContext('2d');
    setBlank(strokes.current.length === 0);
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
    <div class="picture-input">
      <Surface label="Drawing pad" width={picture.width} height={picture.height} pen={pen} begin={begin}>
        <canvas ref={canvas} class="drawing-pad" width={padWidth} height={Math.round(picture.height * zoom)} />
        {isBlank && <span class="surface-prompt">Draw here</span>}
      </Surface>
      <div class="picture-side">
        {children}
        <figure class="network-sees">
          <PictureView values={values} picture={picture} label="What the network sees" />
          <figcaption class="hint">What it sees</figcaption>
        </figure>
        <Button icon={Eraser} label="Clear the drawing" onClick={clear}>
          Clear
        </Button>
      </div>
    </div>
  );
}
