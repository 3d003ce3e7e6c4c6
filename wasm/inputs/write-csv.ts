import Papa from 'papaparse';

/** Text that a spreadsheet would run gets an apostrophe in front. A plain negative number is not such text. */
export function writeCsv(rows: (string | number | null)[][]): string {
  return `${Papa.unparse(rows, { escapeFormulae: /^(?!-\d+(?:\.\d+)?$)(?:[\t\r]|\s*[=+\-@])/ })}\r\n`;
}
