/** What the decision map draws: the answers' zones and names, and the box's tiles. */
import { useMemo } from 'preact/hooks';
import type { Range } from '../../../wasm/api/problem.ts';
import { shorten } from '../controls/format.ts';
import { verdicts } from '../plots/verdicts.tsx';
import { type Frame, outline, rectangle } from './frame.tsx';
import { corners } from './polygon.ts';
import type { Pair, Tile } from './slice.ts';
import type { Zone } from './zones.ts';

const tints = 6;

export function Zones({ frame, zones }: { frame: Frame; zones: Zone[] }) {
  const paths = useMemo(
    () => zones.map(({ rings }) => rings.map((ring) => outline(frame, ring)).join('')),
    [zones, ...frame.x.domain(), ...frame.y.domain(), ...frame.x.range()],
  );
  return zones.map(({ tint }, index) => (
    <path key={tint} class={`zone tint-${tint % tints}`} fill-rule="evenodd" d={paths[index]} />
  ));
}

/** Each name takes the roomiest place in its zone that is clear of the box. */
export function ZoneNames({ frame, zones, box }: { frame: Frame; zones: Zone[]; box: Pair<Range> }) {
  const { x, y, width, height } = rectangle(frame, box);
  return zones.map(({ name, tint, spots }) => {
    const text = shorten(name, 16);
    const isClear = ([across, up]: Pair) =>
      Math.abs(frame.x(across) - x - width / 2) > width / 2 + 4 * text.length + 8 ||
      Math.abs(frame.y(up) - y - height / 2) > height / 2 + 16;
    const [across = 0, up = 0] = spots.find(isClear) ?? spots[0] ?? [];
    const [left = 0, right = 0] = frame.x.range();
    const within = Math.min(Math.max(frame.x(across), left + 4 * text.length), right - 4 * text.length);
    return (
      <text key={tint} class="zone-name" x={within} y={frame.y(up)} dy="0.33em">
        {text}
      </text>
    );
  });
}

/** Plain, hatched and dotted, so that verdicts differ by more than colour. */
export function Textures({ id }: { id: string }) {
  return verdicts.map((verdict) => (
    <pattern
      key={verdict}
      id={`${id}-${verdict}`}
      class={`texture ${verdict}`}
      width={6}
      height={6}
      patternUnits="userSpaceOnUse"
    >
      <rect width={6} height={6} />
      {verdict === 'falsified' && <path d="M-1 7L7 -1M-1 1L1 -1M5 7L7 5" />}
      {verdict === 'unknown' && <circle cx={3} cy={3} r={0.9} />}
    </pattern>
  ));
}

export function Textured({ id, verdict, d }: { id: string; verdict: Tile['verdict']; d: string }) {
  return <path class={`tile ${verdict}`} fill={`url(#${id}-${verdict})`} d={d} />;
}

export function Tiles({ id, frame, tiles }: { id: string; frame: Frame; tiles: Tile[] }) {
  return verdicts.map((verdict) => {
    const d = tiles.map((tile) => (tile.verdict === verdict ? outline(frame, corners(tile.box)) : '')).join('');
    return d && <Textured key={verdict} id={id} verdict={verdict} d={d} />;
  });
}
