/** Holds one data file, so that reading a large one never freezes the page. */
import { expose } from 'comlink';
import { AmbiguousInput, type Choice, type Dataset, readInputs } from '../../../wasm/inputs/index.ts';
import type { SourceFiles } from './source.ts';

export type Summary = Omit<Dataset, 'example'>;
export type Reading = { summary: Summary } | { question: string; choices: Choice[] };

let dataset: Dataset | undefined;

const reader = {
  async read({ file, target, options, labels }: SourceFiles): Promise<Reading> {
    try {
      dataset = await readInputs(file, target, options, labels);
    } catch (error) {
      if (error instanceof AmbiguousInput) return { question: error.message, choices: error.choices };
      throw error;
    }
    const { example: _, ...summary } = dataset;
    return { summary };
  },
  examples: (from: number, count: number) =>
    Array.from({ length: count }, (_, row) => (dataset as Dataset).example(from + row)),
  find(values: number[]): number {
    for (let row = 0; dataset && row < dataset.count; row++) {
      if (dataset.example(row).input.values.every((value, index) => value === values[index])) return row;
    }
    return -1;
  },
};

export type Reader = typeof reader;

expose(reader);
