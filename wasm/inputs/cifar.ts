/** The binary format in which CIFAR-10 is published. */

import { InputError } from '../api/errors.ts';
import type { Samples, Target } from './dataset.ts';
import { checkLabel } from './labels.ts';

const CIFAR_RECORD = 1 + 3 * 32 * 32;

/** It has no signature: records of a label byte, which no text begins with, and 3072 pixel bytes. */
export const isCifar = (bytes: Uint8Array) =>
  bytes.length > 0 &&
  bytes.length % CIFAR_RECORD === 0 &&
  bytes.every((byte, index) => index % CIFAR_RECORD !== 0 || byte < 10);

export function readCifar(bytes: Uint8Array, target: Target): Samples {
  if (target.inputSize !== CIFAR_RECORD - 1) {
    throw new InputError(`holds CIFAR-10 pictures of 3072 values, but the network takes ${target.inputSize}`);
  }
  const count = bytes.length / CIFAR_RECORD;
  return {
    count,
    row: (index) => bytes.subarray(index * CIFAR_RECORD + 1, (index + 1) * CIFAR_RECORD),
    labels: Array.from({ length: count }, (_, row) =>
      checkLabel(bytes[row * CIFAR_RECORD] as number, target, `row ${row}`),
    ),
    layout: 'channels-first',
    white: 255,
  };
}
