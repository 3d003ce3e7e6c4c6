import { InputError } from '../api/errors.ts';
import { isLabelName, pickColumns } from './columns.ts';
import type { Line } from './csv.ts';
import type { ReadOptions, Samples, Target } from './dataset.ts';
import { decoding, quote } from './file.ts';
import { mistaken } from './kinds.ts';
import { checkLabel, classNamed } from './labels.ts';
import { parseNumber } from './numbers.ts';
import { splitTensor, type Tensor } from './tensor.ts';

type JsonObject = Record<string, unknown>;

const MAX_DEPTH = 8;
const INPUT_KEY = /^(?:inputs?|values|pixels|images?|features|data|rows|examples|x|counterexample)$/i;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const toNumber = (value: unknown) =>
  typeof value === 'number' ? value : typeof value === 'string' ? parseNumber(value) : Number.NaN;

function inWords(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  return isObject(value) ? 'an object' : quote(String(value));
}

/** One document, or one on each line. */
export function parseJson(text: string): unknown {
  const lines = text.trim().split(/\s*[\r\n]\s*/);
  const oneEach = lines.length > 1 && lines.every((line) => /^(?:\{.*\}|\[.*\])$/.test(line));
  return decoding('JSON', () => (oneEach ? lines.map((line) => JSON.parse(line)) : JSON.parse(text)));
}

export function toTensor(nested: unknown): Tensor {
  const shape: number[] = [];
  for (let level = nested; Array.isArray(level); level = level[0]) {
    if (shape.push(level.length) > MAX_DEPTH) throw new InputError(`arrays are nested more than ${MAX_DEPTH} deep`);
  }
  const values: number[] = [];
  const path: number[] = [];
  const refuse = (found: string) => new InputError(`at [${path.join('][')}]: ${found}`);
  const visit = (item: unknown): void => {
    const length = shape[path.length];
    if (length === undefined) {
      const value = toNumber(item);
      if (!Number.isFinite(value)) throw refuse(`${inWords(item)} is not a number`);
      values.push(value);
      return;
    }
    if (!Array.isArray(item) || item.length !== length) throw refuse(`expected ${length} values, as in the first row`);
    item.forEach((child, index) => {
      path.push(index);
      visit(child);
      path.pop();
    });
  };
  visit(nested);
  return { shape, data: Float64Array.from(values) };
}

/** Under which key the object holds its numbers, if it is not a flat record of features. */
function inputKey(object: JsonObject): string | undefined {
  const keys = Object.keys(object).filter((key) => typeof object[key] === 'object' && object[key] !== null);
  const others = keys.filter((key) => key !== labelKey(object));
  if (others.length === 0) return undefined;
  const key = others.find((candidate) => INPUT_KEY.test(candidate)) ?? (others.length === 1 ? others[0] : undefined);
  if (key === undefined) throw new InputError(`found ${others.slice(0, 5).map(quote).join(', ')} but no "input"`);
  return key;
}

const labelKey = (object: JsonObject) => Object.keys(object).find((key) => isLabelName(key) || /^y$/i.test(key));

function labelsOf(object: JsonObject): unknown[] {
  const key = labelKey(object);
  return key === undefined || object[key] === null ? [] : [object[key]].flat();
}

function withLabels(samples: Samples, labels: unknown[], target: Target, options: ReadOptions): Samples {
  if (labels.length === 0 || options.labelColumn === 'none') return samples;
  if (labels.length !== samples.count) throw new InputError(`has ${samples.count} inputs but ${labels.length} labels`);
  return { ...samples, labels: toClasses(labels, target, options) };
}

export function toClasses(labels: unknown[], target: Target, options: ReadOptions): number[] {
  return labels.map((label, row) => {
    const where = `row ${row}`;
    if (isObject(label)) throw new InputError(`${where}: an object is not a label`);
    const value = toNumber(label);
    const isWord = Number.isNaN(value);
    return checkLabel(isWord ? classNamed(String(label), options.classNames ?? [], where) : value, target, where);
  });
}

/** Records such as {"speed": 3, "label": 1} are a table whose columns are in the first record's order. */
function readRecords(records: JsonObject[], target: Target, options: ReadOptions): Samples {
  const header = Object.keys(records[0] as JsonObject);
  const rows = records.map((record, number): Line => {
    const values = Float64Array.from(header, (key) => toNumber(record[key]));
    const words = header.flatMap((key, column) =>
      Number.isFinite(values[column]) ? [] : [[column, String(record[key] ?? '')] as const],
    );
    return { number, values, words: new Map(words) };
  });
  return pickColumns({ header, rows, unit: 'row' }, target, options);
}

function readDocument(document: unknown, target: Target, options: ReadOptions, depth: number): Samples {
  if (depth > MAX_DEPTH) throw new InputError(`objects are nested more than ${MAX_DEPTH} deep`);
  if (isObject(document)) {
    const key = inputKey(document);
    if (key === undefined) return readRecords([document], target, options);
    return withLabels(readDocument(document[key], target, options, depth + 1), labelsOf(document), target, options);
  }
  if (!Array.isArray(document) || !isObject(document[0]) || !document.every(isObject)) {
    return splitTensor(toTensor(document), target, options);
  }
  const key = inputKey(document[0]);
  if (key === undefined) return readRecords(document, target, options);
  const inputs = document.map((example) => example[key]);
  return withLabels(readDocument(inputs, target, options, depth + 1), document.flatMap(labelsOf), target, options);
}

export function readJson(text: string, target: Target, options: ReadOptions): Samples {
  const document = parseJson(text);
  // A verdict on its input alone would pass for that of the whole problem.
  if (isObject(document) && document.kind === 'local') throw new InputError(mistaken('problem', 'an input'));
  return readDocument(document, target, options, 0);
}
