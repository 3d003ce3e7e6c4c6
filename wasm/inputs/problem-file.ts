import type { Problem } from '../api/problem.ts';
import { parseProblem } from '../api/schema.ts';
import type { InputFile } from './dataset.ts';
import { decoding, naming, readText } from './file.ts';

/** A VNN-LIB property, or a Problem that was saved as JSON. */
export async function readProblem(file: InputFile): Promise<Problem> {
  const text = await readText(file, 'a VNN-LIB property', 'vnnlib', 'problem');
  if (!/^\s*\{/.test(text)) return { version: 1, kind: 'vnnlib', text };
  return naming(file.name, () => parseProblem(decoding('JSON', () => JSON.parse(text))));
}
