import { appendFileSync, existsSync, readFileSync, truncateSync } from 'node:fs';
import { InputError } from '../api/errors.ts';
import { accessing } from './files.ts';

interface Key {
  onnx: string;
  vnnlib: string;
  method?: string;
  arithmetic?: string;
}

const keyOf = ({ onnx, vnnlib, method, arithmetic }: Key) => JSON.stringify([onnx, vnnlib, method, arithmetic]);

function parseLine(line: string): (Key & { verdict?: string; reason?: string }) | null {
  try {
    const result = JSON.parse(line);
    return typeof result.onnx === 'string' ? result : null;
  } catch {
    return null;
  }
}

/** JSON lines that a batch appends to, and resumes from. Each line is one write, so shards may share a file. */
export class ResultsFile {
  private readonly path: string;
  private readonly finished = new Set<string>();

  constructor(path: string) {
    this.path = path;
    const bytes = accessing('write', path, () => (existsSync(path) ? readFileSync(path) : Buffer.of()));
    const lines = bytes.toString().split('\n');
    const tail = lines.at(-1) ?? '';
    const isTorn = /^\{(?:"onnx":|"?o?n?n?x?"?$)/.test(tail) && !parseLine(tail);
    for (const [index, line] of lines.slice(0, isTorn ? -1 : undefined).entries()) {
      if (line.trim() === '') continue;
      const result = parseLine(line);
      if (!result)
        throw new InputError(`${path}, line ${index + 1} is not a batch's result; give --output another file`);
      if (result.verdict && result.reason !== 'cancelled') this.finished.add(keyOf(result));
    }
    accessing('write', path, () => {
      if (isTorn) truncateSync(path, bytes.lastIndexOf('\n') + 1);
      appendFileSync(path, isTorn || tail === '' ? '' : '\n');
    });
  }

  has(key: Key): boolean {
    return this.finished.has(keyOf(key));
  }

  append(result: Key): void {
    accessing('write', this.path, () => appendFileSync(this.path, `${JSON.stringify(result)}\n`));
  }
}
