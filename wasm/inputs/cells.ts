import Papa from 'papaparse';

/** Papa Parse takes one kind of line ending for a whole file, and files that were edited on two systems mix them. */
export const withUnixLines = (text: string) => text.replace(/\r*\n|\r/g, '\n');

/** Splits nothing, for a single column. */
export const NO_DELIMITER = '\x1f';

/** A small table's rows of trimmed cells. */
export function readCells(text: string, config: Pick<Papa.ParseConfig, 'delimiter' | 'skipEmptyLines'>) {
  const { data, errors } = Papa.parse<string[]>(withUnixLines(text), { ...config, newline: '\n' });
  return { rows: data.map((cells) => cells.map((cell) => cell.trim())), errors };
}
