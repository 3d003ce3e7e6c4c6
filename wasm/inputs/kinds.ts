/** What a file is, by how it begins: for choosing its reader, and for naming a file that is in the wrong place. */

interface Kind {
  start: RegExp;
  words: string;
  /** What to do with it, wherever it turns up. */
  advice?: string;
  /** What to do if it was meant as an input. */
  conversion?: string;
}

const HEAD_BYTES = 4096;
const AS_PICTURE = 'save it as PNG or JPEG';
const AS_DATA = 'save the data as CSV or .npy';

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are binary signatures
const KINDS = {
  png: { start: /^\x89PNG/, words: 'a PNG picture' },
  jpeg: { start: /^\xff\xd8\xff/, words: 'a JPEG picture' },
  npy: { start: /^\x93NUMPY/, words: 'a NumPy array' },
  // The IR version, then the tag of one of the model's other fields.
  onnx: { start: /^\x08[\x01-\x1f][\x12\x1a\x22\x28\x32\x3a\x42]/, words: 'an ONNX model' },
  bundle: { start: /^polycert bundle\d+\r?\n/, words: 'a polycert bundle' },
  zip: {
    start: /^PK\x03\x04/,
    words: 'a zip archive (as .xlsx, .npz and .pt files are)',
    conversion: `unpack it, or ${AS_DATA}`,
  },
  excel: { start: /^\xd0\xcf\x11\xe0/, words: 'an Excel workbook', conversion: AS_DATA },
  hdf5: { start: /^\x89HDF/, words: 'an HDF5 file', conversion: AS_DATA },
  matlab: { start: /^MATLAB \d\.\d MAT-file/, words: 'a MATLAB file', conversion: AS_DATA },
  parquet: { start: /^PAR1\x15/, words: 'a Parquet table', conversion: AS_DATA },
  pickle: { start: /^\x80[\x02-\x05]/, words: 'a Python pickle', conversion: AS_DATA },
  bmp: { start: /^BM.{4}\0{4}/s, words: 'a BMP picture', conversion: AS_PICTURE },
  gif: { start: /^GIF8[79]a/, words: 'a GIF picture', conversion: AS_PICTURE },
  webp: { start: /^RIFF.{4}WEBP/s, words: 'a WebP picture', conversion: AS_PICTURE },
  heic: { start: /^\0.{3}ftyp/s, words: 'an HEIC or AVIF picture, or a video', conversion: AS_PICTURE },
  tiff: { start: /^(?:II\*\0|MM\0\*)/, words: 'a TIFF picture', conversion: AS_PICTURE },
  pdf: { start: /^%PDF/, words: 'a PDF', conversion: AS_PICTURE },
  svg: { start: /^(?:<\?xml[^>]*>\s*(?:<![^>]*>\s*)*)?<svg/, words: 'an SVG drawing', conversion: AS_PICTURE },
  pointer: {
    start: /^version https:\/\/git-lfs/,
    words: 'a Git LFS pointer',
    advice: 'fetch the file with git lfs pull',
  },
  html: {
    start: /^(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)/i,
    words: 'a web page',
    advice: 'if it was downloaded, fetch the raw file instead',
  },
  problem: {
    start: /^(?:\xef\xbb\xbf)?\s*\{\s*"version":\s*\d+,\s*"kind":\s*"(?:local|vnnlib)"/,
    words: 'a saved problem',
    advice: 'decide it with polycert verify',
  },
  vnnlib: { start: /^(?:\xef\xbb\xbf)?[ \t]*\((?:declare-|vnnlib-version)/m, words: 'a VNN-LIB property' },
} satisfies Record<string, Kind>;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: these are binary signatures

export type KindName = keyof typeof KINDS;

export function kindOf(bytes: Uint8Array): KindName | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));
  return (Object.keys(KINDS) as KindName[]).find((name) => KINDS[name].start.test(head));
}

/** Words such as "is a PDF, not an input; save it as PNG or JPEG". */
export function mistaken(name: KindName, wanted: string): string {
  const { words, advice, conversion }: Kind = KINDS[name];
  const remedy = advice ?? (wanted === 'an input' ? conversion : undefined);
  return `is ${words}, not ${wanted}${remedy ? `; ${remedy}` : ''}`;
}
