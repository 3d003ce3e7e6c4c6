import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { polycert, scratch } from '../cli/polycert.ts';

const QUICK_BUDGET = 2000;
const CONTRADICTS = { sat: 'certified', 'never-certified': 'certified', unsat: 'falsified' };

export const readCsv = (path) => Papa.parse(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true }).data;

/** One run's options, and what it has found. */
export class Run {
  failures: string[] = [];
  notes: string[] = [];
  files = scratch();

  constructor(
    readonly corpus: string,
    readonly options,
  ) {}

  path(...parts) {
    return join(this.corpus, ...parts);
  }

  /** The rows that the options ask for; in a quick run, every `quickStride`th. */
  select(rows, name, quickStride = 1) {
    const { match = '', quick, every = quick ? quickStride : 1 } = this.options;
    return rows.filter((row) => new RegExp(match).test(name(row))).filter((_, index) => index % every === 0);
  }

  /** The options that limit a search. */
  limits(usualTimeout) {
    const { quick, timeout, budget = quick && !timeout ? QUICK_BUDGET : undefined } = this.options;
    return budget ? ['--budget', `${budget}`] : ['--timeout', `${timeout ?? usualTimeout}`];
  }

  /** The command's JSON lines, of which there must be `count`. */
  async results(args, count) {
    const threads = this.options.threads ? ['--threads', this.options.threads] : [];
    const { lines, code, stderr } = await polycert([...args, ...threads, '--json']);
    const error = `exit ${code}: ${stderr.trim().split('\n').at(-1)}`;
    return Array.from({ length: count }, (_, index) => lines[index] ?? { error });
  }

  expect(condition, failure) {
    if (!condition) this.failures.push(failure);
  }

  /**
   * Judges cases of {name, expected, result, mayBeRefused, replay}, and prints their row of the table.
   * `replay` resolves to whether the counterexample holds in onnxruntime, or null if that cannot run the model.
   */
  async judge(set, method, cases) {
    if (cases.length === 0) return;
    let replayed = 0;
    for (const { name, expected, result, mayBeRefused, replay } of cases) {
      const where = `${set}, ${method}, ${name}`;
      this.expect(!result.error || mayBeRefused, `${where}: ${result.error}`);
      this.expect(
        !result.verdict || result.verdict !== CONTRADICTS[expected],
        `${where}: ${result.verdict}, but is ${expected}`,
      );
      if (result.verdict === 'falsified' && replay) {
        const holds = await replay(result.counterexample);
        this.expect(holds !== false, `${where}: the counterexample does not replay`);
        replayed += Number(holds === true);
      }
      const { counterexample, bounds, prediction, margins, ...brief } = result;
      if (this.options.results)
        appendFileSync(this.options.results, `${JSON.stringify({ set, name, expected, ...brief })}\n`);
    }
    const count = (rows, ...verdicts) => rows.filter(({ result }) => verdicts.includes(result.verdict)).length;
    const known = cases.filter(({ expected, mayBeRefused }) => ['sat', 'unsat'].includes(expected) && !mayBeRefused);
    const seconds = cases.reduce(
      (sum, { result: { seconds } }) => sum + (seconds ? seconds.load + seconds.analysis : 0),
      0,
    );
    const cells = [
      ...[set, method, cases.length, count(cases, 'certified'), count(cases, 'falsified')],
      count(cases, 'certified', 'falsified'),
      known.length > 0 ? `${count(known, 'certified', 'falsified')} of ${known.length}` : '',
      replayed,
      seconds.toFixed(1),
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
}
