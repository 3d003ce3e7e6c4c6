/** The binary format in which MNIST is published. */

import { InputError } from '../api/errors.ts';
import { product, type Tensor } from './tensor.ts';

const UNSIGNED_BYTE = 0x08;
const TYPES = new Map([
  [UNSIGNED_BYTE, { size: 1, getter: 'getUint8' }],
  [0x09, { size: 1, getter: 'getInt8' }],
  [0x0b, { size: 2, getter: 'getInt16' }],
  [0x0c, { size: 4, getter: 'getInt32' }],
  [0x0d, { size: 4, getter: 'getFloat32' }],
  [0x0e, { size: 8, getter: 'getFloat64' }],
] as const);

const typeOf = (bytes: Uint8Array) => TYPES.get(bytes[2] as typeof UNSIGNED_BYTE);

export const isIdx = (bytes: Uint8Array) => bytes[0] === 0 && bytes[1] === 0 && typeOf(bytes) !== undefined;

export function readIdx(bytes: Uint8Array): Tensor {
  const type = typeOf(bytes);
  const axes = bytes[3] ?? 0;
  const start = 4 + 4 * axes;
  if (!type || bytes.length < start) throw new InputError('the IDX header is cut short');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const shape = Array.from({ length: axes }, (_, axis) => view.getUint32(4 + 4 * axis));
  const length = Math.floor((bytes.length - start) / type.size);
  if (length !== product(shape)) {
    throw new InputError(`declares ${shape.join('×')} values but holds ${length}; it may be cut short`);
  }
  if (bytes[2] === UNSIGNED_BYTE) return { shape, data: bytes.subarray(start) };
  return { shape, data: Float64Array.from({ length }, (_, index) => view[type.getter](start + index * type.size)) };
}
