/** Files that go with the inputs: their labels, and the names of the classes. */

import { InputError } from '../api/errors.ts';
import { NO_DELIMITER, readCells } from './cells.ts';
import { isLabelName } from './columns.ts';
import type { InputFile, ReadOptions, Target } from './dataset.ts';
import { readText, unzip } from './file.ts';
import { isIdx, readIdx } from './idx.ts';
import { parseJson, toClasses, toTensor } from './json.ts';
import { kindOf } from './kinds.ts';
import { readNpy } from './npy.ts';
import { parseNumber } from './numbers.ts';
import type { Tensor } from './tensor.ts';

const DELIMITERS = ['\t', ';', ','];

const looksLikeJson = (text: string) => /^\s*[[{]/.test(text);
const isIndex = (cell: unknown) => /^\d+$/.test(String(cell));
const filledRows = (text: string, delimiter?: string) => readCells(text, { delimiter, skipEmptyLines: 'greedy' }).rows;

/** Labels as they are, or from rows with a single 1. */
function fromTensor({ shape, data }: Tensor, target: Target): number[] {
  const classes = target.outputSize;
  if (shape.length !== 2 || shape[1] !== classes || classes === 1) return Array.from(data);
  return Array.from({ length: data.length / classes }, (_, row) => {
    const flags = data.subarray(row * classes, (row + 1) * classes);
    const label = flags.indexOf(1);
    if (label < 0 || flags.some((flag, at) => at !== label && flag !== 0))
      throw new InputError(`row ${row} is not one-hot`);
    return label;
  });
}

/** A row, a column, or a table's label column, which without a header is its last. */
function fromTable(text: string, count: number): string[] {
  const rows = filledRows(
    text,
    DELIMITERS.find((delimiter) => text.includes(delimiter)),
  );
  if (rows.length === 1 && count > 1) return rows.flat().filter(Boolean);
  const header = rows.findIndex((cells) => cells.some(isLabelName));
  const column = rows[header]?.findIndex(isLabelName) ?? rows.at(-1)?.findLastIndex(Boolean) ?? 0;
  const labels = rows.slice(header + 1).map((cells) => cells[column] ?? '');
  // Words above the labels are titles, as far as the labels would else be too many.
  while (labels.length > count && Number.isNaN(parseNumber(labels[0] as string))) labels.shift();
  return labels;
}

export async function readLabels(
  file: InputFile,
  count: number,
  target: Target,
  options: ReadOptions,
): Promise<number[]> {
  const bytes = await unzip(file);
  let labels: unknown[];
  if (isIdx(bytes)) labels = fromTensor(readIdx(bytes), target);
  else if (kindOf(bytes) === 'npy') labels = fromTensor(readNpy(bytes), target);
  else {
    const text = await readText({ name: file.name, bytes }, 'a list of labels');
    const list = looksLikeJson(text) ? [parseJson(text)].flat() : fromTable(text, count);
    labels = Array.isArray(list[0]) ? fromTensor(toTensor(list), target) : list;
  }
  if (labels.length !== count) throw new InputError(`holds ${labels.length} labels for ${count} inputs`);
  return toClasses(labels, target, options);
}

function fromNumbered(entries: [unknown, unknown][]): string[] {
  const pairs = entries.map(([key, value]) => (isIndex(key) ? [key, value] : [value, key]));
  const byClass = new Map(pairs.map(([index, name]) => [Number(index), String([name].flat().at(-1))]));
  return pairs.map((_, index) => {
    const name = byClass.get(index);
    if (name === undefined) throw new InputError(`names no class ${index}; classes are counted from 0`);
    return name;
  });
}

/** The rows of a table that has a column of class numbers, and one other or a header that tells which. */
function numberedRows(rows: string[][]): [string, string][] | undefined {
  const at = rows.findLast((cells) => cells.some(isIndex))?.findIndex(isIndex) ?? 0;
  const isEntry = (cells: string[]) => isIndex(cells[at]);
  const start = rows.findIndex(isEntry);
  const body = rows.slice(start);
  if (body.length < 2 || !body.every(isEntry)) return undefined;
  const header = rows[start - 1] ?? [];
  const others = [...(body[0] as string[]).keys()].filter(
    (column) => column !== at && body.every((cells) => cells[column]),
  );
  const named = [/name/i, /class|label|category/i].flatMap((word) =>
    others.filter((column) => word.test(header[column] ?? '')),
  );
  // A name may hold commas of its own, as in "0,tench, Tinca tinca".
  const isWhole = (cells: string[]) => cells.filter(Boolean).length <= Math.max(2, header.length);
  const column = named[0] ?? (others.length === 1 ? others[0] : undefined);
  if (column === undefined || !body.every(isWhole)) return undefined;
  return body.map((cells) => [cells[at] as string, cells[column] as string]);
}

/** One name a line, one line of names, lines or a table of number and name, or a JSON list or map. */
export async function readNames(file: InputFile): Promise<string[]> {
  const text = await readText(file, 'a list of class names');
  if (looksLikeJson(text)) {
    const names = parseJson(text) as object;
    return Array.isArray(names) ? names.map(String) : fromNumbered(Object.entries(names));
  }
  const table = DELIMITERS.map((delimiter) => numberedRows(filledRows(text, delimiter))).find(Boolean);
  if (table) return fromNumbered(table);
  const lines = filledRows(text, NO_DELIMITER).flat();
  if (lines.length === 0) throw new InputError('the file is empty');
  if (lines.length === 1) return filledRows(text).flat().filter(Boolean);
  const numbered = lines.map((line) => /^(\d+)\s*[,;:\t ]\s*"?(.+?)"?$/.exec(line)).filter((match) => match !== null);
  const isNumbered = numbered.length >= Math.max(2, lines.length - 1) && numbered.some(([, index]) => index === '0');
  return isNumbered ? fromNumbered(numbered.map(([, index, name]) => [index, name])) : lines;
}
