/** The file that the input came from. The input itself is in the document; this lets it be read another way. */
import { batch, computed, effect, signal } from '@preact/signals';
import { wrap } from 'comlink';
import { InputError } from '../../../wasm/api/errors.ts';
import type { LocalProblem } from '../../../wasm/api/problem.ts';
import type { Example, InputFile, ReadOptions, Target } from '../../../wasm/inputs/dataset.ts';
import { samePicture } from '../model/pose.ts';
import { editProblem, localProblem, model, requested } from '../state/workbench.ts';
import { withExample } from './example.ts';
import { ask } from './question.ts';
import type { Reader, Summary } from './reader.worker.ts';

export interface SourceFiles {
  file: InputFile;
  labels?: InputFile;
  options: ReadOptions;
  target: Target;
}

export interface Source extends Summary {
  files: SourceFiles;
  examples(from: number, count: number): Promise<Example[]>;
  /** The first row with these values, or -1. */
  find(values: number[]): Promise<number>;
  close(): void;
  /** Which row each input that was handed out is. */
  rows: WeakMap<number[], number>;
}

const opened = signal<Source | null>(null);

function fits({ target }: SourceFiles): boolean {
  const info = model.value?.info;
  return (
    info?.inputSize === target.inputSize &&
    info.outputSize === target.outputSize &&
    samePicture(info.picture, target.picture)
  );
}

export const source = computed(() => (opened.value && fits(opened.value.files) ? opened.value : null));

/** The row of `source` that is on screen, if the input is one. */
export const row = computed(() => source.value?.rows.get(localProblem.value?.input.values ?? []));

effect(() => {
  const current = opened.value;
  return () => current?.close();
});

/** Reads a file, asking the user where it is ambiguous. */
export async function readSource(given: SourceFiles): Promise<Source> {
  const worker = new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' });
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener('error', () => reject(new InputError(`The reader for ${given.file.name} stopped.`)));
  });
  const reader = wrap<Reader>(worker);
  try {
    for (let files = given; ; ) {
      const reading = await Promise.race([reader.read(files), failure]);
      if ('summary' in reading) {
        const { examples, find } = reader;
        return { ...reading.summary, files, examples, find, close: () => worker.terminate(), rows: new WeakMap() };
      }
      const { options } = await ask(reading.question, reading.choices);
      const ignoreColumns = [...(files.options.ignoreColumns ?? []), ...(options.ignoreColumns ?? [])];
      files = { ...files, options: { ...files.options, ...options, ignoreColumns } };
    }
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

export function adoptSource(read: Source | null) {
  opened.value = read;
}

async function exampleAt(from: Source, index: number): Promise<Example> {
  const [example] = (await from.examples(index, 1)) as [Example];
  from.rows.set(example.input.values, index);
  return example;
}

export async function poseExample(problem: LocalProblem, from: Source, index: number): Promise<LocalProblem> {
  const posed = withExample(problem, await exampleAt(from, index));
  return { ...posed, featureNames: from.featureNames ?? posed.featureNames };
}

export async function showRow(index: number, from = source.peek()) {
  const loaded = requested.peek()?.loaded;
  const example = from && (await exampleAt(from, index));
  if (!example || loaded !== requested.peek()?.loaded) return;
  batch(() => {
    editProblem((problem) => (problem.kind === 'local' ? withExample(problem, example) : problem));
    adoptSource(from);
  });
}

/** Reads the same file again with other options. If they do not suit it, nothing changes. */
export async function reread(changes: ReadOptions) {
  const files = source.peek()?.files;
  if (!files) return;
  const read = await readSource({ ...files, options: { ...files.options, ...changes } });
  await showRow(Math.min(row.peek() ?? 0, read.count - 1), read);
}

/** After a reload: finds the restored input among the file's rows, and leaves the document as it is. */
export async function restoreSource(files: SourceFiles) {
  const values = localProblem.peek()?.input.values;
  if (!values || !fits(files)) return;
  const read = await readSource(files);
  const index = await read.find(values);
  if (index >= 0) read.rows.set(values, index);
  if (opened.peek()) read.close();
  else adoptSource(read);
}
