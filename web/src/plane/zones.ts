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
  /** Places for its name, roomiest first. */
  spots: Pair[];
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

/** For each grid point, the steps to the nearest point with another answer or to the grid's edge. */
function depths(winners: number[], side: number): number[] {
  const depth = winners.map(() => side);
  const sweep = (index: number, neighbours: number[]) => {
    const column = index % side;
    const near = neighbours.map((step) => (winners[index + step] === winners[index] ? (depth[index + step] ?? 0) : 0));
    depth[index] = column === 0 || column === side - 1 ? 1 : Math.min(depth[index] ?? 0, 1 + Math.min(...near));
  };
  for (let index = 0; index < depth.length; index++) sweep(index, [-1, -side - 1, -side, -side + 1]);
  for (let index = depth.length - 1; index >= 0; index--) sweep(index, [1, side - 1, side, side + 1]);
  return depth;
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
  const answers = ranked.map(({ winner }) => winner);
  const depth = depths(answers, side);
  const roomiest = [...depth.keys()].sort((a, b) => (depth[b] ?? 0) - (depth[a] ?? 0));
  const winners = [...new Set(answers)].filter((winner) => winner >= 0).sort((a, b) => a - b);
  const zones = winners.map((zone) => {
    const lead = ranked.map(({ own, winner, best, second }) => (own[zone] ?? 0) - (winner === zone ? second : best));
    const outline = contours().size([side, side]).contour(lead, 0);
    return {
      name: names[zone] ?? '',
      tint: zone,
      rings: outline.coordinates.flat().map((ring) => ring.map(toInputs)),
      spots: roomiest.flatMap((index) => (answers[index] === zone ? places.slice(index, index + 1) : [])),
    };
  });
  return { zones, grid: places.map((at, index) => ({ at, answer: names[answers[index] ?? -1] ?? '' })) };
}
