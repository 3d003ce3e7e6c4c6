/** Work the bounds by hand. The worksheet's numbers are the engine's own, in exact arithmetic. */
import * as z from 'zod/mini';
import type { Network, TaskOf } from '../assignment.ts';
import { asTyped, isFriendly, readTyped, roundingGap } from '../numbers.ts';
import { varies } from '../variants/setup.ts';
import { byHand, checkByHand, columnsOf, goalOf, goalsAlong, passOf } from './by-hand.ts';
import type { Kind, Posed } from './kind.ts';

type BoundsTask = TaskOf<'bounds'>;

export interface Step {
  id: string;
  kind: 'bounds' | 'lines' | 'substitution' | 'margin';
  /** The index of the layer that it is about. */
  column: number;
  /** The neuron, or for a substitution, those that remain after it. */
  variables: number[];
  /** The answer holds a number for each `${id}.${cell}`. */
  cells: string[];
}

const lineCells = ['lowerSlope', 'upperSlope', 'upperIntercept'];

/** In the order of working. It depends on the network's shape alone, so the empty sheet gives nothing away. */
export function stepsOf(network: Network, method: BoundsTask['method']): Step[] {
  const columns = columnsOf(network);
  const forward = columns.flatMap(({ kind, variables }, column) =>
    (kind === 'input' ? [] : variables).map((variable): Step => {
      const step = { id: `x${variable}`, column, variables: [variable] };
      const isRelaxed = kind === 'relu' && method === 'deeppoly';
      return isRelaxed
        ? { ...step, kind: 'lines', cells: lineCells }
        : { ...step, kind: 'bounds', cells: ['lower', 'upper'] };
    }),
  );
  if (method === 'interval') return forward;
  const backward = columns.slice(0, -1).map(({ variables }, column): Step => {
    const cells = [...variables.map((variable) => `x${variable}`), 'constant'];
    return { id: `back${column}`, kind: 'substitution', column, variables, cells };
  });
  return [
    ...forward,
    ...backward.reverse(),
    { id: 'margin', kind: 'margin', column: 0, variables: [], cells: ['lower'] },
  ];
}

interface Solved extends Step {
  /** Null where any number will do: the coefficient of a neuron that is always zero. */
  values: (number | null)[];
}

async function workSheet(posed: Posed<BoundsTask>): Promise<{ sheet: Solved[]; gain: number }> {
  const { task, network, model, problem } = posed;
  const [layers, columns, goal] = [await passOf(posed, task.method), columnsOf(network), goalOf(posed)];
  const trace =
    task.method === 'interval' ? [] : await model.explain(problem, layers.length - 1, goal.coefficients, byHand);
  const best = Math.max(...trace.map(({ bound }) => bound));
  const lines = goalsAlong(posed, trace);
  const valuesOf = ({ kind, column, variables }: Step): Solved['values'] => {
    const layer = layers[column];
    if (kind === 'margin') return [best + goal.constant];
    if (kind === 'substitution') {
      const { coefficients = [], constant = 0 } = lines.at(-1 - column) ?? {};
      const isDead = (neuron: number) => layer?.relaxations && (layer.upper[neuron] ?? 0) < roundingGap;
      return [...coefficients.map((coefficient, neuron) => (isDead(neuron) ? null : coefficient)), constant];
    }
    const neuron = columns[column]?.variables.indexOf(variables[0] ?? 0) ?? 0;
    if (kind === 'bounds') return [layer?.lower[neuron] ?? 0, layer?.upper[neuron] ?? 0];
    return [0, 2, 3].map((at) => layer?.relaxations?.[4 * neuron + at] ?? 0);
  };
  const sheet = stepsOf(network, task.method).map((step) => ({ ...step, values: valuesOf(step) }));
  return { sheet, gain: best - (trace[0]?.bound ?? 0) };
}

/** By the variant's problem, which each draw makes anew. A sheet is wanted once to judge the draw, and again for each answer. */
const sheets = new WeakMap<object, Awaited<ReturnType<typeof workSheet>>>();

