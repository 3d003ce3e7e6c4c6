/** The readers that the page and the command line share, so that a file gives the same numbers in both. */

import { isCifar, readCifar } from './cifar.ts';
import type { Dataset, InputFile, ReadOptions, Samples, Target } from './dataset.ts';
import { naming, readText, unzip } from './file.ts';
import { isIdx, readIdx } from './idx.ts';
import { kindOf } from './kinds.ts';
import { fitPhotograph } from './photograph.ts';
import { preprocess } from './preprocess.ts';
import { splitTensor } from './tensor.ts';

export { AmbiguousInput, type Choice } from './ambiguity.ts';
export type { Dataset, Example, InputFile, Layout, PictureSize, ReadOptions, Rectangle, Target } from './dataset.ts';

async function readSamples(
  file: InputFile,
  target: Target,
  options: ReadOptions,
): Promise<[Dataset['format'], Samples]> {
  const { bytes } = file;
  if (kindOf(bytes) === 'npy') {
    return ['npy', splitTensor((await import('./npy.ts')).readNpy(bytes), target, options)];
  }
  if (isCifar(bytes)) return ['cifar', readCifar(bytes, target)];
  if (isIdx(bytes)) return ['idx', splitTensor(readIdx(bytes), target, options)];
  const text = await readText(file, 'an input');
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
    const kind = kindOf(bytes);
    if (kind === 'png' || kind === 'jpeg') {
      const read = kind === 'png' ? (await import('./png.ts')).readPng : (await import('./jpeg.ts')).readJpeg;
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
