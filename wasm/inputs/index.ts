/** The readers that the page and the command line share, so that a file gives the same numbers in both. */

import { InputError } from '../api/errors.ts';
import type { Dataset, InputFile, ReadOptions, Samples, Target } from './dataset.ts';
import { hasSignature, naming, readText, unzip } from './file.ts';
import { isCifar, isIdx, readCifar, readIdx } from './idx.ts';
import { fitPhotograph } from './photograph.ts';
import { preprocess } from './preprocess.ts';
import { splitTensor } from './tensor.ts';

export { AmbiguousInput, type Choice } from './ambiguity.ts';
export type { Dataset, Example, InputFile, Layout, PictureSize, ReadOptions, Rectangle, Target } from './dataset.ts';

const AS_PICTURE = 'save it as PNG or JPEG';
/** Files that people may well bring, by signature and its offset, with what to do about each. */
const UNREADABLE: [signature: string, offset: number, advice: string][] = [
  ['PK\x03\x04', 0, 'a zip archive, such as .xlsx, .npz or .pt; save the data as CSV or .npy'],
  ['\xd0\xcf\x11\xe0', 0, 'an Excel workbook; save it as CSV'],
  ['GIF8', 0, `a GIF; ${AS_PICTURE}`],
  ['WEBP', 8, `a WebP picture; ${AS_PICTURE}`],
  ['ftyp', 4, `an HEIC or AVIF picture, or a video; ${AS_PICTURE}`],
  ['II*\0', 0, `a TIFF; ${AS_PICTURE}`],
  ['MM\0*', 0, `a TIFF; ${AS_PICTURE}`],
  ['%PDF', 0, `a PDF; ${AS_PICTURE}`],
  ['\x08', 0, 'binary, perhaps an ONNX model; inputs are PNG, JPEG, CSV, .npy, IDX or JSON'],
];

async function readSamples(
  file: InputFile,
  target: Target,
  options: ReadOptions,
): Promise<[Dataset['format'], Samples]> {
  const { bytes } = file;
  if (hasSignature(bytes, '\x93NUMPY')) {
    return ['npy', splitTensor((await import('./npy.ts')).readNpy(bytes), target, options)];
  }
  if (isCifar(bytes)) return ['cifar', readCifar(bytes, target)];
  if (isIdx(bytes)) return ['idx', splitTensor(readIdx(bytes), target, options)];
  const unreadable = UNREADABLE.find(([signature, offset]) => hasSignature(bytes, signature, offset));
  if (unreadable) throw new InputError(`is ${unreadable[2]}`);
  const text = await readText(file);
  if (/^\s*\((?:declare-|vnnlib-version)/m.test(text.slice(0, 4096))) {
    throw new InputError('is a VNN-LIB property, not an input');
  }
  if (/^\s*(?:\{\s*"|\[\s*[-\d[\]{"])/m.test(text.slice(0, 4096)))
    return ['json', (await import('./json.ts')).readJson(text, target, options)];
  return ['table', (await import('./table.ts')).readTable(text, target, options)];
}

/** Rejects with an InputError, or with an AmbiguousInput whose choices say how to read the file again. */
export function readInputs(
  file: InputFile,
  target: Target,
  options: ReadOptions = {},
  labelsFile?: InputFile,
): Promise<Dataset> {
  return naming(file.name, async () => {
    const bytes = await unzip(file);
    const labelsFor = (count: number) =>
      labelsFile &&
      naming(labelsFile.name, async () => (await import('./lists.ts')).readLabels(labelsFile, count, target, options));
    const isPng = hasSignature(bytes, '\x89PNG');
    if (isPng || hasSignature(bytes, '\xff\xd8\xff')) {
      const read = isPng ? (await import('./png.ts')).readPng : (await import('./jpeg.ts')).readJpeg;
      return fitPhotograph(await read(bytes), target, options, await labelsFor(1));
    }
    const [format, samples] = await readSamples({ name: file.name, bytes }, target, options);
    return preprocess(
      format,
      { ...samples, labels: (await labelsFor(samples.count)) ?? samples.labels },
      target,
      options,
    );
  });
}

export function readClassNames(file: InputFile): Promise<string[]> {
  return naming(file.name, async () => (await import('./lists.ts')).readNames(file));
}
