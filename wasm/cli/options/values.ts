/** Parsers for options' values. Commander names the option in front of each complaint. */

import { InvalidArgumentError } from 'commander';
import type { Range } from '../../api/problem.ts';
import type { PictureSize, Rectangle } from '../../inputs/dataset.ts';
import { parseQuantity } from '../../inputs/numbers.ts';

function refuse(advice: string): never {
  throw new InvalidArgumentError(advice);
}

export function quantity(text: string): number {
  const value = parseQuantity(text);
  return Number.isNaN(value) ? refuse('Expected a number such as 0.03 or 2/255.') : value;
}

export function nonNegative(text: string): number {
  const value = quantity(text);
  return value < 0 ? refuse('It must not be negative.') : value;
}

export function positive(text: string): number {
  const value = quantity(text);
  return value > 0 ? value : refuse('It must be above zero.');
}

export const integerFrom =
  (least: number, most = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    return refuse(`Expected a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ''}.`);
  };

export const list = (text: string): string[] => text.split(',').map((item) => item.trim());
/** Also as Python spells them, such as `(0.286,)`. */
export const quantities = (text: string): number[] => list(text.replace(/^[([](.*?),?\s*[)\]]$/, '$1')).map(quantity);
export const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function range(text: string): Range {
  const [lower, upper, extra] = text.split(':').map(parseQuantity);
  if (lower === undefined || upper === undefined || extra !== undefined || Number.isNaN(lower + upper)) {
    return refuse('Expected a range such as -10:10.');
  }
  return lower <= upper ? [lower, upper] : refuse(`The range is reversed: write ${upper}:${lower}.`);
}

/** `A:B`, or one number for that much on either side of `neutral`. */
export const rangeAbout =
  (neutral: number) =>
  (text: string): Range =>
    text.includes(':') ? range(text) : [neutral - nonNegative(text), neutral + nonNegative(text)];

export interface Rows {
  from: number;
  to?: number;
}

export function parseRows(text: string): Rows {
  if (/^\d+$/.test(text)) return { from: Number(text), to: Number(text) + 1 };
  const [, from, to] = /^(\d*):(\d*)$/.exec(text) ?? refuse('Expected rows such as 0:100, counted from 0.');
  if (to && Number(to) <= Number(from))
    refuse('The range is empty or reversed: A:B runs from A up to but not including B.');
  return { from: Number(from), to: to ? Number(to) : undefined };
}

export interface Shard {
  index: number;
  count: number;
}

/** Shard 0 is shard N, so that job arrays may count from either 0 or 1. */
export function parseShard(text: string): Shard {
  const [index = -1, count = 0] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (count < 1 || index > count) refuse('Expected I/N with I from 1 to N, such as 2/8.');
  return { index: (index + count - 1) % count, count };
}

export function parsePatch(text: string): { width: number; height: number; at?: { x: number; y: number } } {
  const [, width, height = width, x, y] =
    /^([1-9]\d*)(?:x([1-9]\d*))?(?:@(\d+),(\d+))?$/.exec(text) ?? refuse('Expected a size such as 3x3, or 3x3@10,12.');
  return { width: Number(width), height: Number(height), ...(x && { at: { x: Number(x), y: Number(y) } }) };
}

export function parseRectangle(text: string): Rectangle {
  const { at, ...size } = parsePatch(text);
  return at ? { ...size, ...at } : refuse('Expected a size and its top left corner, such as 200x200@40,10.');
}

export function parsePicture(text: string): PictureSize {
  const [, width, height, channels = 1] =
    /^([1-9]\d*)x([1-9]\d*)(?:x([1-9]\d*))?$/.exec(text) ?? refuse('Expected WIDTHxHEIGHT or WIDTHxHEIGHTxCHANNELS.');
  return { width: Number(width), height: Number(height), channels: Number(channels) };
}
