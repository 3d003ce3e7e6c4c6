/** How a flat input maps to a picture's pixels and channels. */
import { InputError } from './errors.ts';
import type { Normalisation, Picture } from './problem.ts';

/** Dense networks take MNIST's and CIFAR's pictures flat. */
const FLAT_PICTURES: Record<number, number[]> = { 784: [28, 28], 3072: [3, 32, 32] };
const MOST_CHANNELS = 4;
const LEAST_SIDE = 4;

/** What an input's shape suggests. Axes of length 1, such as the batch, say nothing. */
export function guessPicture(shape: number[]): Picture | null {
  let axes = shape.filter((length) => length > 1);
  if (axes.length === 1) axes = FLAT_PICTURES[axes[0] as number] ?? [];
  if (axes.length === 2) axes = [1, ...axes];
  if (axes.length !== 3) return null;
  const [first, middle, last] = axes as [number, number, number];
  const picture: Picture =
    last < first
      ? { height: first, width: middle, channels: last, layout: 'channels-last', range: [0, 1] }
      : { height: middle, width: last, channels: first, layout: 'channels-first', range: [0, 1] };
  return picture.channels <= MOST_CHANNELS && Math.min(picture.width, picture.height) >= LEAST_SIDE ? picture : null;
}

function perValue(name: string, values: number[], size: number, picture: Picture | null): Float64Array {
  if (values.length === size) return Float64Array.from(values);
  if (values.length === 1) return new Float64Array(size).fill(values[0] as number);
  if (values.length !== picture?.channels) {
    const channels = picture && picture.channels > 1 ? `, ${picture.channels} (one per channel)` : '';
    throw new InputError(`${name} has ${values.length} numbers; give 1${channels} or ${size} (one per input)`);
  }
  const stride = picture.layout === 'channels-last' ? 1 : size / picture.channels;
  return new Float64Array(size).map((_, at) => values[Math.floor(at / stride) % picture.channels] as number);
}

/** A mean and a deviation for each of `size` inputs. */
export function spread({ mean, std }: Normalisation, size: number, picture: Picture | null) {
  return { mean: perValue('mean', mean, size, picture), std: perValue('std', std, size, picture) };
}
