/** The parts of the box, each with its verdict. */
import type { Model, Options } from '../../../wasm/api/engine.ts';
import type { LocalProblem, Problem, Range } from '../../../wasm/api/problem.ts';
import { useTask } from '../controls/useTask.ts';
import { hasSeveralCases } from '../plots/FirstCaseNote.tsx';
import { report } from '../state/verification.ts';
import { settings } from '../state/workbench.ts';
import { both, extent, middle, type Pair, type Tile, tilesThrough } from './slice.ts';

/** A drag should not wait behind a survey of the place that it has just left. */
const settleMs = 80;
const budgetPerTile = 100;

function quarters([across, up]: Pair<Range>): Pair<Range>[] {
  const halves = (range: Range): Range[] =>
    extent(range) > 0
      ? [
          [range[0], middle(range)],
          [middle(range), range[1]],
        ]
      : [range];
  return halves(across).flatMap((x) => halves(up).map((y): Pair<Range> => [x, y]));
}

interface Survey {
  model: Model;
  /** With its class named, so that every part is asked about the same one. */
  problem: LocalProblem;
  ranges: Range[];
  features: Pair;
  arithmetic: Options['arithmetic'];
}

async function judge(survey: Survey, boxes: Pair<Range>[], method: Options['method'], signal: AbortSignal) {
  const { model, problem, ranges, features, arithmetic } = survey;
  const problems = boxes.map((box): LocalProblem => {
    const part = ranges.with(features[0], box[0]).with(features[1], box[1]);
    const [lower, upper] = both((side) => part.map((range) => range[side]));
    return { ...problem, input: { values: part.map(middle) }, region: { noise: { kind: 'box', lower, upper } } };
  });
  const verdicts: Tile['verdict'][] = [];
  for await (const result of model.verifyMany(problems, { method, arithmetic, budget: budgetPerTile }, signal)) {
    verdicts.push('error' in result ? 'unknown' : result.verdict);
  }
  signal.throwIfAborted();
  return boxes.map((box, index): Tile => ({ box, verdict: verdicts[index] ?? 'unknown' }));
}

/** Quarters the box until each part is certified, fails throughout as far as can be seen, or is small. */
async function surveyBox(survey: Survey, whole: Pair<Range>, signal: AbortSignal, publish: (tiles: Tile[]) => void) {
  const levels = survey.ranges.length === 2 ? 5 : 4;
  const settled: Tile[] = [];
  let open = [whole];
  for (let level = 1; level <= levels; level++) {
    const last = level === levels;
    const tiles = await judge(survey, open.flatMap(quarters), last ? 'complete' : 'deeppoly', signal);
    const siblings = tiles.length / open.length;
    const allFail = (index: number) => {
      const first = index - (index % siblings);
      return level > 2 && tiles.slice(first, first + siblings).every(({ verdict }) => verdict === 'falsified');
    };
    const isSettled = (tile: Tile, index: number) => last || tile.verdict === 'certified' || allFail(index);
    publish([...settled, ...tiles]);
    settled.push(...tiles.filter(isSettled));
    open = tiles.filter((tile, index) => !isSettled(tile, index)).map(({ box }) => box);
  }
  return settled;
}

/**
 * The search's own partition. That search stops at its first counterexample, which says nothing about the rest
 * of the box, so a falsified box is then verified part by part.
 */
export function useTiles(model: Model, problem: Problem, ranges: Range[], point: number[], features: Pair): Tile[] {
  const found = report.value;
  const { method, arithmetic } = settings.value;
  const box = both((axis): Range => ranges[features[axis]] ?? [0, 0]);
  const falsified = found?.verdict === 'falsified' && method === 'complete';

  const { value: surveyed } = useTask<Tile[] | null>(
    async (signal, publish) => {
      if (!falsified || problem.kind !== 'local') return null;
      const { property, region } = problem;
      if (region.noise?.kind !== 'box' && region.noise?.kind !== 'linf') return null;
      await new Promise((resolve) => setTimeout(resolve, settleMs));
      signal.throwIfAborted();
      const named =
        property.kind === 'class' ? { ...property, label: property.label ?? found.prediction.class } : property;
      const survey = { model, problem: { ...problem, property: named }, ranges, features, arithmetic };
      return surveyBox(survey, box, signal, publish);
    },
    [model, problem, arithmetic, falsified, features],
  );

  if (surveyed) return surveyed;
  const partition = found?.detail?.parameters.length === 0 ? found.detail.partition : [];
  if (partition.some((cell) => cell.ranges.length > 0)) return tilesThrough(partition, point, features);
  // Around several cases, the box also holds inputs that the verdict says nothing of.
  return found && !hasSeveralCases(found) ? [{ box, verdict: found.verdict }] : [];
}