async function solveSheet(posed: Posed<BoundsTask>) {
  const solved = sheets.get(posed.problem) ?? (await workSheet(posed));
  sheets.set(posed.problem, solved);
  return solved;
}

export function titleOf({ kind, variables }: Step): string {
  const names = variables.map((variable) => `x${variable}`).join(', ');
  if (kind === 'substitution') return `the back-substitution to ${names}`;
  return kind === 'margin' ? 'the final bound' : `the ${kind} of ${names}`;
}

export const cellName = (cell: string) =>
  ({
    lower: 'lower bound',
    upper: 'upper bound',
    lowerSlope: 'lower slope',
    upperSlope: 'upper slope',
    upperIntercept: 'upper intercept',
    constant: 'constant',
  })[cell] ?? `coefficient of ${cell}`;

function adviceOn({ kind, column }: Step, cell: string, method: BoundsTask['method']): string {
  if (kind === 'margin') return 'Put in the end of each range that makes its term smallest.';
  if (kind === 'lines') {
    return cell === 'lowerSlope'
      ? 'Compare u with −l, and mind the tie rule.'
      : 'The upper line joins (l, 0) to (u, u).';
  }
  if (kind === 'substitution') {
    return column % 2 === 1
      ? 'A positive coefficient takes the lower line, and a negative one the upper.'
      : 'Replace each neuron by its definition, bias included.';
  }
  if (column % 2 === 0) return 'A ReLU moves a negative end to 0, and leaves a positive one.';
  return method === 'interval' || column === 1
    ? 'Make each term as small, or as large, as its range allows, and add the bias.'
    : 'Substitute back to the inputs, and keep the best bound on the way.';
}

export const bounds: Kind<BoundsTask, Record<string, string>> = {
  answer: z.record(z.string(), z.string().check(z.maxLength(100))),
  check: ({ setup, method }) => checkByHand(setup, method === 'deeppoly'),
  content: ({ method }) => method,
  workedBy: ({ method }) => method,

  async fault(posed) {
    const { sheet, gain } = await solveSheet(posed);
    if (!sheet.every(({ values }) => values.every((value) => isFriendly(value ?? 0)))) {
      return 'the numbers are awkward to work by hand';
    }
    if (posed.task.method === 'interval') return undefined;
    const overInputs = sheet.at(-2)?.values.slice(0, -1) ?? [];
    if (varies(posed.task.setup) && overInputs.every((value) => Math.abs(value ?? 0) < roundingGap)) {
      return 'every term cancels';
    }
    return gain < roundingGap ? 'back-substitution gains nothing' : undefined;
  },

  async solve(posed) {
    const { sheet } = await solveSheet(posed);
    return Object.fromEntries(
      sheet.flatMap(({ id, cells, values }) => cells.map((cell, at) => [`${id}.${cell}`, asTyped(values[at] ?? 0)])),
    );
  },

  async mark(posed, answer) {
    const { sheet } = await solveSheet(posed);
    const { tolerance, method } = posed.task;
    const wrong = sheet.flatMap((step) => {
      const cell = step.cells.find((name, at) => {
        const [given, right] = [readTyped(answer[`${step.id}.${name}`] ?? ''), step.values[at] ?? null];
        return right !== null && !(Math.abs(given - right) <= tolerance + roundingGap);
      });
      return cell ? [{ step, cell }] : [];
    });
    if (!wrong[0]) return { share: 1, message: 'Every step is right.' };
    const { step, cell } = wrong[0];
    const typed = answer[`${step.id}.${cell}`]?.trim() ?? '';
    const where = `${titleOf(step)}: the ${cellName(cell)}`;
    let message = `The first wrong step is ${where} is not right. ${adviceOn(step, cell, method)}`;
    if (Number.isNaN(readTyped(typed))) message = `Look at ${where} is not a number such as 1.5 or -3/2.`;
    if (typed === '') message = `Go on with ${where} is blank.`;
    return { share: 1 - wrong.length / sheet.length, message, step: step.id };
  },
};
