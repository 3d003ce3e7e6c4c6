/** Numbers and tables, for people. */

export const figure = (value: number) => String(Number(value.toPrecision(6)));
export const integer = (value: number) => String(value).replace(/\B(?=(\d{3})+$)/g, ',');
export const counted = (count: number, noun: string) => `${integer(count)} ${noun}${count === 1 ? '' : 's'}`;
export const share = (part: number, whole: number) =>
  `${integer(part)} of ${integer(whole)} (${((100 * part) / whole).toFixed(1)}%)`;
export const duration = (seconds: number) =>
  seconds < 0.9995 ? `${Number((seconds * 1000).toPrecision(3))} ms` : `${seconds.toFixed(1)} s`;

/** Six digits, but never on the far side of `value`: a bound that is printed must be a bound too. */
export function boundFigure(value: number, side: 'lower' | 'upper'): string {
  const nearest = Number(value.toPrecision(6));
  if (side === 'lower' ? nearest <= value : nearest >= value) return String(nearest);
  const lastDigit = 10 ** (Number(value.toExponential().split('e')[1]) - 5);
  return figure(nearest + (side === 'lower' ? -lastDigit : lastDigit));
}

export function alignColumns(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

const HEADING_WIDTH = 16;

/** A heading with its text beside it, however many lines that has. */
export const field = (heading: string, text: string) =>
  heading.padEnd(HEADING_WIDTH) + text.trimEnd().replaceAll('\n', `\n${' '.repeat(HEADING_WIDTH)}`);
