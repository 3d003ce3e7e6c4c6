import { dirname, isAbsolute, join } from 'node:path';
import { InputError } from '../api/errors.ts';
import { readCells } from '../inputs/cells.ts';
import { quote, readText } from '../inputs/file.ts';
import { parseNumber } from '../inputs/numbers.ts';
import { isFolder, readFile } from './files.ts';

export interface Instance {
  /** As the manifest spells them. */
  onnx: string;
  vnnlib: string;
  timeout?: number;
  /** Why the row cannot be run. */
  fault?: string;
}

const COLUMN_NAMES = {
  onnx: /^(?:onnx|model|network)(?:[ _-]?(?:file|path))?$/i,
  vnnlib: /^(?:vnn-?lib|property|spec)(?:[ _-]?(?:file|path))?$/i,
  timeout: /^time[ _-]?(?:out|limit)\b|^timeout_/i,
};

const findColumns = (cells: string[]) =>
  Object.values(COLUMN_NAMES).map((name) => cells.findIndex((cell) => name.test(cell)));
const isHeader = (cells: string[]) => !findColumns(cells).slice(0, 2).includes(-1);
const namesFiles = (cells: string[]) => cells.some((cell) => /\.(?:onnx|vnnlib)(?:\.gz)?$/i.test(cell));

/** A VNN-COMP benchmark's folder stands for its manifest. */
export const manifestAt = (path: string) => (isFolder(path) ? join(path, 'instances.csv') : path);

/** Where a manifest's path leads. It may have been written on Windows. */
export function resolveFrom(manifestPath: string, spelled: string): string {
  return isAbsolute(spelled) ? spelled : join(dirname(manifestPath), spelled.replaceAll('\\', '/'));
}

function splitRows(text: string, delimiter?: string): { cells: string[]; line: number }[] {
  const { rows } = readCells(text, { delimiter });
  return rows
    .map((cells, index) => ({ cells, line: index + 1 }))
    .filter(({ cells }) => cells.some((cell) => cell !== '') && (!cells[0]?.startsWith('#') || isHeader(cells)));
}

export async function readManifest(path: string): Promise<Instance[]> {
  const text = await readText(readFile(path), 'a manifest');
  // Whatever follows a file's name is the delimiter.
  const delimiter = /\.(?:onnx|vnnlib)(?:\.gz)?"? *([,;\t|])/i.exec(text)?.[1];
  // With semicolons, "1.200" is taken as the longer time.
  const [mark, otherMark] = delimiter === ';' ? ([',', '.'] as const) : (['.', ','] as const);
  const rows = splitRows(text, delimiter);
  const header = rows.find(({ cells }) => isHeader(cells));
  const start = header ? rows.indexOf(header) + 1 : rows.findIndex(({ cells }) => namesFiles(cells));
  const body = rows.slice(start).filter(({ cells }) => !isHeader(cells));
  const isNote = ({ cells }: (typeof rows)[number]) => !namesFiles(cells) && cells.filter(Boolean).length === 1;
  while (body.length > 0 && isNote(body.at(-1) as (typeof rows)[number])) body.pop();
  if (start < 0 || body.length === 0)
    throw new InputError(`${path} has no rows of the form model.onnx,property.vnnlib,timeout`);
  const first = Math.max(0, body[0]?.cells.findIndex((cell) => /\.onnx(?:\.gz)?$/i.test(cell)) ?? 0);
  const columns = header ? findColumns(header.cells) : [first, first + 1, first + 2];

  return body.map(({ cells, line }) => {
    const [onnx = '', vnnlib = '', seconds = ''] = columns.map((column) => cells[column]);
    const timeout = seconds === '' ? undefined : parseNumber(seconds, mark) || parseNumber(seconds, otherMark);
    const fault = (cause: string) => ({ onnx, vnnlib, fault: `${path}, line ${line}: ${cause}` });
    if (onnx === '' || vnnlib === '') return fault('expected a model and a property');
    if (timeout !== undefined && !(timeout > 0))
      return fault(`the timeout ${quote(seconds)} is not a number above zero`);
    return { onnx, vnnlib, timeout };
  });
}
