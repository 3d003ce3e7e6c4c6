/** Arrays with a shape, from whichever format, as rows for the network. */

import { InputError } from '../api/errors.ts';
import { pickColumns } from './columns.ts';
import {
  type Layout,
  type PictureSize,
  pictureSizeOf,
  type ReadOptions,
  type Samples,
  type Target,
} from './dataset.ts';

export interface Tensor {
  shape: number[];
  /** Row-major. */
  data: Float64Array | Float32Array | Uint8Array;
}

export const product = (shape: number[]) => shape.reduce((size, length) => size * length, 1);
const spell = (shape: number[]) => shape.filter((length) => length !== 1).join('×');

/** The order of channels that one input's shape implies. Throws if it is another picture's shape. */
function layoutOf(shape: number[], { width, height, channels }: PictureSize): Layout | undefined {
  const is = (...candidates: number[][]) => candidates.some((candidate) => spell(candidate) === spell(shape));
  const first = is([channels, height, width], [channels, height * width]);
  const last = is([height, width, channels], [height * width, channels]);
  if (first !== last) return first ? 'channels-first' : 'channels-last';
  if (first || is([product(shape)])) return undefined;
  throw new InputError(
    `holds arrays of ${spell(shape)}, but the network takes a picture ${width} wide and ${height} high`,
  );
}

export function splitTensor({ shape, data }: Tensor, target: Target, options: ReadOptions): Samples {
  if (data.length === 0) throw new InputError('the array is empty');
  const stray = data instanceof Uint8Array ? -1 : data.findIndex((value) => !Number.isFinite(value));
  if (stray >= 0) throw new InputError(`value ${stray} is ${data[stray]}, not a finite number`);
  const size = target.inputSize;
  const firstAxis = [...shape, 1].findIndex((_, axis) => product(shape.slice(axis)) === size);
  const [height = 0, width = 0] = shape;
  if (firstAxis < 0 && shape.length === 2 && width > size) {
    const rows = Array.from({ length: height }, (_, number) => {
      const values = data.subarray(number * width, (number + 1) * width);
      return { number, values: values instanceof Float32Array ? Float64Array.from(values) : values, words: new Map() };
    });
    return pickColumns({ rows, unit: 'row' }, target, options);
  }
  if (firstAxis < 0) throw new InputError(`holds ${spell(shape) || 1} values, but the network takes ${size}`);
  const picture = pictureSizeOf(target, options);
  return {
    count: data.length / size,
    row: (index) => data.subarray(index * size, (index + 1) * size),
    layout: picture ? layoutOf(shape.slice(firstAxis), picture) : undefined,
  };
}
