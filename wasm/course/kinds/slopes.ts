/** Choose the lower slopes. The neurons' bounds and upper lines are the engine's, and stay as they are. */
import * as z from 'zod/mini';
import { InputError } from '../../api/errors.ts';
import type { TaskOf } from '../assignment.ts';
import type { Goal } from '../goals.ts';
import { roundingGap, shortly, snapped } from '../numbers.ts';
import { varies } from '../variants/setup.ts';
import { type Column, checkByHand, columnsOf, goalOf, passOf } from './by-hand.ts';
import { type Kind, noMarks, type Posed } from './kind.ts';

type SlopesTask = TaskOf<'slopes'>;
/** By the ReLU's name, such as "x5". */
export type Slopes = Record<string, number>;

export interface Relaxed {
  name: string;
  /** Of the ReLU's input. */
  range: [number, number];
  /** DeepPoly's own choice. */
  lowerSlope: number;
  upperSlope: number;
  upperIntercept: number;
}

export interface Relaxation {
  columns: (Column & { relus: Relaxed[] })[];
  box: [number, number][];
  goal: Goal;
  /** The ReLUs whose input crosses zero. */
  open: Relaxed[];
}

const mostOpen = 8;
/** A varied task's constant is a multiple of this. */
const constantStep = 0.25;

export async function relaxationOf(posed: Posed<SlopesTask>): Promise<Relaxation> {
  const layers = await passOf(posed, 'deeppoly');
  const rangeOf = (column: number, neuron: number): [number, number] => [
    snapped(layers[column]?.lower[neuron] ?? 0),
    snapped(layers[column]?.upper[neuron] ?? 0),
  ];
  const columns = columnsOf(posed.network).map((column, at) => ({
    ...column,
    relus: (column.kind === 'relu' ? column.variables : []).map((variable, neuron): Relaxed => {
      const line = (index: number) => snapped(layers[at]?.relaxations?.[4 * neuron + index] ?? 0);
      const lines = { lowerSlope: line(0), upperSlope: line(2), upperIntercept: line(3) };
      return { name: `x${variable}`, range: rangeOf(at - 1, neuron), ...lines };
    }),
  }));
  const open = columns.flatMap(({ relus }) => relus.filter(({ range }) => range[0] < 0 && range[1] > 0));
  if (open.length > mostOpen) throw new InputError(`at most ${mostOpen} ReLUs may be unstable, not ${open.length}`);
  return { columns, box: posed.problem.input.values.map((_, input) => rangeOf(0, input)), goal: goalOf(posed), open };
}

/** The goal over each column in turn, from the last to the inputs, and the least that the last of them can be. */
export function substitute({ columns, box, goal }: Relaxation, chosen: Slopes): { lines: Goal[]; margin: number } {
  const lines = [goal];
  let { coefficients, constant } = goal;
  for (const { dense, relus } of columns.slice(1).reverse()) {
    const next: number[] = [];
    coefficients.forEach((coefficient, neuron) => {
      const relu = relus[neuron];
      if (relu)
        next[neuron] = coefficient * (coefficient > 0 ? (chosen[relu.name] ?? relu.lowerSlope) : relu.upperSlope);
      dense?.weights[neuron]?.forEach((weight, source) => {
        next[source] = (next[source] ?? 0) + coefficient * weight;
      });
      constant += coefficient * (dense?.bias[neuron] ?? (relu && coefficient < 0 ? relu.upperIntercept : 0));
    });
    coefficients = next;
    lines.push({ coefficients, constant });
  }
  const least = (coefficient: number, input: number) => coefficient * (box[input]?.[coefficient > 0 ? 0 : 1] ?? 0);
  return { lines, margin: coefficients.reduce((sum, coefficient, input) => sum + least(coefficient, input), constant) };
}

/** Tries every choice among the multiples of 1 / `parts`. */
function bestAmong(relaxation: Relaxation, parts: number): { chosen: Slopes; margin: number } {
  const { open } = relaxation;
  let best = { chosen: {}, margin: Number.NEGATIVE_INFINITY };
  for (let code = 0; code < (parts + 1) ** open.length; code++) {
    const chosen: Slopes = {};
    for (const [at, { name }] of open.entries())
      chosen[name] = (Math.floor(code / (parts + 1) ** at) % (parts + 1)) / parts;
    const { margin } = substitute(relaxation, chosen);
    if (margin > best.margin + roundingGap) best = { chosen, margin };
  }
  return best;
}

const bestOf = (relaxation: Relaxation) => bestAmong(relaxation, relaxation.open.length <= 5 ? 4 : 2);

export const slopes: Kind<SlopesTask, Slopes> = {
  answer: z.record(z.string(), z.number()),
  check: ({ setup }) => checkByHand(setup, true),
  workedBy: () => 'deeppoly',

  /** Moves the inequality until no choice of slopes 0 and 1 quite proves it. */
  async complete(posed) {
    if (!varies(posed.task.setup)) return {};
    const relaxation = await relaxationOf(posed);
    const { coefficients, constant } = relaxation.goal;
    const excess = Math.ceil((bestAmong(relaxation, 1).margin - roundingGap) / constantStep) * constantStep;
    const constraints = [{ coefficients, constant: constant - excess }];
    return { problem: { ...posed.problem, property: { kind: 'linear', constraints } } };
  },

  async fault(posed) {
    const relaxation = await relaxationOf(posed);
    if (substitute(relaxation, {}).margin > roundingGap) return 'DeepPoly’s own slopes already prove it';
    return bestOf(relaxation).margin > roundingGap ? undefined : 'no simple slopes prove it';
  },

  solve: async (posed) => bestOf(await relaxationOf(posed)).chosen,

  async mark(posed, answer) {
    const relaxation = await relaxationOf(posed);
    const chosen: Slopes = {};
    for (const { name, lowerSlope } of relaxation.open) {
      const slope = answer[name] ?? lowerSlope;
      if (slope < 0 || slope > 1)
        return noMarks(`With a slope of ${slope}, the line for ${name} is not below the ReLU.`);
      chosen[name] = slope;
    }
    const { margin } = substitute(relaxation, chosen);
    const reached = `These slopes give a lower bound of ${shortly(snapped(margin))}`;
    if (margin > roundingGap) return { share: 1, message: `${reached}, so the proof goes through.` };
    const start = substitute(relaxation, {}).margin;
    const closed = start < -roundingGap ? Math.min(1, Math.max(0, 1 - margin / start)) : 0;
    return { share: closed / 2, message: `${reached}, and the proof needs more than 0.` };
  },
};
