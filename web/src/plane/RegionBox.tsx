import { useRef } from 'preact/hooks';
import type { LocalProblem, Range } from '../../../wasm/api/problem.ts';
import { isLocked } from '../state/restrictions.ts';
import { editLocal, requested } from '../state/workbench.ts';
import { type Frame, rectangle } from './frame.tsx';
import { both, type Grip, middle, moved, type Pair, resized, snap, stepFor } from './slice.ts';

interface Props {
  frame: Frame;
  view: Pair<Range>;
  box: Pair<Range>;
  features: Pair;
  problem: LocalProblem;
  /** The box in words. */
  description: string;
}

const grips: [Grip, cursor: string][] = [
  [[-1, 0], 'ew'],
  [[1, 0], 'ew'],
  [[0, -1], 'ns'],
  [[0, 1], 'ns'],
  [[-1, -1], 'nesw'],
  [[1, 1], 'nesw'],
  [[-1, 1], 'nwse'],
  [[1, -1], 'nwse'],
];

const arrows: Record<string, Pair> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const stepsPerKey = 5;
/** How far outside the box a handle can be caught. Inside, it takes at most a quarter, to leave room for moving. */
const handleReach = 16;

export function abilities({ region: { noise } }: LocalProblem) {
  const isBox = noise?.kind === 'box';
  return {
    move: !isLocked('input') && !(isBox && isLocked('region')),
    resize: !isLocked('region') && noise !== undefined && (isBox || 'eps' in noise),
  };
}

/** Moves and resizes the region by pointer or keys. A press on the map outside the box brings the box there. */
export function RegionBox({ frame, view, box, features, problem, description }: Props) {
  const drag = useRef<{ start: LocalProblem; from: Pair; grip: Grip | null; toPlot?: DOMMatrix } | null>(null);
  const focusable = useRef<SVGRectElement>(null);
  const can = abilities(problem);
  const place = rectangle(frame, box);

  function change(start: LocalProblem, grip: Grip | null, by: Pair) {
    const changes = grip ? resized(start, features, grip, by, isLocked('input')) : moved(start, features, by);
    const now = requested.peek()?.document.problem;
    const same = JSON.stringify({ ...now, ...changes }) === JSON.stringify(now);
    if (!same) editLocal(() => changes, { dragging: true });
  }

  function pointed(event: PointerEvent, toPlot?: DOMMatrix): Pair {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlot);
    return [frame.x.copy().clamp(true).invert(x), frame.y.copy().clamp(true).invert(y)];
  }

  function follow(event: PointerEvent) {
    if (!drag.current) return;
    const { start, from, grip, toPlot } = drag.current;
    const to = pointed(event, toPlot);
    change(
      start,
      grip,
      both((axis) => snap(to[axis] - from[axis], stepFor(view[axis]))),
    );
  }

  const press = (grip: Grip | null, from?: Pair) => (event: PointerEvent) => {
    if (event.button !== 0 || !event.isPrimary) return;
    event.preventDefault();
    focusable.current?.focus({ preventScroll: true });
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    // Kept for the whole drag: the verdict above may grow, which must not count as the pointer moving.
    const toPlot = focusable.current?.getScreenCTM()?.inverse();
    drag.current = { start: problem, from: from ?? pointed(event, toPlot), grip, toPlot };
    follow(event);
  };

  function onKeyDown(event: KeyboardEvent) {
    const arrow = arrows[event.key];
    const latest = requested.peek()?.document.problem;
    if (!arrow || latest?.kind !== 'local' || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const by = both((axis) => arrow[axis] * stepsPerKey * stepFor(view[axis]));
    if (event.shiftKey ? can.resize : can.move) change(latest, event.shiftKey ? [1, 1] : null, by);
  }

  /** Where a handle is drawn along one axis, and the stretch that catches it. */
  function along(side: number, start: number, length: number) {
    const inner = Math.min(handleReach, length / 4);
    if (side === 0) return { at: start + length / 2, from: start + inner, size: length - 2 * inner };
    const at = side < 0 ? start : start + length;
    return { at, from: at - (side < 0 ? handleReach : inner), size: handleReach + inner };
  }

  return (
    <g class="region-box" onPointerMove={follow} onLostPointerCapture={() => (drag.current = null)}>
      {can.move && (
        <rect
          class="catcher"
          {...rectangle(frame, view)}
          onPointerDown={press(
            null,
            both((axis) => middle(box[axis])),
          )}
        />
      )}
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: the role that hands it the arrow keys */}
      <rect
        ref={focusable}
        class={can.move ? 'catcher movable' : 'catcher'}
        x={place.x - 3}
        y={place.y - 3}
        width={place.width + 6}
        height={place.height + 6}
        tabindex={0}
        role="application"
        aria-label={`Region: ${description}. Arrow keys move it; with Shift they resize it.`}
        onKeyDown={onKeyDown}
        onPointerDown={can.move ? press(null) : undefined}
      />
      {can.resize &&
        grips.map(([grip, cursor]) => {
          const [x, y] = [along(grip[0], place.x, place.width), along(-grip[1], place.y, place.height)];
          return (
            <g key={grip.join()} class={`grip ${cursor}`} data-grip={grip.join()} onPointerDown={press(grip)}>
              <rect class="catcher" x={x.from} y={y.from} width={x.size} height={y.size} />
              {!grip.includes(0) && <rect class="handle" x={x.at - 4} y={y.at - 4} width={8} height={8} rx={2} />}
            </g>
          );
        })}
    </g>
  );
}
