/** What each domain proves about two outputs together: a bound in each of many directions, cut into a polygon. */
import type { Model } from '../../../wasm/api/engine.ts';
import type { LocalProblem, Problem, Range } from '../../../wasm/api/problem.ts';
import type { Arithmetic } from '../../../wasm/api/report.ts';
import type { Domain } from '../compare/domains.ts';
import { both, type Pair } from './slice.ts';

export interface Reach {
  /** Empty for a domain that found no finite bounds. */
  polygons: Record<Domain, Pair[]>;
  samples: Pair[];
}

/** A multiple of eight, so that the axes and the diagonals, where two scores tie, are among them. */
const directionCount = 96;

const directions = Array.from({ length: directionCount }, (_, index): Pair => {
  const angle = (2 * Math.PI * index) / directionCount;
  return both((axis) => Number((axis === 0 ? Math.cos(angle) : Math.sin(angle)).toFixed(6)) + 0);
});

/** The part of a convex polygon where `direction · point >= least`. */
export function cut(polygon: Pair[], direction: Pair, least: number): Pair[] {
  const height = ([x, y]: Pair) => direction[0] * x + direction[1] * y - least;
  return polygon.flatMap((from, index) => {
    const to = polygon[(index + 1) % polygon.length] ?? from;
    const [start, end] = [height(from), height(to)];
    const crossing = both((axis) => from[axis] + (start / (start - end)) * (to[axis] - from[axis]));
    return [...(start >= 0 ? [from] : []), ...(start * end < 0 ? [crossing] : [])];
  });
}

export function corners([[left, right], [bottom, top]]: Pair<Range>): Pair[] {
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

function polygonFrom(margins: (number | null)[]): Pair[] {
  const [left, bottom, right, top] = [0, 1, 2, 3].map((quarter) => margins[(quarter * directionCount) / 4]);
  if (left == null || bottom == null || right == null || top == null) return [];
  const box = corners([
    [left, -right],
    [bottom, -top],
  ]);
  return directions.reduce((polygon, direction, index) => cut(polygon, direction, margins[index] ?? -Infinity), box);
}

export async function findReach(model: Model, problem: Problem, outputs: Pair, arithmetic: Arithmetic): Promise<Reach> {
  const { inputSize, outputSize } = model.info;
  const { normalisation } = problem;
  const picture = problem.kind === 'local' ? problem.input.picture : undefined;
  const { lower, upper, samples } = await model.preview(problem, inputSize > 100 ? 100 : 500);
  const enclosing = (): LocalProblem => ({
    version: 1,
    kind: 'local',
    normalisation,
    input: { values: [...lower] },
    region: { noise: { kind: 'box', lower: [...lower], upper: [...upper] } },
    property: { kind: 'class' },
  });
  const zeros = new Array<number>(outputSize).fill(0);
  const constraints = directions.map(([across, up]) => ({
    coefficients: zeros.with(outputs[0], across).with(outputs[1], up),
    constant: 0,
  }));
  const probe: Problem = {
    ...(problem.kind === 'local' ? problem : enclosing()),
    property: { kind: 'linear', constraints },
  };
  const polygonOf = async (method: Domain) => polygonFrom((await model.verify(probe, { method, arithmetic })).margins);

  const inputs = new Float32Array(samples.length * inputSize);
  for (const [index, sample] of samples.entries()) inputs.set(sample, index * inputSize);
  const [values, interval, zonotope, deeppoly] = await Promise.all([
    model.evaluate(inputs, normalisation, picture),
    polygonOf('interval'),
    polygonOf('zonotope'),
    polygonOf('deeppoly'),
  ]);
  return {
    polygons: { interval, zonotope, deeppoly },
    samples: samples.map((_, index) => both((axis) => values[index * outputSize + outputs[axis]] ?? Number.NaN)),
  };
}
