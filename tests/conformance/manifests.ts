/** The sets that are manifests of VNN-LIB instances. */

import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { type Run, readCsv } from './run.ts';
import { isFloat32, runModel } from './runtime.ts';
import { satisfies } from './vnnlib.ts';

/** A peer's margin above this is no accident of rounding, so DeepPoly must prove the instance too. */
const CLEAR_MARGIN = 0.05;

const nameOf = ({ onnx, vnnlib }) => `${onnx} ${vnnlib}`;
const rowsOf = (run: Run, set: string) => readCsv(run.path(set, 'instances.csv'));

async function replay(onnx: string, vnnlib: string, { input }) {
  const output = await runModel(onnx, input);
  const bytes = readFileSync(vnnlib);
  return (
    output && isFloat32(input) && satisfies(`${vnnlib.endsWith('.gz') ? gunzipSync(bytes) : bytes}`, input, output)
  );
}

async function batch(run: Run, set: string, rows, args: string[]) {
  if (rows.length === 0) return [];
  const paths = rows.map(({ onnx, vnnlib }) => [run.path(set, onnx), run.path(set, vnnlib)]);
  const results = await run.results(
    ['batch', run.files.write('instances.csv', Papa.unparse(paths)), ...args],
    rows.length,
  );
  return rows.map((row, index) => ({
    ...row,
    name: nameOf(row),
    result: results[index],
    mayBeRefused: row.benchmark === 'vit',
    replay: (counterexample) => replay(...paths[index], counterexample),
  }));
}

export async function checkCompetition(run: Run) {
  const rows = rowsOf(run, 'vnncomp2021');
  const bounded = await batch(run, 'vnncomp2021', run.select(rows, nameOf), ['--method', 'deeppoly']);
  await run.judge('vnncomp2021', 'deeppoly', bounded);
  const clear = bounded.filter((row) => Math.max(Number(row.crown_margin), Number(row.elina_margin)) > CLEAR_MARGIN);
  for (const { name, result } of clear) {
    run.expect(result.verdict === 'certified', `${name}: a peer proves it, but deeppoly's margin is ${result.margin}`);
  }
  run.notes.push(
    `${clear.length} vnncomp2021 instances have a peer's margin above ${CLEAR_MARGIN}; deeppoly must prove them.`,
  );

  const groups = [
    ['acasxu', (row) => row.benchmark === 'acasxu', 116, 5],
    ['test', (row) => row.benchmark === 'test', 30, 1],
    ['others', (row) => !['acasxu', 'test'].includes(row.benchmark), 30, 7],
  ];
  for (const [group, belongs, timeout, quickStride] of groups) {
    const chosen = run.select(rows.filter(belongs), nameOf, quickStride);
    await run.judge(`vnncomp2021 ${group}`, 'complete', await batch(run, 'vnncomp2021', chosen, run.limits(timeout)));
  }
}

export async function checkWild(run: Run) {
  const rows = rowsOf(run, 'wild').filter(
    ({ benchmark }) => !run.options.quick || !['vit', 'yolo'].includes(benchmark),
  );
  await run.judge('wild', 'complete', await batch(run, 'wild', run.select(rows, nameOf, 2), run.limits(30)));
}

export async function checkRounding(run: Run) {
  const rows = run.select(rowsOf(run, 'rounding'), nameOf);
  const judge = async (method, arithmetic) => {
    const cases = await batch(run, 'rounding', rows, [
      '--method',
      method,
      '--arithmetic',
      arithmetic,
      ...run.limits(10),
    ]);
    const expected = (row) => (arithmetic === 'exact' ? row.in_exact_arithmetic : row.expected);
    await run.judge(
      'rounding',
      `${method}, ${arithmetic}`,
      cases.map((row) => ({ ...row, expected: expected(row) })),
    );
    return cases;
  };
  for (const method of ['interval', 'zonotope', 'deeppoly', 'optimized', 'complete']) await judge(method, 'float32');
  for (const { name, result } of await judge('complete', 'exact')) {
    run.expect(
      !name.startsWith('needle') || result.verdict === 'falsified',
      `${name}: not falsified in exact arithmetic`,
    );
  }
}
