/** Text to lines of cells: the delimiter and the decimal mark. What the lines mean is table.ts's job. */

import Papa from 'papaparse';
import { InputError } from '../api/errors.ts';
import { AmbiguousInput } from './ambiguity.ts';
import { NO_DELIMITER, withUnixLines } from './cells.ts';
import type { ReadOptions } from './dataset.ts';
import { quote } from './file.ts';
import { type DecimalMark, parseNumber } from './numbers.ts';

export interface Line {
  /** From 1, as an editor counts. */
  number: number;
  /** NaN where the cell is not a number. A line of bytes is kept as bytes: most large tables are pictures. */
  values: Float64Array | Uint8Array;
  /** The cells that are not numbers, by column. An empty cell is here too, unless it ends the line. */
  words: Map<number, string>;
  endsEmpty?: boolean;
}

const SPACES = ' ';
const SAMPLE_CHARACTERS = 20_000;
const TRUTH_VALUES = new Map([
  ['true', 1],
  ['false', 0],
]);

function eachLine(text: string, delimiter: string, visit: (cells: string[], number: number) => void): void {
  let number = 1;
  Papa.parse<string[]>(
    delimiter === SPACES ? text.replace(/^[ \t]+|(?<=^#)[ \t]+/gm, '').replace(/[ \t]+/g, ' ') : text,
    {
      delimiter,
      newline: '\n',
      step: ({ data }) => {
        visit(data, number);
        number += 1;
      },
    },
  );
}

const isNumber = (cell: string) => !Number.isNaN(parseNumber(cell, '.')) || !Number.isNaN(parseNumber(cell, ','));

interface Trial {
  delimiter: string;
  /** How many digits were read as parts of numbers. */
  digits: number;
  /** How many numbers each line with any had. */
  widths: number[];
}

function tryDelimiter(sample: string, delimiter: string): Trial {
  const trial: Trial = { delimiter, digits: 0, widths: [] };
  eachLine(sample, delimiter, (cells) => {
    const numbers = cells.filter(isNumber);
    trial.digits += numbers.join('').replace(/\D/g, '').length;
    if (numbers.length > 0) trial.widths.push(numbers.length);
  });
  return trial;
}

/** Lines such as "0,5" are two columns, or one column with decimal commas. */
function isOneColumn({ widths }: Trial, inputSize: number, decimal?: DecimalMark): boolean {
  if (decimal) return decimal === ',';
  if (inputSize === 2) return false;
  if (widths.includes(1)) return true;
  if (inputSize !== 1 && widths.length !== inputSize) return false;
  throw new AmbiguousInput('does the comma on each line separate two columns, or is it a decimal comma?', [
    { label: 'two columns', options: { decimal: '.' } },
    { label: 'a decimal comma', options: { decimal: ',' } },
  ]);
}

/** The delimiter under which the most text reads as numbers. Counting delimiters fails on decimal commas. */
function chooseDelimiter(text: string, inputSize: number, decimal?: DecimalMark): string {
  const sample = text.slice(text.lastIndexOf('\n', text.length - SAMPLE_CHARACTERS) + 1);
  const trials = ['\t', ';', ',', '|', SPACES]
    .filter((delimiter) => sample.includes(delimiter))
    .concat(NO_DELIMITER)
    .map((delimiter) => tryDelimiter(sample, delimiter));
  const most = Math.max(...trials.map((trial) => trial.digits));
  const [first, second] = trials.filter((trial) => trial.digits === most) as [Trial, Trial?];
  const arePairs = first.delimiter === ',' && first.widths.includes(2) && first.widths.every((width) => width <= 2);
  return second && arePairs && isOneColumn(first, inputSize, decimal) ? second.delimiter : first.delimiter;
}

/** The value of up to three digits that fit a byte, else -1. */
function parseByte(cell: string): number {
  if (cell.length === 0 || cell.length > 3) return -1;
  let value = 0;
  for (let index = 0; index < cell.length; index++) {
    const digit = cell.charCodeAt(index) - 48;
    if (digit < 0 || digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value > 255 ? -1 : value;
}

function parseBytes(cells: string[]): Uint8Array | null {
  const bytes = new Uint8Array(cells.length);
  for (let column = 0; column < cells.length; column++) {
    const value = parseByte(cells[column] as string);
    if (value < 0) return null;
    bytes[column] = value;
  }
  return bytes;
}

/** Reads cells, leaving those like "1,234" until the rest of the file has shown its decimal mark. */
class CellReader {
  private readonly marksSeen = new Set<DecimalMark>();
  private readonly doubtful: { line: Line; column: number; text: string }[] = [];
  private readonly delimiter: string;
  private readonly decimal: DecimalMark | undefined;

  constructor(delimiter: string, decimal: DecimalMark | undefined) {
    this.delimiter = delimiter;
    this.decimal = decimal;
  }

  read(cells: string[], number: number): Line {
    const bytes = parseBytes(cells);
    const line: Line = { number, values: bytes ?? new Float64Array(cells.length), words: new Map() };
    if (bytes) return line;
    cells.forEach((cell, column) => {
      const text = cell.trim();
      let value = this.decimal ? parseNumber(text, this.decimal) : this.guess(line, column, text);
      if (Number.isNaN(value)) value = TRUTH_VALUES.get(text.toLowerCase()) ?? value;
      if (!Number.isFinite(value)) line.words.set(column, text);
      line.values[column] = Number.isFinite(value) ? value : Number.NaN;
    });
    return line;
  }

  private guess(line: Line, column: number, text: string): number {
    const withPoint = parseNumber(text, '.');
    if (!Number.isNaN(withPoint) && !text.includes(',') && text.at(-4) !== '.') {
      if (text.includes('.')) this.marksSeen.add('.');
      return withPoint;
    }
    const withComma = parseNumber(text, ',');
    if (Number.isNaN(withPoint) && Number.isNaN(withComma)) return Number.NaN;
    if (Number.isNaN(withPoint) || Number.isNaN(withComma)) {
      this.marksSeen.add(Number.isNaN(withPoint) ? ',' : '.');
    } else {
      this.doubtful.push({ line, column, text });
    }
    return Number.isNaN(withPoint) ? withComma : withPoint;
  }

  /** Decides the doubtful cells, and returns the file's decimal mark if it shows one. */
  finish(): DecimalMark | undefined {
    const mark = this.decimal ?? (this.marksSeen.size === 1 ? [...this.marksSeen][0] : undefined);
    // Semicolons are the sign of a country where "1.234" may be a thousand and more.
    const pointsAreDecimal = this.delimiter !== ';' && !this.marksSeen.has(',');
    for (const { line, column, text } of this.doubtful) {
      if (mark) line.values[column] = parseNumber(text, mark);
      else if (text.includes(',') || !pointsAreDecimal) {
        throw new AmbiguousInput(`line ${line.number}: which number is ${quote(text)}?`, [
          { label: `${parseNumber(text, '.')} (decimal point)`, options: { decimal: '.' } },
          { label: `${parseNumber(text, ',')} (decimal comma)`, options: { decimal: ',' } },
        ]);
      }
    }
    return mark;
  }
}

/** The lines that are not blank. */
export function readLines(
  text: string,
  inputSize: number,
  options: ReadOptions,
): { lines: Line[]; decimal: DecimalMark | undefined } {
  const normalised = text.includes('\r') ? withUnixLines(text) : text;
  const delimiter = chooseDelimiter(normalised, inputSize, options.decimal);
  const reader = new CellReader(delimiter, options.decimal);
  const lines: Line[] = [];
  eachLine(normalised, delimiter, (cells, number) => {
    const width = cells.length;
    while (cells.at(-1)?.trim() === '') cells.pop();
    if (cells.length > 0) lines.push(Object.assign(reader.read(cells, number), { endsEmpty: cells.length < width }));
  });
  if (lines.length === 0) throw new InputError('the file is empty');
  return { lines, decimal: reader.finish() };
}
