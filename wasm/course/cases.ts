/** The files that go to and come from a student's own verifier. */
import { strToU8, type Zippable, zipSync } from 'fflate';
import { InputError } from '../api/errors.ts';
import type { Verdict } from '../api/report.ts';
import { readCells } from '../inputs/cells.ts';
import type { InputFile } from '../inputs/dataset.ts';
import { naming, quote, readText } from '../inputs/file.ts';
import { parseNumber } from '../inputs/numbers.ts';
import { writeCsv } from '../inputs/write-csv.ts';
import type { TaskOf } from './assignment.ts';
import { writeJson } from './documents.ts';
import type { Posed } from './kinds/kind.ts';
import type { Result } from './kinds/verifier.ts';
import { readTyped } from './numbers.ts';

type Exam = Posed<TaskOf<'verifier'>>;

const headers = { bounds: ['case', 'output', 'lower', 'upper'], verdicts: ['case', 'verdict'] };

/** What verifiers print. In VNN-LIB's terms, "unsat" means that the property holds. */
const verdictWords: [Verdict, RegExp][] = [
  ['certified', /^(?:certified|verified|unsat|holds|safe)$/i],
  ['falsified', /^(?:falsified|violated|sat|unsafe)$/i],
  ['unknown', /^(?:unknown|not verified|not certified|timeout|timed-out)$/i],
];

/** The network, each case as JSON and where possible as VNN-LIB, and a table to fill in. */
export async function zipCases({ task, network, model, lab, cases = [] }: Exam): Promise<Uint8Array> {
  const { onnx, weights } = await lab.filesOf(network);
  const files: Zippable = { ...weights, 'network.onnx': onnx };
  const lines: (string | number)[][] = [headers[task.asks]];
  for (const [at, problem] of cases.entries()) {
    files[`case-${at + 1}.json`] = strToU8(writeJson(problem));
    const vnnlib = await model
      .toVnnlib(problem)
      .catch((error) => (error instanceof InputError ? '' : Promise.reject(error)));
    if (vnnlib) files[`case-${at + 1}.vnnlib`] = strToU8(vnnlib);
    if (task.asks === 'verdicts') lines.push([at + 1, 'unknown']);
    else for (let output = 0; output < model.info.outputSize; output++) lines.push([at + 1, output, '', '']);
  }
  return zipSync({ ...files, 'results.csv': strToU8(writeCsv(lines)) });
}

/** NumPy and pandas write whole numbers as floats too, such as 1.0 or 1.000e+00. */
const asIndex = (cell: string) =>
  /^\d/.test(cell) && Number.isInteger(parseNumber(cell)) ? parseNumber(cell) : undefined;

/** Reads results.csv. A case that it does not mention is left without a result. */
export function readResults(file: InputFile, { task, model, cases = [] }: Exam): Promise<Result[]> {
  return naming(file.name, async () => {
    const wanted = headers[task.asks];
    const text = (await readText(file, 'a CSV file')).trimEnd();
    const delimiter = /[;\t]/.exec(text.trimStart().split(/[\r\n]/, 1)[0] ?? '')?.[0] ?? ',';
    const lines = readCells(text, { delimiter }).rows;
    const start = lines.findIndex((line) => line.some(Boolean));
    const places = wanted.map(
      (name) => lines[start]?.findIndex((cell) => cell.replace(/^#\s*/, '').toLowerCase() === name) ?? -1,
    );
    if (places.includes(-1)) throw new InputError(`its first line must name the columns ${wanted.join(', ')}`);
    const results: Result[] = cases.map(() => ({}));
    for (const [index, line] of lines.entries()) {
      if (index <= start || !line.some(Boolean)) continue;
      const fault = (text: string) => new InputError(`line ${index + 1}: ${text}`);
      if (line.slice(lines[start]?.length).some(Boolean)) throw fault('it has more cells than the first line');
      const [name = '', second = '', ...ends] = places.map((place) => line[place] ?? '');
      const result = results[(asIndex(name) ?? Number(/^(?:case-)?(\d+)(?:\.[a-z]+)?$/i.exec(name)?.[1])) - 1];
      if (!result) throw fault(`${quote(name)} is not a case from 1 to ${cases.length}`);
      if (task.asks === 'verdicts') {
        if (result.verdict) throw fault(`case ${name} is given twice`);
        result.verdict = verdictWords.find(([, words]) => words.test(second))?.[0];
        if (!result.verdict) throw fault(`${quote(second)} is not certified, falsified or unknown`);
      } else if (ends.some(Boolean)) {
        const output = asIndex(second) ?? Infinity;
        if (output >= model.info.outputSize)
          throw fault(`${quote(second)} is not an output from 0 to ${model.info.outputSize - 1}`);
        if (result.lower?.[output] !== undefined) throw fault(`output ${output} of case ${name} is given twice`);
        for (const [at, side] of (['lower', 'upper'] as const).entries()) {
          const bound = readTyped(ends[at] ?? '');
          if (Number.isNaN(bound)) throw fault(`the ${side} bound ${quote(ends[at] ?? '')} is not a finite number`);
          result[side] ??= [];
          result[side][output] = bound;
        }
      }
    }
    const partial = results.findIndex(({ lower }) => lower && lower.flat().length < model.info.outputSize);
    if (partial >= 0) throw new InputError(`case ${partial + 1} needs bounds for all ${model.info.outputSize} outputs`);
    if (results.every((result) => Object.keys(result).length === 0)) throw new InputError('it holds no results yet');
    return results;
  });
}
