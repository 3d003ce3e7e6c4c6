import { hashBytes } from '#platform';

/** SHA-256 in hexadecimal, of bytes or of text as UTF-8. */
export function sha256(data: Uint8Array | string): Promise<string> {
  return hashBytes(typeof data === 'string' ? new TextEncoder().encode(data) : data);
}

/** A model's hash is its file's. With weight files, it is the hash of a list of all of theirs. */
export async function hashModel(onnx: Uint8Array, weights: Uint8Array[]): Promise<string> {
  const hashes = (await Promise.all([onnx, ...weights].map(sha256))).join('\n');
  return weights.length === 0 ? hashes : sha256(hashes);
}

/**
 * Hashes plain data whose keys are in a fixed order. Arrays of numbers go in as bits, which is quicker than
 * printing them. As in JSON, which links and reports pass through, -0 is 0.
 */
export function hashData(data: unknown): Promise<string> {
  const arrays: number[][] = [];
  const outline = JSON.stringify(data, (_, value) => {
    if (!Array.isArray(value) || !value.every((item) => typeof item === 'number')) return value;
    arrays.push(value);
    return { numbers: value.length };
  });
  const text = new TextEncoder().encode(outline);
  const bytes = new Uint8Array(text.length + 8 * arrays.reduce((sum, array) => sum + array.length, 0));
  bytes.set(text);
  const view = new DataView(bytes.buffer);
  let offset = text.length;
  for (const array of arrays) {
    for (const value of array) {
      // Processors differ in the bits of a NaN that they make.
      if (Number.isNaN(value)) view.setInt32(offset + 4, -1);
      else view.setFloat64(offset, value + 0, true);
      offset += 8;
    }
  }
  return hashBytes(bytes);
}
