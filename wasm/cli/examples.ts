/** The input options of `certify` and `inspect`, resolved against a model. */

import { existsSync } from 'node:fs';
import type { ModelInfo } from '../api/engine.ts';
import { InputError } from '../api/errors.ts';
import type { Normalisation } from '../api/problem.ts';
import { quote } from '../inputs/file.ts';
import { type Dataset, readClassNames, readInputs } from '../inputs/index.ts';
import { checkLabel, classNamed, countClasses } from '../inputs/labels.ts';
import { readFile } from './files.ts';
import { type InputFlags, readOptionsOf } from './options/input.ts';
import { list } from './options/values.ts';
import { counted, field } from './output/layout.ts';
import { valueWords } from './output/verdicts.ts';

export interface Examples {
  dataset: Dataset;
  rows: number[];
  classNames?: string[];
  normalisation?: Normalisation;
  /** With `--label` in place of the file's. */
  label(row: number): number | undefined;
  /** The file and all that is done to it, in words. */
  fields: string[];
}

async function classNamesOf(argument: string, info: ModelInfo): Promise<string[]> {
  const isList = argument.includes(',') && !existsSync(argument);
  const names = isList ? list(argument) : await readClassNames(readFile(argument));
  if (names.length === countClasses(info)) return names;
  const extent = names.length > 1 ? `, from ${quote(names[0] as string)} to ${quote(names.at(-1) as string)}` : '';
  throw new InputError(
    `--classes gives ${counted(names.length, 'name')}${extent}, but the network has ${countClasses(info)} classes`,
  );
}

/** A class by its number or its name. */
export function parseClass(text: string, option: string, info: ModelInfo, classNames: string[] = []): number {
  return /^-?[\d.]+$/.test(text) ? checkLabel(Number(text), info, option) : classNamed(text, classNames, option);
}

function chooseRows({ count }: Dataset, { rows = { from: 0 }, input }: InputFlags): number[] {
  if (rows.from >= count)
    throw new InputError(`--rows starts at ${rows.from}, but ${input} has ${counted(count, 'row')}, counted from 0`);
  return Array.from({ length: Math.min(rows.to ?? count, count) - rows.from }, (_, index) => rows.from + index);
}

function normalisationOf({ mean, std }: InputFlags): Normalisation | undefined {
  return mean || std ? { mean: mean ?? [0], std: std ?? [1] } : undefined;
}

export async function readExamples(path: string, flags: InputFlags, info: ModelInfo): Promise<Examples> {
  const classNames = flags.classes === undefined ? undefined : await classNamesOf(flags.classes, info);
  const labelsFile = flags.labels === undefined ? undefined : readFile(flags.labels);
  const dataset = await readInputs(readFile(path), info, readOptionsOf(flags, classNames), labelsFile);
  const label = flags.label === undefined ? undefined : parseClass(flags.label, '--label', info, classNames);
  const rows = chooseRows(dataset, flags);
  const normalisation = normalisationOf(flags);
  const chosen = rows.length === 1 ? `row ${rows[0]}` : `rows ${rows[0]} to ${rows.at(-1)}`;
  return {
    dataset,
    rows,
    classNames,
    normalisation,
    label: (row) => label ?? dataset.labels?.[row],
    fields: [
      field('Input', dataset.count === 1 ? path : `${path}, ${chosen} of ${dataset.count}`),
      field('Preprocessing', dataset.preprocessing.join('; ')),
      field(
        'Normalisation',
        normalisation
          ? `mean ${valueWords(normalisation.mean)}; std ${valueWords(normalisation.std)}`
          : 'none, beyond any inside the model',
      ),
      ...(dataset.looksLikePaper
        ? [field('Note', 'the background is light; for a network trained on light strokes on black, add --invert')]
        : []),
    ],
  };
}
