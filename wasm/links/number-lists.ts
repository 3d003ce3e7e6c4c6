/** Lossless codings of long lists of numbers, in which a picture costs a byte a value before compression. */

export interface NumberCoding {
  /** Bytes per number. */
  width: number;
  /** Null unless every number comes back bit for bit. */
  write(numbers: number[]): Uint8Array | null;
  read(bytes: Uint8Array): number[];
}

/** Each number is one of at most 256 `levels`, and is written as its place among them. */
export function levelCoding(levels: number[]): NumberCoding {
  const places = new Map(levels.map((level, place) => [level, place]));
  return {
    width: 1,
    write(numbers) {
      const bytes = new Uint8Array(numbers.length);
      for (const [index, number] of numbers.entries()) {
        const place = places.get(number);
        // A Map does not tell -0 from 0.
        if (place === undefined || !Object.is(levels[place], number)) return null;
        bytes[index] = place;
      }
      return bytes;
    },
    read: (bytes) => Array.from(bytes, (place) => levels[place] ?? Number.NaN),
  };
}

/** All the first bytes, then all the second: signs and exponents compress well once they stand together. */
function floatCoding(Floats: Float32ArrayConstructor | Float64ArrayConstructor): NumberCoding {
  const width = Floats.BYTES_PER_ELEMENT;
  return {
    width,
    write(numbers) {
      const floats = new Floats(numbers);
      if (!numbers.every((number, index) => Object.is(number, floats[index]))) return null;
      return transposed(new Uint8Array(floats.buffer), numbers.length, width);
    },
    read: (bytes) => Array.from(new Floats(transposed(bytes, width, bytes.length / width).buffer)),
  };
}

function transposed(bytes: Uint8Array, rows: number, columns: number): Uint8Array<ArrayBuffer> {
  const result = new Uint8Array(bytes.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) result[column * rows + row] = bytes[row * columns + column] ?? 0;
  }
  return result;
}

const levelsOf = (level: (k: number) => number) => levelCoding(Array.from({ length: 256 }, (_, k) => level(k)));

/** The most compact first. Stored links use these names, so none may change its meaning. */
export const numberCodings = new Map<string, NumberCoding>([
  ['byte', levelsOf((k) => k)],
  ['level', levelsOf((k) => k / 255)],
  ['level32', levelsOf((k) => Math.fround(k / 255))],
  ['float32', floatCoding(Float32Array)],
  ['float64', floatCoding(Float64Array)],
]);

/** The distinct numbers in ascending order, if there are few enough for `levelCoding` to pay. */
export function fewLevels(numbers: number[]): number[] | null {
  const most = Math.min(256, numbers.length / 2);
  const levels = new Set<number>();
  for (const number of numbers) {
    if (levels.add(number).size > most) return null;
  }
  return [...levels].sort((a, b) => a - b);
}
