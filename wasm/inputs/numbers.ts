export type DecimalMark = '.' | ',';

const PLAIN = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}(?:[,'’\s]\d{2,3})*[,'’\s]\d{3}(?:\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}(?:[.'’\s]\d{3})+(?:,\d*)?$/,
};

/** A number as spreadsheets spell it with that decimal mark, grouped thousands included; else NaN. */
export function parseNumber(text: string, mark: DecimalMark = '.'): number {
  if (mark === '.' && PLAIN.test(text)) return Number(text);
  let spelled = text.trim().replaceAll('−', '-');
  if (GROUPED[mark].test(spelled)) spelled = spelled.replace(mark === '.' ? /[,'’\s]/g : /[.'’\s]/g, '');
  if (mark === ',') spelled = spelled.includes('.') ? '' : spelled.replace(',', '.');
  return PLAIN.test(spelled) ? Number(spelled) : Number.NaN;
}

/** A number that a person types, which may be a fraction such as `2/255`; else NaN. */
export function parseQuantity(text: string): number {
  const parts = text.split('/').map((part) => part.trim().replace('−', '-'));
  if (parts.length > 2 || !parts.every((part) => PLAIN.test(part))) return Number.NaN;
  const value = Number(parts[0]) / Number(parts[1] ?? 1);
  return Number.isFinite(value) ? value : Number.NaN;
}
