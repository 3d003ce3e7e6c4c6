import { parse } from 'npyjs';
import { InputError } from '../api/errors.ts';
import { decoding } from './file.ts';
import { product, type Tensor } from './tensor.ts';

/** Fortran order runs fastest along the first axis, as in the transposed arrays that pandas gives. */
function toRowMajor(data: Tensor['data'], shape: number[]): Float64Array {
  const strides = shape.map((_, axis) => product(shape.slice(axis + 1)));
  const result = new Float64Array(data.length);
  data.forEach((value, index) => {
    let rest = index;
    let place = 0;
    shape.forEach((length, axis) => {
      place += (rest % length) * (strides[axis] as number);
      rest = Math.floor(rest / length);
    });
    result[place] = value;
  });
  return result;
}

export function readNpy(bytes: Uint8Array): Tensor {
  const array = decoding('a little-endian .npy array of numbers', () => parse(new Uint8Array(bytes).buffer));
  const { shape, dtype } = array;
  if (!/^[biuf]/.test(dtype)) throw new InputError(`holds values of type ${dtype}; save it as float32 or uint8`);
  const stored = array.data as unknown as ArrayLike<number | bigint | boolean>;
  if (stored.length !== product(shape)) {
    throw new InputError(`declares ${shape.join('×')} values but holds ${stored.length}; it may be cut short`);
  }
  const usable = stored instanceof Uint8Array || stored instanceof Float32Array || stored instanceof Float64Array;
  const data = usable ? stored : Float64Array.from(stored, Number);
  return { shape, data: array.fortranOrder ? toRowMajor(data, shape) : data };
}
