import type { Model, Options } from '../../../wasm/api/engine.ts';
import type { LocalProblem, Region } from '../../../wasm/api/problem.ts';
import type { Verdict } from '../../../wasm/api/report.ts';
import type { Example } from '../../../wasm/inputs/dataset.ts';
import { withExample } from '../input/example.ts';

/** The rows of a data file, or the gallery's samples. */
export interface Rows {
  name: string;
  count: number;
  labelled: boolean;
  examples(from: number, count: number): Promise<Example[]>;
  show(row: number): unknown;
}

export interface RowResult {
  label?: number;
  predicted?: number;
  verdict: Verdict;
  margin: number | null;
  seconds: number;
  error?: string;
}

export interface Question {
  network: Model;
  problem: LocalProblem;
  rows: Rows;
  count: number;
}

const rowsPerBatch = 64;
/** One hard row does not hold up the rest. */
export const secondsPerRow = 2;

/** The first `count` rows' results, each in `region` moved to that row. */
export async function* verifyRows(
  { network, problem, rows, count }: Question,
  region: Region,
  options: Options,
  signal: AbortSignal,
): AsyncGenerator<RowResult> {
  for (let from = 0; from < count && !signal.aborted; from += rowsPerBatch) {
    const examples = await rows.examples(from, Math.min(rowsPerBatch, count - from));
    const problems = examples.map((example) => withExample({ ...problem, region }, example));
    let index = 0;
    for await (const result of network.verifyMany(problems, { timeout: secondsPerRow, ...options }, signal)) {
      if (signal.aborted) return;
      const { label } = examples[index++] ?? {};
      if ('error' in result) yield { label, verdict: 'unknown', margin: null, seconds: 0, error: result.error };
      else
        yield {
          label,
          predicted: result.prediction.class,
          verdict: result.verdict,
          margin: result.margin,
          seconds: result.seconds.analysis,
        };
    }
  }
}

export const isWrong = ({ label, predicted }: RowResult) => label !== undefined && predicted !== label;

export const shareOf = (results: RowResult[], test: (result: RowResult) => boolean) =>
  results.filter(test).length / results.length;

/** Certified accuracy, where there are labels: a row counts only if the network also gets it right. */
export const certifiedShare = (results: RowResult[]) =>
  shareOf(results, (result) => result.verdict === 'certified' && !isWrong(result));
