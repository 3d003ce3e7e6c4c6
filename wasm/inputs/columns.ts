/** Decides which of a table's columns are the input, which is the label, and which are neither. */

import { InputError } from '../api/errors.ts';
import { AmbiguousInput, type Choice } from './ambiguity.ts';
import { chooseOrder, orderInWords } from './column-order.ts';
import type { Line } from './csv.ts';
import { pictureSizeOf, type ReadOptions, type Samples, type Target } from './dataset.ts';
import { quote } from './file.ts';
import { checkLabel, classNamed, countClasses, isClass } from './labels.ts';

export interface Sheet {
  header?: string[] | undefined;
  rows: Line[];
  /** What messages call a row. */
  unit: 'line' | 'row';
}

const LABEL_NAME = /^(?:(?:true|class)[ _-]?)?(?:labels?|class|target|digit|category|species|outcome)$/i;
const INDEX_NAME = /^(?:|#|id|idx|index|row|no\.?|unnamed: \d+|(?:image|row|sample)[ _-]?id)$/i;

export const isLabelName = (name: string) => LABEL_NAME.test(name);

const isEmpty = (line: Line, column: number) => column >= line.values.length || line.words.get(column) === '';
const isText = (sheet: Sheet, column: number) => sheet.rows.every((line) => line.words.get(column));
const columnName = (sheet: Sheet, column: number) =>
  sheet.header?.[column] ? `column ${quote(sheet.header[column])}` : `column ${column + 1}`;
const reference = (sheet: Sheet, column: number) => sheet.header?.[column] || String(column + 1);

function findColumn(sheet: Sheet, columns: number[], name: string): number {
  const byName = sheet.header?.findIndex((candidate) => candidate.toLowerCase() === name.toLowerCase()) ?? -1;
  const byPlace = name === 'first' ? columns[0] : name === 'last' ? columns.at(-1) : Number(name) - 1;
  const column = byName >= 0 ? byName : byPlace;
  if (column === undefined || !columns.includes(column)) throw new InputError(`there is no column ${quote(name)}`);
  return column;
}

/** The columns that hold anything, which every row must reach. */
function filledColumns(sheet: Sheet): number[] {
  const tally = new Map<number, number>();
  for (const { values } of sheet.rows) tally.set(values.length, (tally.get(values.length) ?? 0) + 1);
  const [[width]] = [...tally].sort((a, b) => b[1] - a[1] || b[0] - a[0]) as [[number, number]];
  const odd = sheet.rows.find(({ values }) => values.length !== width);
  if (odd) {
    throw new InputError(`${sheet.unit} ${odd.number} has ${odd.values.length} values, where others have ${width}`);
  }
  return Array.from({ length: width }, (_, column) => column).filter(
    (column) => !sheet.rows.every((line) => isEmpty(line, column)),
  );
}

/** With one column too many and no name to go by, the label is at whichever end holds classes. */
function guessLabelColumn(sheet: Sheet, columns: number[], target: Target, options: ReadOptions): number {
  const text = columns.find((column) => isText(sheet, column));
  if (text !== undefined) return text;
  const [first, last] = [columns[0], columns.at(-1)] as [number, number];
  const named = [first, last].find((column) => sheet.header?.[column]?.toLowerCase() === 'y');
  const all = (column: number, test: (value: number) => boolean) =>
    sheet.rows.every((line) => test(line.values[column] as number));
  const candidates = [first, last].filter((column) => all(column, (value) => isClass(value, target)));
  if (named !== undefined && candidates.includes(named)) return named;
  const isPicture = pictureSizeOf(target, options);
  if (candidates.length === 2 && isPicture) {
    // A picture's corners are usually black, and label-first is the custom.
    if (all(last, (value) => value === 0)) return first;
    if (sheet.rows.length > 2 && all(first, (value) => value === 0)) return last;
  }
  const [only] = candidates;
  const oneBased = all(first, (value) => isClass(value - 1, target));
  if (only === last && oneBased) return first;
  // Zeros there may as well be a black corner, behind labels that this network lacks.
  const mayBeCorner = isPicture && only === last && all(last, (value) => value === 0);
  if (candidates.length === 1 && !mayBeCorner) return only as number;
  if (candidates.length !== 2) checkNumbers(sheet, [first, last]);
  if (candidates.length === 0) {
    throw new InputError(
      `rows have ${columns.length} values, but the network takes ${target.inputSize}, and neither the first ` +
        `column nor the last holds labels from 0 to ${countClasses(target) - 1}`,
    );
  }
  throw new AmbiguousInput(`rows have one value more than the network takes; which column is the label?`, [
    { label: 'the first', options: { labelColumn: 'first' } },
    { label: 'the last', options: { labelColumn: 'last' } },
  ]);
}

/** With an empty column, a label can pass for one of the values, and shift all the others. */
function checkNoHiddenLabel(sheet: Sheet, filled: number[], columns: number[], target: Target): void {
  const width =
    sheet.header?.length ?? (filled.at(-1) as number) + (sheet.rows.every((line) => line.endsEmpty) ? 2 : 1);
  const isFilled = new Set(filled);
  const empty = Array.from({ length: width }).findIndex((_, at) => !isFilled.has(at) && sheet.header?.[at] !== '');
  const holdsClasses = (column: number) =>
    sheet.rows.every(({ values }) => isClass(values[column] as number, target)) &&
    sheet.rows.some(({ values }) => values[column] !== 0);
  const suspect = empty < 0 ? undefined : [columns[0] as number, columns.at(-1) as number].find(holdsClasses);
  if (suspect === undefined) return;
  throw new AmbiguousInput(
    `${columnName(sheet, empty)} is empty, and ${columnName(sheet, suspect)} may hold labels; if it does, a value is missing`,
    [{ label: 'there are no labels, and nothing is missing', options: { labelColumn: 'none' } }],
  );
}

function askAboutWords(sheet: Sheet, column: number, target: Target): never {
  const words = [...new Set(sheet.rows.map((line) => line.words.get(column) as string))].sort();
  const choices: Choice[] = [{ label: 'leave it out', options: { ignoreColumns: [reference(sheet, column)] } }];
  if (words.length === countClasses(target)) {
    choices.unshift({ label: 'the classes in alphabetical order', options: { classNames: words } });
  }
  throw new AmbiguousInput(
    `${columnName(sheet, column)} holds words, such as ${quote(words[0] as string)}, and the network's classes ` +
      'have no names; give the class names in order, or choose',
    choices,
  );
}

function readLabels(sheet: Sheet, column: number, target: Target, options: ReadOptions): number[] {
  if (!options.classNames && isText(sheet, column)) askAboutWords(sheet, column, target);
  return sheet.rows.map((line) => {
    const where = `${sheet.unit} ${line.number}`;
    const word = line.words.get(column);
    const label =
      word === undefined ? (line.values[column] as number) : classNamed(word, options.classNames ?? [], where);
    return checkLabel(label, target, where);
  });
}

function checkNumbers(sheet: Sheet, columns: number[]): void {
  const used = new Set(columns);
  for (const line of sheet.rows) {
    for (const [column, word] of line.words) {
      if (!used.has(column)) continue;
      const found = word === '' ? 'the cell is empty' : `${quote(word)} is not a number`;
      throw new InputError(`${sheet.unit} ${line.number}, ${columnName(sheet, column)}: ${found}`);
    }
  }
}

export function pickColumns(sheet: Sheet, target: Target, options: ReadOptions): Samples {
  const filled = filledColumns(sheet);
  const ignored = (options.ignoreColumns ?? []).map((name) => findColumn(sheet, filled, name));
  let label: number | undefined;
  const remaining = () => filled.filter((column) => column !== label && !ignored.includes(column));
  const spare = () => remaining().length - target.inputSize;
  const named = (test: (name: string) => boolean) =>
    remaining().filter((column) => sheet.header && test(sheet.header[column] ?? ''));

  if (options.labelColumn === undefined) [label] = named(isLabelName);
  else if (options.labelColumn !== 'none') label = findColumn(sheet, remaining(), options.labelColumn);
  for (const column of named((name) => INDEX_NAME.test(name))) {
    if (spare() > 0 || sheet.header?.[column] === '' || /id$/i.test(sheet.header?.[column] ?? '')) ignored.push(column);
  }
  const wantsLabel = label === undefined && options.labelColumn !== 'none';
  for (const column of remaining()) if (spare() > (wantsLabel ? 1 : 0) && isText(sheet, column)) ignored.push(column);
  if (wantsLabel && spare() === 1) label = guessLabelColumn(sheet, remaining(), target, options);

  const inFile = remaining();
  if (spare() !== 0) {
    const aside = [...ignored, ...(label === undefined ? [] : [label])].map((column) => columnName(sheet, column));
    throw new InputError(
      `rows have ${inFile.length} values${aside.length > 0 ? ` besides ${aside.join(' and ')}` : ''}, ` +
        `but the network takes ${target.inputSize}`,
    );
  }
  checkNumbers(sheet, inFile);
  if (wantsLabel && label === undefined) checkNoHiddenLabel(sheet, filled, inFile, target);
  const names = sheet.header && inFile.map((column) => reference(sheet, column));
  const order = names && chooseOrder(names, target, options);
  const columns = order?.map((place) => inFile[place] as number) ?? inFile;
  const [from = 0] = columns;
  const adjacent = columns.every((column, at) => column === from + at);
  return {
    count: sheet.rows.length,
    row: (index) => {
      const { values } = sheet.rows[index] as Line;
      return adjacent ? values.subarray(from, from + columns.length) : columns.map((at) => values[at] as number);
    },
    labels: label === undefined ? undefined : readLabels(sheet, label, target, options),
    featureNames: sheet.header && columns.map((column) => reference(sheet, column)),
    settings: { labelColumn: label === undefined ? 'none' : reference(sheet, label) },
    preprocessing: [
      ...(label === undefined ? [] : [`labels from ${columnName(sheet, label)}`]),
      ...ignored.map((column) => `${columnName(sheet, column)} left out`),
      ...(names && (order || !target.picture)
        ? [orderInWords(order?.map((place) => names[place] as string) ?? names)]
        : []),
    ],
  };
}
