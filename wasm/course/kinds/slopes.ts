/** Choose the lower slopes. The neurons' bounds and upper lines stay as DeepPoly found them. */
import * as z from 'zod/mini';
import { InputError } from '../../api/errors.ts';
import type { TaskOf } from '../assignment.ts';
import type { Goal } from '../goals.ts';
import { roundingGap, shortly, snapped } from '../numbers.ts';
import { varies } from '../variants/setup.ts';
import { byHand, checkByHand, columnsOf, goalOf, goalsAlong, passOf } from './by-hand.ts';
import { type Kind, noMarks, type Posed } from './kind.ts';

type Exercise = Posed<TaskOf<'slopes'>>;
/** By the ReLU's name, such as "x5". */
export type Slopes = Record<string, number>;

export interface Relaxed {
  name: string;
  /** Of the ReLU's input. */
  range: [number, number];
  /** DeepPoly's own choice. */
  lowerSlope: number;
}

export interface Relaxation {
  goal: Goal;
  relus: Relaxed[];
  /** Those whose input crosses zero. */
  open: Relaxed[];
}

const mostOpen = 8;
/** A varied task's constant is a multiple of this. */
const constantStep = 0.25;

export async function relaxationOf(posed: Exercise): Promise<Relaxation> {
  const layers = await passOf(posed, 'deeppoly');
  const relus = columnsOf(posed.network).flatMap(({ kind, variables }, at) =>
    (kind === 'relu' ? variables : []).map(
      (variable, neuron): Relaxed => ({
        name: `x${variable}`,
        range: [snapped(layers[at - 1]?.lower[neuron] ?? 0), snapped(layers[at - 1]?.upper[neuron] ?? 0)],
        lowerSlope: snapped(layers[at]?.relaxations?.[4 * neuron] ?? 0),
      }),
    ),
  );
  const open = relus.filter(({ range }) => range[0] < 0 && range[1] > 0);
  if (open.length > mostOpen) throw new InputError(`at most ${mostOpen} ReLUs may be unstable, not ${open.length}`);
  return { goal: goalOf(posed), relus, open };
}

const listed = ({ relus }: Relaxation, chosen: Slopes) =>
  relus.map(({ name, lowerSlope }) => chosen[name] ?? lowerSlope);

/** The goal over each column in turn, from the last to the inputs, and the least that the last of them can be. */
export async function substitute(posed: Exercise, relaxation: Relaxation, chosen: Slopes) {
  const { model, problem } = posed;
  const { coefficients, constant } = relaxation.goal;
  const steps = await model.explain(problem, model.info.outputLayer, coefficients, byHand, listed(relaxation, chosen));
  // The engine's outward rounding must not decide which way a mark is rounded.
  const margin = snapped(Number(((steps.at(-1)?.bound ?? 0) + constant).toFixed(5)));
  return { lines: goalsAlong(posed, steps), margin };
}

/** Tries every choice among the multiples of 1 / `parts`. */
async function bestAmong({ model, problem }: Exercise, relaxation: Relaxation, parts: number) {
  const { open, goal } = relaxation;
  const choices = Array.from(
    { length: (parts + 1) ** open.length },
    (_, code): Slopes =>
      Object.fromEntries(
        open.map(({ name }, at) => [name, (Math.floor(code / (parts + 1) ** at) % (parts + 1)) / parts]),
      ),
  );
  const lists = choices.map((chosen) => listed(relaxation, chosen));
  const bounds = await model.trySlopes(problem, model.info.outputLayer, goal.coefficients, byHand, lists);
  let best = { chosen: {} as Slopes, margin: Number.NEGATIVE_INFINITY };
  for (const [at, chosen] of choices.entries()) {
    const margin = (bounds[at] ?? 0) + goal.constant;
    if (margin > best.margin + roundingGap) best = { chosen, margin };
  }
  return best;
}

const bestOf = (posed: Exercise, relaxation: Relaxation) =>
  bestAmong(posed, relaxation, relaxation.open.length <= 5 ? 4 : 2);

export const slopes: Kind<TaskOf<'slopes'>, Slopes> = {
  answer: z.record(z.string(), z.number()),
  check: ({ setup }) => checkByHand(setup, true),
  workedBy: () => 'deeppoly',

  /** Moves the inequality until no choice of slopes 0 and 1 quite proves it. */
  async complete(posed) {
    if (!varies(posed.task.setup)) return {};
    const relaxation = await relaxationOf(posed);
    const { coefficients, constant } = relaxation.goal;
    const { margin } = await bestAmong(posed, relaxation, 1);
    const excess = Math.ceil((margin - roundingGap) / constantStep) * constantStep;
    const constraints = [{ coefficients, constant: constant - excess }];
    return { problem: { ...posed.problem, property: { kind: 'linear', constraints } } };
  },

  async fault(posed) {
    const relaxation = await relaxationOf(posed);
    if ((await substitute(posed, relaxation, {})).margin > roundingGap) return 'DeepPoly’s own slopes already prove it';
    return (await bestOf(posed, relaxation)).margin > roundingGap ? undefined : 'no simple slopes prove it';
  },

  solve: async (posed) => (await bestOf(posed, await relaxationOf(posed))).chosen,

  async mark(posed, answer) {
    const relaxation = await relaxationOf(posed);
    const chosen: Slopes = {};
    for (const { name, lowerSlope } of relaxation.open) {
      const slope = answer[name] ?? lowerSlope;
      if (slope < 0 || slope > 1)
        return noMarks(`With a slope of ${slope}, the line for ${name} is not below the ReLU.`);
      chosen[name] = slope;
    }
    const { margin } = await substitute(posed, relaxation, chosen);
    const reached = `These slopes give a lower bound of ${shortly(margin)}`;
    if (margin > roundingGap) return { share: 1, message: `${reached}, so the proof goes through.` };
    const { margin: start } = await substitute(posed, relaxation, {});
    const closed = start < -roundingGap ? Math.min(1, Math.max(0, 1 - margin / start)) : 0;
    return { share: closed / 2, message: `${reached}, and the proof needs more than 0.` };
  },
};
