/** What `certify` says of one input. */

import type { LocalProblem, Region } from '../../api/problem.ts';
import type { Cell, Detail, RadiusReport, Report } from '../../api/report.ts';
import { alignColumns, boundFigure, field, figure } from './layout.ts';
import { bracketWords, className, valueWords, verdictFields } from './verdicts.ts';

export interface RowResult extends Report, Partial<Pick<RadiusReport, 'radius'>> {
  row: number;
  /** The class that was to be kept. */
  label: number;
  /** Null without a label to compare the prediction with. */
  correct: boolean | null;
  partition?: { parameters: Detail['parameters']; cells: Cell[] };
  link?: string;
}

const MOST_CELLS_SHOWN = 20;
const MOST_CLASSES_SHOWN = 10;
const CELL_WORDS = { certified: 'certified', falsified: 'holds a counterexample', unknown: 'open' };

/** A single output is a score for class 1 against class 0, which the engine alone knows how to read. */
const topClass = (output: number[]) => (output.length > 1 ? output.indexOf(Math.max(...output)) : undefined);

function counterexampleWords({ counterexample }: Report, problem: LocalProblem): string[] {
  if (!counterexample) return [];
  const { input, output, parameters = {} } = counterexample;
  const settings = Object.entries(parameters).map(([name, value]) => `${name} ${figure(value)}`);
  const top = topClass(output);
  const lines = [
    ...(settings.length > 0 ? [`at ${settings.join(', ')}`] : []),
    problem.input.picture ? 'a picture; --json has its values' : `input ${valueWords(input, problem.featureNames)}`,
    `output ${valueWords(output)}${top === undefined ? '' : `: top class ${className(top, problem.classNames)}`}`,
  ];
  return [field('Counterexample', lines.join('\n'))];
}

/** The classes whose scores can reach highest. */
function boundsWords({ bounds }: Report, classNames?: string[]): string[] {
  if (!bounds) return [];
  const shown = bounds.upper
    .map((upper, index) => ({ index, lower: bounds.lower[index] as number, upper }))
    .sort((a, b) => b.upper - a.upper)
    .slice(0, MOST_CLASSES_SHOWN)
    .sort((a, b) => a.index - b.index)
    .filter(({ lower, upper }) => Number.isFinite(lower) && Number.isFinite(upper))
    .map(({ index, lower, upper }) => [
      className(index, classNames),
      boundFigure(lower, 'lower'),
      'to',
      boundFigure(upper, 'upper'),
    ]);
  return shown.length > 0 ? [field('Scores', alignColumns(shown))] : [];
}

/** With one parameter, neighbouring cells of one verdict are shown as one. */
export function partitionWords({ partition }: RowResult): string[] {
  if (!partition || partition.parameters.length === 0 || partition.cells.length === 0) return [];
  const cells: Cell[] = [];
  for (const cell of partition.cells.toSorted(
    (a, b) => a.case - b.case || (a.ranges[0]?.[0] ?? 0) - (b.ranges[0]?.[0] ?? 0),
  )) {
    const last = cells.at(-1);
    const [before, range] = [last?.ranges[0], cell.ranges[0]];
    const joins = cell.ranges.length === 1 && last?.verdict === cell.verdict && last.case === cell.case;
    if (joins && before && range && before[1] >= range[0]) last.ranges = [[before[0], Math.max(before[1], range[1])]];
    else cells.push({ ...cell });
  }
  const rows = cells
    .slice(0, MOST_CELLS_SHOWN)
    .map(({ ranges, verdict }) => [
      ...ranges.map(([from, to], index) => `${partition.parameters[index]?.name} ${figure(from)} to ${figure(to)}`),
      CELL_WORDS[verdict],
    ]);
  const more = cells.length > rows.length ? `\nand ${cells.length - rows.length} more; --json --partition has all` : '';
  return [field('Partition', alignColumns(rows) + more)];
}

function rangeWords({ lighting, geometry }: Region): string[] {
  return Object.entries({ ...lighting, ...geometry }).flatMap(([name, range]) => {
    if (!Array.isArray(range)) return [];
    const [from, to] = range;
    return [field('', `that is, ${name} from ${boundFigure(from, 'upper')} to ${boundFigure(to, 'lower')}`)];
  });
}

/** `certified` is the region at the largest size that a search for the radius has certified. */
export function rowInFull(result: RowResult, problem: LocalProblem, certified: Region = {}): string {
  const { classNames } = problem;
  const predicted = `class ${className(result.prediction.class, classNames)}`;
  const judgement = {
    true: `${predicted}, as labelled`,
    false: `${predicted}, but the label is ${className(result.label, classNames)}: the input itself is misclassified`,
    null: predicted,
  }[`${result.correct}`];
  return [
    field('Prediction', judgement),
    ...(result.radius ? [field('Radius', bracketWords(result as RadiusReport))] : []),
    ...rangeWords(certified),
    ...verdictFields(result),
    ...(result.correct === false
      ? [field('Next', 'check the label, and that the preprocessing and normalisation are those of training')]
      : counterexampleWords(result, problem)),
    ...partitionWords(result),
    ...(result.verdict === 'falsified' ? [] : boundsWords(result, classNames)),
    ...(result.link ? [field('Link', result.link)] : []),
  ].join('\n');
}
