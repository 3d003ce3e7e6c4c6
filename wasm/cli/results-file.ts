import { appendFileSync, existsSync, readFileSync, truncateSync } from 'node:fs';
import { InputError } from '../api/errors.ts';
import { accessing } from './files.ts';

interface Key {
  onnx: string;
  vnnlib: string;
  method?: string;
  arithmetic?: string;
}

interface Line extends Key {
  /** A hash of the model and the property, which may change under their paths. */
  question?: string;
  verdict?: string;
  reason?: string | null;
}

const keyOf = ({ onnx, vnnlib, method, arithmetic }: Key) => JSON.stringify([onnx, vnnlib, method, arithmetic]);

function parseLine(line: string): Line | null {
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
  private readonly finished = new Map<string, Line>();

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
      if (result.verdict && result.reason !== 'cancelled') this.finished.set(keyOf(result), result);
    }
    accessing('write', path, () => {
      if (isTorn) truncateSync(path, bytes.lastIndexOf('\n') + 1);
      appendFileSync(path, isTorn || tail === '' ? '' : '\n');
    });
  }

  /** Refuses to go on from a verdict on other files, which would stay there as this instance's. */
  async has(key: Key, hashQuestion: () => Promise<string>): Promise<boolean> {
    const line = this.finished.get(keyOf(key));
    if (!line || line.question === (await hashQuestion())) return line !== undefined;
    throw new InputError(
      `${key.onnx} or ${key.vnnlib} has changed since its result in ${this.path}; give --output another file`,
    );
  }

  append(result: Line): void {
    accessing('write', this.path, () => appendFileSync(this.path, `${JSON.stringify(result)}\n`));
  }
}
