import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Picture } from '../../../wasm/api/problem.ts';
import { placeOf } from '../../../wasm/inputs/channels.ts';

function toImageData(values: ArrayLike<number>, picture: Picture): ImageData {
  const image = new ImageData(picture.width, picture.height);
  const [black, white] = picture.range;
  for (let pixel = 0; pixel < picture.width * picture.height; pixel++) {
    for (let colour = 0; colour < 3; colour++) {
      const value = values[placeOf(picture.layout, picture, pixel, picture.channels >= 3 ? colour : 0)] ?? black;
      image.data[4 * pixel + colour] = (255 * (value - black)) / (white - black);
    }
    image.data[4 * pixel + 3] = 255;
  }
  return image;
}

export function pictureCanvas(values: ArrayLike<number>, picture: Picture): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: picture.width, height: picture.height });
  canvas.getContext('2d')?.putImageData(toImageData(values, picture), 0, 0);
  return canvas;
}

/** A flat input as the picture that it is, as wide as its container. */
export function PictureView({
  values,
  picture,
  label,
}: {
  values: ArrayLike<number>;
  picture: Picture;
  label: string;
}) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    canvas.current?.getContext('2d')?.putImageData(toImageData(values, picture), 0, 0);
  }, [values, picture]);
  return (
    <canvas ref={canvas} class="pixels" width={picture.width} height={picture.height} role="img" aria-label={label} />
  );
}
