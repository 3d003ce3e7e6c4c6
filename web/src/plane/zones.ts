/** The background of the decision map: the network's answers on a grid, traced into outlines. */

import { ticks } from 'd3-array';
import { contours } from 'd3-contour';
import type { Model } from '../../../wasm/api/engine.ts';
import type { Problem, Range } from '../../../wasm/api/problem.ts';
import { formatNumber } from '../controls/format.ts';
import { outputName } from '../state/names.ts';
import { both, extent, type Pair } from './slice.ts';

export interface Zone {
  name: string;
  /** Which of the palette's colours. */
  tint: number;
  /** In the inputs' units. */
  rings: Pair[][];
  labelAt: Pair;
}

export interface Answers {
  zones: Zone[];
  grid: { at: Pair; answer: string }[];
}

/** Each answer's score for one output vector. The highest wins. */
interface Scoring {
  names: string[];
  scores(output: Float64Array): ArrayLike<number>;
}

function scoringFor(problem: Problem, outputs: Float64Array, size: number): Scoring {
  if (problem.kind === 'local' && problem.property.kind === 'linear') {
    const { constraints } = problem.property;
    const slack = (output: Float64Array) =>
      constraints.map(({ coefficients, constant }) =>
        output.reduce((sum, y, i) => sum + y * (coefficients[i] ?? 0), constant),
      );
    return { names: ['Fails', 'Holds'], scores: (output) => [0, Math.min(...slack(output))] };
  }
  if (size > 1) {
    return {
      names: Array.from({ length: size }, (_, index) => outputName(problem, index)),
      scores: (output) => output,
    };
  }
  const sorted = outputs.toSorted();
  const levels = ticks(sorted[0] ?? 0, sorted.at(-1) ?? 0, 4);
  return {
    names: levels.map((level) => `≈ ${formatNumber(level)}`),
    scores: ([value = 0]) => levels.map((level) => -Math.abs(value - level)),
  };
}

/** Finer for a smaller network, so that the map costs about the same for each. */
function gridSide({ info }: Model): number {
  const affordable = Math.sqrt(1e8 / (info.parameters + 200 * (info.inputSize + info.outputSize)));
  return Math.round(Math.min(96, Math.max(24, affordable)));
}

/** The grid point of the zone that is farthest from the zone's edge, found by peeling it. */
function deepest(inside: boolean[], side: number): number {
  let core = new Set(inside.flatMap((isIn, index) => (isIn ? [index] : [])));
  for (;;) {
    const around = (index: number) => [index - 1, index + 1, index - side, index + side];
    const inner = [...core].filter((i) => i % side > 0 && i % side < side - 1 && around(i).every((j) => core.has(j)));
    if (inner.length === 0) return [...core][core.size >> 1] ?? 0;
    core = new Set(inner);
  }
}

/** The network's answers over `view`, with every other input as in `point`. */
export async function mapAnswers(
  model: Model,
  problem: Problem,
  point: number[],
  features: Pair,
  view: Pair<Range>,
): Promise<Answers> {
  const side = gridSide(model);
  const { inputSize, outputSize } = model.info;
  // In d3's outlines, the grid's points are the centres of unit squares.
  const toInputs = (at: number[]) => both((axis) => view[axis][0] + ((at[axis] ?? 0) / side) * extent(view[axis]));
  const places = Array.from({ length: side * side }, (_, i) =>
    toInputs([(i % side) + 0.5, Math.floor(i / side) + 0.5]),
  );
  const inputs = new Float64Array(places.length * inputSize);
  places.forEach((place, index) => {
    inputs.set(point.with(features[0], place[0]).with(features[1], place[1]), index * inputSize);
  });
  const outputs = await model.evaluate(inputs, problem.normalisation);

  const { names, scores } = scoringFor(problem, outputs, outputSize);
  const ranked = places.map((_, index) => {
    const own = Array.from(scores(outputs.subarray(index * outputSize, (index + 1) * outputSize)));
    const winner = own.indexOf(Math.max(...own));
    return { own, winner, best: own[winner] ?? 0, second: Math.max(...own.toSpliced(winner, 1)) };
  });
  const winners = [...new Set(ranked.map(({ winner }) => winner))].filter((winner) => winner >= 0);
  const zones = winners.map((zone) => {
    const lead = ranked.map(({ own, winner, best, second }) => (own[zone] ?? 0) - (winner === zone ? second : best));
    const outline = contours().size([side, side]).contour(lead, 0);
    const inside = ranked.map(({ winner }) => winner === zone);
    return {
      name: names[zone] ?? '',
      tint: zone,
      rings: outline.coordinates.flat().map((ring) => ring.map(toInputs)),
      labelAt: places[deepest(inside, side)] ?? toInputs([]),
    };
  });
  return { zones, grid: places.map((at, index) => ({ at, answer: names[ranked[index]?.winner ?? -1] ?? '' })) };
}
