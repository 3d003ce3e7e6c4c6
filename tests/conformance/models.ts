/** Every model in the corpus loads, and computes what onnxruntime computes. */

import { readdirSync, readFileSync } from 'node:fs';
import { createEngine } from '../../dist/node.js';
import type { Run } from './run.ts';
import { runModel } from './runtime.ts';

/** Of the largest output: two float32 executions differ in their order of summation. */
const AGREEMENT = 1e-3;
const MAY_BE_REFUSED = /^wild.(?:vit|unsupported)/;

export async function checkModels(run: Run) {
  const engine = await createEngine({ threads: 1 });
  const names = readdirSync(run.corpus, { recursive: true })
    .filter((name) => /^(?!rounding).*\.onnx$/.test(name))
    .sort();
  const counts = { match: 0, unjudged: 0, refused: 0 };
  for (const name of run.select(names, String, 5)) {
    const model = await engine.load(readFileSync(run.path(name))).catch((error) => {
      run.expect(MAY_BE_REFUSED.test(name) && error.name === 'InputError', `${name}: ${error.message}`);
      counts.refused += 1;
    });
    if (!model) continue;
    const input = Array.from({ length: model.info.inputSize }, (_, index) => Math.fround(((index + 1) * 0.618) % 1));
    const [ours, theirs] = [await model.evaluate(input), await runModel(run.path(name), input)];
    await model.dispose();
    const allowed = AGREEMENT * Math.max(...(theirs ?? []).map(Math.abs));
    const agrees = theirs?.length === ours.length && theirs.every((value, at) => Math.abs(value - ours[at]) <= allowed);
    run.expect(!theirs || agrees, `${name}: its outputs are not onnxruntime's`);
    counts.match += Number(agrees);
    counts.unjudged += Number(!theirs);
  }
  await engine.dispose();
  run.notes.push(
    `${counts.match} models match onnxruntime, ${counts.unjudged} load but do not run in it, and ${counts.refused} are refused.`,
  );
}
