/**
 * A fixed list of places to look for a counterexample: the ones that a person would try. The engine's own attack finds
 * more, but improves from release to release, so it cannot be what decides a student's variant.
 */
import type { Model } from '../../api/engine.ts';
import type { LocalProblem, Range, Region } from '../../api/problem.ts';
import { type Goal, goalAt, goalsOf, marginAt, outputAt } from '../goals.ts';
import { roundingGap } from '../numbers.ts';
import { tidy } from './setup.ts';
import { isTransformed } from './sizes.ts';

/** An input, or for a region with lighting or geometry, a value for each of its parameters. */
export interface Point {
  input?: number[];
  parameters?: Record<string, number>;
}

const mostGridInputs = 4;
const gridPoints = 40;
const rivalsTried = 3;

export function parametersOf({ lighting, geometry }: Region): [name: string, range: Range][] {
  const { bounds: _, ...ranges } = geometry ?? {};
  return Object.entries({ ...lighting, ...ranges }).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The one picture that these parameters give, without the noise. */
export function atParameters(problem: LocalProblem, parameters: Record<string, number>): LocalProblem {
  const region: Region = {};
  for (const [name, [lower]] of parametersOf(problem.region)) {
    const group = name in (problem.region.lighting ?? {}) ? 'lighting' : 'geometry';
    const value = parameters[name] ?? lower;
    region[group] = { ...region[group], [name]: [value, value] };
  }
  return { ...problem, region };
}

export async function breaks(model: Model, problem: LocalProblem, { input, parameters }: Point): Promise<boolean> {
  if (!parameters) return model.refutes(problem, input ?? problem.input.values);
  return (await model.verify(atParameters(problem, parameters), { method: 'interval' })).verdict === 'falsified';
}

export async function boxOf(model: Model, problem: LocalProblem): Promise<Range[]> {
  const { lower, upper } = await model.preview(problem, 0);
  const plain = (value = 0) => Number(value.toFixed(9)) + 0;
  return Array.from(lower, (value, index) => [plain(value), plain(upper[index])]);
}

function grid(ranges: Range[]): number[][] {
  const steps = Math.max(2, 2 ** Math.floor(Math.log2(gridPoints) / ranges.length + 0.6));
  return ranges.reduce<number[][]>(
    (points, [lower, upper]) =>
      points.flatMap((point) =>
        Array.from({ length: steps + 1 }, (_, step) => [...point, tidy(lower + ((upper - lower) * step) / steps)]),
      ),
    [[]],
  );
}

/** Evenly spread over the parameters or over a few inputs. Empty where there are too many. */
export async function gridOf(model: Model, problem: LocalProblem): Promise<Point[]> {
  if (!isTransformed(problem.region)) {
    if (problem.input.values.length > mostGridInputs) return [];
    return grid(await boxOf(model, problem)).map((input) => ({ input }));
  }
  const parameters = parametersOf(problem.region);
  return grid(parameters.map(([, range]) => range)).map((values) => ({
    parameters: Object.fromEntries(parameters.map(([name], index) => [name, values[index] ?? 0])),
  }));
}

/** The goals that are nearest to failing at the input, nearest first. */
export async function weakestGoals(model: Model, problem: LocalProblem): Promise<Goal[]> {
  const output = await outputAt(model, problem);
  return goalsOf(problem, output.length).toSorted((a, b) => goalAt(a, output) - goalAt(b, output));
}

/** The goal's gradient at the input, scaled to at most 1: back-substitution over a tiny region. */
export async function gradientOf(model: Model, problem: LocalProblem, goal: Goal): Promise<number[]> {
  const { scoresLayer, outputLayer } = model.info;
  const layer = problem.property.kind === 'class' ? scoresLayer : outputLayer;
  // Over a single point, the engine would leave out the pixels that are zero.
  const region = { noise: { kind: 'linf' as const, eps: 1e-7 } };
  const steps = await model.explain({ ...problem, region }, layer, goal.coefficients, { method: 'deeppoly' });
  const gradient = problem.input.values.map(() => 0);
  for (const term of steps.at(-1)?.terms ?? []) if (term.layer === 0) gradient[term.neuron] = term.coefficient;
  const largest = gradient.reduce((most, slope) => Math.max(most, Math.abs(slope)), 0);
  return gradient.map((slope) => slope / (largest || 1));
}

async function* stepsDownhill(model: Model, problem: LocalProblem): AsyncGenerator<Point> {
  const box = await boxOf(model, problem);
  for (const goal of (await weakestGoals(model, problem)).slice(0, rivalsTried)) {
    const gradient = await gradientOf(model, problem, goal);
    // The long step reaches a box's corner. The short one keeps its direction, which suits a ball.
    for (const length of [1000, 1]) {
      const input = box.map(([lower, upper], index) => {
        const moved = (problem.input.values[index] ?? 0) - length * (upper - lower) * (gradient[index] ?? 0);
        return Number(Math.min(upper, Math.max(lower, moved)).toFixed(6));
      });
      yield { input };
    }
  }
}

export async function findByProbing(model: Model, problem: LocalProblem): Promise<Point | undefined> {
  const points = await gridOf(model, problem);
  for await (const point of points.length > 0 ? points : stepsDownhill(model, problem)) {
    // A tie breaks the property too, but makes a poor exercise.
    if (point.input && marginAt(problem, await outputAt(model, problem, point.input)) > -roundingGap) continue;
    if (await breaks(model, problem, point)) return point;
  }
  return undefined;
}
