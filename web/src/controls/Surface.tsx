import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';

export interface Point {
  x: number;
  y: number;
}

export interface Stroke {
  move(to: Point): void;
  end?(): void;
}

interface Props {
  label: string;
  /** The units of the points that strokes get. An arrow key moves by one. */
  width: number;
  height: number;
  /** The pen's diameter, in those units. */
  pen?: number;
  begin(at: Point): Stroke;
  children: ComponentChildren;
}

const arrows: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const longStep = 5;

export const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

/** Something to draw on, with a mouse, a finger, or the arrow keys and Space. */
export function Surface({ label, width, height, pen = 1, begin, children }: Props) {
  const stroke = useRef<Stroke | null>(null);
  const [cursor, setCursor] = useState({ x: (width >> 1) + 0.5, y: (height >> 1) + 0.5 });
  const [down, setDown] = useState(false);
  const moveTo = (point: Point) => {
    setCursor(point);
    stroke.current?.move(point);
  };
  const lift = () => {
    stroke.current?.end?.();
    stroke.current = null;
    setDown(false);
  };
  const press = (point: Point) => {
    lift();
    stroke.current = begin(point);
    setDown(true);
    moveTo(point);
  };
  const locate = (event: PointerEvent): Point => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    return {
      x: clamp((event.clientX - box.left) / box.width, 0, 0.9999) * width,
      y: clamp((event.clientY - box.top) / box.height, 0, 0.9999) * height,
    };
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const arrow = arrows[event.key];
    const step = event.shiftKey ? longStep : 1;
    if (arrow) {
      moveTo({
        x: clamp(Math.floor(cursor.x) + step * arrow.x, 0, width - 1) + 0.5,
        y: clamp(Math.floor(cursor.y) + step * arrow.y, 0, height - 1) + 0.5,
      });
    } else if (event.key !== ' ' && event.key !== 'Enter') return;
    else if (stroke.current) lift();
    else press(cursor);
    event.preventDefault();
  };
  return (
    <div
      class="surface"
      role="application"
      aria-label={`${label}. Arrow keys move; Space puts the pen down or lifts it.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is operated with the arrow keys.
      tabIndex={0}
      onPointerDown={(event) => {
        if (!event.isPrimary || event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        press(locate(event));
      }}
      onPointerMove={(event) => event.isPrimary && moveTo(locate(event))}
      onPointerUp={lift}
      onPointerCancel={lift}
      onBlur={lift}
      onKeyDown={onKeyDown}
    >
      {children}
      <span
        class={down ? 'surface-pen down' : 'surface-pen'}
        style={{
          left: `${(100 * cursor.x) / width}%`,
          top: `${(100 * cursor.y) / height}%`,
          width: `${(100 * pen) / width}%`,
        }}
      />
    </div>
  );
}
