/** onnxruntime-web, as the judge of what a model computes. */

import { readFileSync } from 'node:fs';
import * as ort from 'onnxruntime-web';

ort.env.wasm.numThreads = 1;
ort.env.logLevel = 'fatal';

let latest: { path: string; session: ort.InferenceSession | null } | undefined;

/** All outputs end to end, for all inputs end to end. Null if onnxruntime refuses the model. */
export async function runModel(path: string, input: number[]): Promise<number[] | null> {
  if (latest?.path !== path) {
    await latest?.session?.release();
    const bytes = readFileSync(path);
    latest = { path, session: await ort.InferenceSession.create(bytes, { logSeverityLevel: 4 }).catch(() => null) };
  }
  const { session } = latest;
  if (!session) return null;
  const rest = [...input];
  const feeds = session.inputMetadata.map(({ name, type, shape }) => {
    const lengths = shape.map((length) => (typeof length === 'number' && length > 0 ? length : 1));
    const values = rest.splice(
      0,
      lengths.reduce((size, length) => size * length, 1),
    );
    return [name, new ort.Tensor(type, values, lengths)];
  });
  const outputs = await session.run(Object.fromEntries(feeds));
  return session.outputNames.flatMap((name) => Array.from(outputs[name].data, Number));
}

export const isFloat32 = (values: number[]) => values.every((value) => Math.fround(value) === value);

/** Whether the picture lies in the clipped ball, and some other class ties with the label or beats it. */
export async function replayPicture(path, { input }, centre: number[], eps: number, label: number) {
  const output = await runModel(path, input);
  const inside = input.every(
    (value, at) => value >= Math.max(0, centre[at] - eps) && value <= Math.min(1, centre[at] + eps),
  );
  return (
    output && inside && isFloat32(input) && output.some((score, rival) => rival !== label && score >= output[label])
  );
}
