import { useLayoutEffect, useRef } from 'preact/hooks';
import type { LocalProblem, Picture } from '../../../wasm/api/problem.ts';
import { PictureView } from '../controls/PictureView.tsx';
import { clamp, type Point, type Stroke, Surface } from '../controls/Surface.tsx';
import { isLocked, isShown } from '../state/restrictions.ts';
import { focusedInput } from '../state/selection.ts';
import { editRegion, requested } from '../state/workbench.ts';
import { beginStroke, maskPerPixel, penSize, tool } from './painting.ts';

const paintColour = [110, 120, 255];

function Paint({ mask, picture }: { mask: number[]; picture: Picture }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = new ImageData(picture.width, picture.height);
    maskPerPixel(mask, picture).forEach((strength, pixel) => {
      if (strength > 0) image.data.set([...paintColour, 50 + strength / 2], 4 * pixel);
    });
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [mask, picture]);
  return <canvas ref={canvas} class="pixels overlay" width={picture.width} height={picture.height} />;
}

function FocusedPixel({ picture: { width, height, channels, layout } }: { picture: Picture }) {
  const index = focusedInput.value;
  if (index === null) return null;
  const pixel = layout === 'channels-first' ? index % (width * height) : Math.floor(index / channels);
  return <rect class="focused-pixel" x={pixel % width} y={Math.floor(pixel / width)} width={1} height={1} />;
}

function paint(start: Point, picture: Picture): Stroke {
  const problem = requested.peek()?.document.problem;
  const noise = problem?.kind === 'local' ? problem.region.noise : undefined;
  if (noise?.kind !== 'linf' || !noise.mask) return { move() {} };
  const extend = beginStroke(maskPerPixel(noise.mask, picture), start, picture);
  let last = noise.mask;
  return {
    move(to) {
      const mask = extend(to);
      if (mask.some((strength, pixel) => strength !== last[pixel])) {
        editRegion((region) => ({ ...region, noise: { ...noise, mask } }), { dragging: true });
      }
      last = mask;
    },
  };
}

function moveSticker(picture: Picture): Stroke {
  const place = (centre: number, side: number, room: number) => clamp(Math.round(centre - side / 2), 0, room - side);
  return {
    move: ({ x, y }) =>
      editRegion(
        (region) => {
          const { noise } = region;
          if (noise?.kind !== 'patch') return region;
          const at = { x: place(x, noise.width, picture.width), y: place(y, noise.height, picture.height) };
          return { ...region, noise: { ...noise, at } };
        },
        { dragging: true },
      ),
  };
}

/** The input, with the region drawn over it. Paint and stickers are edited here. */
export function RegionCanvas({ problem, picture }: { problem: LocalProblem; picture: Picture }) {
  const { noise } = problem.region;
  const { width, height } = picture;
  const mask = noise?.kind === 'linf' ? noise.mask : undefined;
  const sticker =
    noise?.kind === 'patch' && noise.at ? { ...noise.at, width: noise.width, height: noise.height } : undefined;
  const layers = (
    <div class="region-canvas">
      <PictureView values={problem.input.values} picture={picture} label="The input picture" />
      {mask && <Paint mask={mask} picture={picture} />}
      <svg class="overlay" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        {sticker && <rect class="sticker" {...sticker} />}
        <FocusedPixel picture={picture} />
      </svg>
    </div>
  );
  if ((!mask && !sticker) || isLocked('region') || !isShown('region')) return layers;
  return (
    <Surface
      label={mask ? 'Paint the region' : 'Move the sticker'}
      width={width}
      height={height}
      pen={mask && tool.value !== 'rectangle' ? penSize.value : 1}
      begin={(start) => (mask ? paint(start, picture) : moveSticker(picture))}
    >
      {layers}
      {mask?.every((strength) => strength === 0) && <span class="surface-prompt">Paint here</span>}
    </Surface>
  );
}
