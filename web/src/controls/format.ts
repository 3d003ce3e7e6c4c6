/** A number for people: three significant digits unless told otherwise, and a real minus sign. */
export function formatNumber(value: number, digits = 3): string {
  if (Number.isNaN(value)) return '?';
  const size = Math.abs(value);
  const rounded = Number(size.toPrecision(digits));
  const plain = size === 0 || (size >= 1e-4 && size < 1e6);
  const text = size === Infinity ? '∞' : plain ? String(rounded) : rounded.toExponential().replace('+', '');
  return (value < 0 ? `-${text}` : text).replaceAll('-', '−');
}

/** Making one takes far longer than using it. */
const boundFormats: Record<string, Intl.NumberFormat> = {};

/** For a proved bound: shortened in the direction that keeps it true. */
export function formatBound(value: number, side: 'lower' | 'upper', digits = 4): string {
  const roundingMode = side === 'lower' ? 'floor' : 'ceil';
  const options = { maximumSignificantDigits: digits, roundingMode, useGrouping: false } as const;
  if (!Number.isFinite(value)) return formatNumber(value);
  const format = boundFormats[side + digits] ?? new Intl.NumberFormat('en', options);
  boundFormats[side + digits] = format;
  return formatNumber(Number(format.format(value)), digits);
}

/** The first few of a list. */
export function listNumbers(numbers: Iterable<number>, most = 4, digits?: number): string {
  const all = [...numbers];
  const listed = all.slice(0, most).map((value) => formatNumber(value, digits));
  return `${listed.join(', ')}${all.length > most ? ', …' : ''}`;
}

export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

export function formatPercent(share: number): string {
  return `${Number((100 * share).toFixed(1))}%`;
}

export function formatSeconds(seconds: number): string {
  return seconds < 0.9995
    ? `${formatNumber(seconds * 1000, seconds < 0.1 ? 2 : 3)}\u00a0ms`
    : `${formatNumber(seconds)}\u00a0s`;
}

/** For a label in a plot, where text cannot wrap. */
export function shorten(text: string, length: number): string {
  const letters = [...text];
  return letters.length <= length ? text : `${letters.slice(0, length - 1).join('')}…`;
}

/** The engine's messages start in lower case. A name at the start, such as a file's, keeps its spelling. */
export const asSentence = (message: string) => message.replace(/^[a-z](?=[a-z]*,? )/, (first) => first.toUpperCase());
