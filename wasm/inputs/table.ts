/** Finds the data among a table's lines: below titles and a header, above notes, or laid out as one picture. */

import { InputError } from '../api/errors.ts';
import { AmbiguousInput } from './ambiguity.ts';
import { isLabelName, pickColumns } from './columns.ts';
import { type Line, readLines } from './csv.ts';
import type { ReadOptions, Samples, Target } from './dataset.ts';
import { quote } from './file.ts';
import { checkLabel } from './labels.ts';

/** What stands for a missing number is data, and must be complained of, never skipped as a title. */
const MISSING = /^(?:[+-]?(?:nan|inf|infinity|[\d.]+e\+?\d+)|n\/?a|null|none|\?|#\w+[!?]|#N\/A|#DIV\/0!)$/i;
const TOTAL = /^(?:(?:grand )?totals?|sum):?$/i;
/** So many consecutive integers are column numbers; a few might be a row of data. */
const SURELY_COLUMN_NUMBERS = 8;

const countNumbers = (line: Line) => line.values.length - line.words.size;
const isComment = (line: Line) => /^(?:#|\/\/|%)/.test(line.words.get(0) ?? '') && !MISSING.test(cell(line, 0));
const cell = (line: Line, column: number) => line.words.get(column) ?? String(line.values[column]);
const cells = (line: Line) => Array.from(line.values, (_, column) => cell(line, column));

function looksLikeData(line: Line): boolean {
  const text = [...line.words.values()].filter((word) => word !== '' && !MISSING.test(word)).length;
  return !isComment(line) && (text === 0 || countNumbers(line) >= text);
}

/** Whether the line is the header that pandas and R write for unnamed columns: 0, 1, 2 and so on. */
function isNumberedHeader(line: Line, next: Line | undefined, options: ReadOptions): boolean {
  if (options.header !== undefined) return options.header;
  const numbers = [...line.values].filter((value) => !Number.isNaN(value));
  const [first = 2] = numbers;
  if (!next || (first !== 0 && first !== 1) || numbers.some((value, index) => value !== first + index)) return false;
  const namesAColumn = [...line.words].some(
    ([column, word]) => isLabelName(word) || (column === 0 && word === '' && !next.words.has(0)),
  );
  if (namesAColumn || numbers.length >= SURELY_COLUMN_NUMBERS) return true;
  if (numbers.length < 3 || first !== 0) return false;
  throw new AmbiguousInput(`line ${line.number}: is "${numbers.join(', ')}" a header or a row of data?`, [
    { label: 'a header', options: { header: true } },
    { label: 'data', options: { header: false } },
  ]);
}

/** Splits off what is above the data, and drops comments, repeated headers, and notes and totals below. */
function findData(lines: Line[], firstFull: number, options: ReadOptions): { header?: string[]; rows: Line[] } {
  let start = firstFull;
  while (start > 0 && looksLikeData(lines[start - 1] as Line)) start--;
  if (isNumberedHeader(lines[start] as Line, lines[start + 1], options)) start++;
  const width = lines[start]?.values.length ?? 0;
  const fullWidth = lines.slice(0, start).filter((line) => line.values.length >= width);
  const headerLine = fullWidth.find((line) => [...line.words.values()].some(isLabelName)) ?? fullWidth.at(-1);
  const header = headerLine && cells(headerLine);
  const repeatsHeader = (line: Line) => line.words.size > 0 && cells(line).join() === header?.join();
  const rows = lines.slice(start).filter((line) => !isComment(line) && !repeatsHeader(line));
  const isNote = (line?: Line) =>
    line && !looksLikeData(line) && countNumbers(line) === 0 && line.values.length < width;
  const isTotal = (line?: Line) => line && TOTAL.test(line.words.get(0) ?? '');
  while (isNote(rows.at(-1)) || isTotal(rows.at(-1))) rows.pop();
  return { header: header?.map((name) => name.replace(/^#\s*/, '')), rows };
}

function numbersOf(line: Line): ArrayLike<number> {
  const [word] = line.words;
  if (word) throw new InputError(`line ${line.number}, column ${word[0] + 1}: ${quote(word[1])} is not a number`);
  return line.values;
}

const labelOf = (line: Line, target: Target) => checkLabel(line.values[0] as number, target, `line ${line.number}`);

/** The ETH course's case files: a line with the label, then a line of pixels. */
function readCases(rows: Line[], target: Target): Samples | null {
  const alternates = rows.every((line, index) => line.values.length === (index % 2 ? target.inputSize : 1));
  if (target.inputSize === 1 || rows.length % 2 === 1 || !alternates) return null;
  const inputs = rows.filter((_, index) => index % 2 === 1).map(numbersOf);
  return {
    count: inputs.length,
    row: (index) => inputs[index] as ArrayLike<number>,
    labels: rows.filter((_, index) => index % 2 === 0).map((line) => labelOf(line, target)),
    preprocessing: ['label from the line above the values'],
  };
}

/** One input written as a column, or as a picture's grid. */
function readGrid(lines: Line[], target: Target, options: ReadOptions): Samples {
  const rows = lines.filter(looksLikeData);
  const width = rows.reduce((widest, line) => Math.max(widest, line.values.length), 0);
  if (width === 0) {
    const [first] = lines as [Line];
    throw new InputError(`found no rows of numbers; line ${first.number} begins with ${quote(cell(first, 0))}`);
  }
  const { width: across = 0, channels = 0, height = 0 } = options.picture ?? target.picture ?? {};
  const isGrid = [1, across, across * channels].includes(width);
  if (isGrid && rows.length === height + 1 && isNumberedHeader(rows[0] as Line, rows[1], options)) rows.shift();
  if (!isGrid || rows.length * width !== target.inputSize || rows.some((line) => line.values.length !== width)) {
    const widest = rows.find((line) => line.values.length === width) as Line;
    if (width >= target.inputSize) numbersOf(widest);
    throw new InputError(`line ${widest.number} has ${width} values, but the network takes ${target.inputSize}`);
  }
  const values = rows.flatMap((line) => Array.from(numbersOf(line)));
  return { count: 1, row: () => values, preprocessing: [`${rows.length} lines read as one input`] };
}

export function readTable(text: string, target: Target, options: ReadOptions): Samples {
  const { lines, decimal } = readLines(text, target.inputSize, options);
  const firstFull = lines.findIndex((line) => countNumbers(line) >= target.inputSize && !isComment(line));
  let samples: Samples;
  if (firstFull < 0) samples = readGrid(lines, target, options);
  else {
    const { header, rows } = findData(lines, firstFull, options);
    if (rows.length === 0) throw new InputError('there are no rows below the header');
    samples = readCases(rows, target) ?? pickColumns({ header, rows, unit: 'line' }, target, options);
  }
  if (decimal !== ',') return samples;
  return {
    ...samples,
    settings: { ...samples.settings, decimal },
    preprocessing: ['decimal commas', ...(samples.preprocessing ?? [])],
  };
}
