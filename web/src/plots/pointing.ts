import type { ComponentProps } from 'preact';
import { plotPoint } from './PlotFrame.tsx';

interface Pointing {
  count: number;
  /** The highlighted item, from 0. */
  current: number | null;
  /** The item at a point of the plot. It may be out of range. */
  locate(point: DOMPoint): number;
  onPoint(item: number | null): void;
  /** A click, a tap or Enter. */
  onChoose?(item: number): void;
  /** How many items the up and down keys move by. */
  columns?: number;
}

/** Lets a mouse, a finger and the arrow keys point at a plot's items alike. For PlotFrame's `svg`. */
export function pointing({ count, current, locate, onPoint, onChoose, columns = 1 }: Pointing): ComponentProps<'svg'> {
  const itemAt = (event: MouseEvent) => {
    const item = locate(plotPoint(event));
    return item >= 0 && item < count ? item : null;
  };
  return {
    tabindex: 0,
    // A tap that closely follows a swipe makes no click.
    onPointerDown: (event) => onPoint(itemAt(event)),
    onPointerMove: (event) => onPoint(itemAt(event)),
    onPointerLeave: ({ pointerType }) => pointerType === 'mouse' && onPoint(null),
    onClick(event) {
      const item = itemAt(event);
      if (item !== null) onChoose?.(item);
    },
    onKeyDown(event) {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
      if (step !== undefined) onPoint(current === null ? 0 : Math.min(count - 1, Math.max(0, current + step)));
      else if (event.key === 'Escape') onPoint(null);
      else if (event.key === 'Enter' && current !== null) onChoose?.(current);
      else return;
      event.preventDefault();
    },
  };
}
