/**
 * A counterexample, stored against its problem. Most of its values sit at an end of their range, so naming the end
 * takes under two bits where the value would take 32. The anchors are only guesses that save space: a value that
 * matches none is stored in full.
 */
import * as z from 'zod/mini';
import type { Problem } from '../api/problem.ts';
import type { Counterexample } from '../api/report.ts';
import { numbersSchema } from '../api/schema.ts';

export const witnessSchema = z.object({
  /** For each input: 0 as it was, 1 at its lower end, 2 at its upper end, 3 the next of `others`. */
  anchors: numbersSchema,
  others: numbersSchema,
  parameters: z.optional(z.record(z.string(), z.number())),
});

export type PackedWitness = z.infer<typeof witnessSchema>;
export type Witness = Omit<Counterexample, 'output'>;

const unanchored = 3;
const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

/** The least float32 that is not below `value`. */
function float32Above(value: number): number {
  float[0] = value;
  if (Math.fround(value) < value) bits[0] = (bits[0] ?? 0) + (value > 0 ? 1 : -1);
  return float[0];
}

function anchorsAt(problem: Problem, index: number): number[] {
  if (problem.kind === 'vnnlib') return [];
  const { input, region } = problem;
  const value = input.values[index] ?? 0;
  let [lower, upper] = input.picture?.range ?? [-Infinity, Infinity];
  if (region.noise?.kind === 'linf') {
    const { eps, mask } = region.noise;
    const channelsLast = input.picture?.layout === 'channels-last';
    const place =
      mask && (channelsLast ? Math.floor((index * mask.length) / input.values.length) : index % mask.length);
    const reach = place === undefined ? eps : eps * ((mask?.[place] ?? 0) / 255);
    [lower, upper] = [Math.max(lower, value - reach), Math.min(upper, value + reach)];
  } else if (region.noise?.kind === 'box') {
    [lower, upper] = [region.noise.lower[index] ?? 0, region.noise.upper[index] ?? 0];
  }
  return [Math.fround(value), float32Above(lower), -float32Above(-upper)];
}

export function packWitness(problem: Problem, { input, parameters }: Witness): PackedWitness {
  const others: number[] = [];
  const anchors = input.map((value, index) => {
    const anchor = anchorsAt(problem, index).findIndex((candidate) => Object.is(candidate, value));
    if (anchor < 0) others.push(value);
    return anchor < 0 ? unanchored : anchor;
  });
  return { anchors, others, ...(parameters && { parameters }) };
}

export function unpackWitness(problem: Problem, { anchors, others, parameters }: PackedWitness): Witness {
  let next = 0;
  const input = anchors.map(
    (anchor, index) => (anchor === unanchored ? others[next++] : anchorsAt(problem, index)[anchor]) ?? Number.NaN,
  );
  return { input, ...(parameters && { parameters }) };
}
