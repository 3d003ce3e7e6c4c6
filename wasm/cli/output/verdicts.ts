/** Reports in words. */

import type { RadiusReport, Report, Verdict } from '../../api/report.ts';
import { boundFigure, counted, duration, field, figure, integer } from './layout.ts';

export const verdictWords = ({ verdict, reason }: Report) => (reason ? `${verdict} (${reason})` : verdict);

export const marginWords = ({ margin }: Report) => (margin === null ? 'none' : boundFigure(margin, 'lower'));

export const className = (index: number, names?: string[]) =>
  names?.[index] ? `${index} (${names[index]})` : `${index}`;

export const searchProgress = (report: Report) =>
  `${(100 * report.work.settled).toFixed(1)}% settled, ${counted(report.work.subproblems, 'subproblem')}, ` +
  `margin ${marginWords(report)}`;

export function bracketWords({ radius: { certified, falsified } }: RadiusReport): string {
  const low = certified === null ? 'nothing certified' : `certified up to ${boundFigure(certified, 'lower')}`;
  return `${low}, ${falsified === null ? 'nothing falsified' : `falsified at ${boundFigure(falsified, 'upper')}`}`;
}

function whatToTry({ reason, method, arithmetic, work }: Report): string | null {
  switch (reason) {
    case 'imprecise':
      return method === 'complete'
        ? 'the bounds are too loose to decide; try a smaller region'
        : `the bounds of ${method} are too loose to decide; try --method complete, or a smaller region`;
    case 'timeout':
      return 'the time ran out; try a longer --timeout, or a smaller region';
    case 'budget':
      return `the work budget ran out; try --budget ${Math.ceil(work.units) * 10 || 1000}, a --timeout instead, or a smaller region`;
    case 'rounding':
      return arithmetic === 'float32'
        ? 'float32 rounding or overflow could change the answer; --arithmetic exact asks about the real-valued network'
        : 'the answer lies within rounding error of the boundary; try a slightly different region';
    case 'memory':
      return 'the search ran out of memory; try a smaller region';
    default:
      return null;
  }
}

function meaning({ verdict, arithmetic }: Report): string {
  if (verdict === 'falsified') return 'an input in the region breaks the property';
  if (verdict === 'unknown') return 'neither proved nor broken';
  const scope = arithmetic === 'float32' ? 'exactly and in every float32 execution' : 'in exact arithmetic only';
  return `the property holds for every input in the region, ${scope}`;
}

export function verdictFields(report: Report): string[] {
  const { method, work, seconds, scoresBefore } = report;
  const advice = whatToTry(report);
  const effort = `${method}, ${counted(work.subproblems, 'subproblem')}, ${duration(seconds.analysis)}`;
  return [
    field('Verdict', `${verdictWords(report)}: ${meaning(report)}`),
    field('Margin', marginWords(report) + (scoresBefore ? `, in the scores before the final ${scoresBefore}` : '')),
    field('Work', effort),
    ...(advice ? [field('Next', advice)] : []),
  ];
}

const MOST_VALUES_SHOWN = 12;

export function valueWords(values: ArrayLike<number>, names?: string[]): string {
  const shown = Array.from({ length: Math.min(values.length, MOST_VALUES_SHOWN) }, (_, index) => {
    const value = figure(values[index] as number);
    return names?.[index] ? `${names[index]} = ${value}` : value;
  });
  return shown.join(', ') + (values.length > shown.length ? `, … (--json has all ${integer(values.length)})` : '');
}

/** Counts verdicts over a run. */
export class Tally {
  readonly counts: Record<Verdict | 'error', number> = { certified: 0, falsified: 0, unknown: 0, error: 0 };
  /** One piece of advice for each reason that was met. */
  readonly advice = new Map<string, string>();
  private readonly started = performance.now();
  total = 0;

  add(result: Report | { error: string }): void {
    this.total += 1;
    this.counts['error' in result ? 'error' : result.verdict] += 1;
    if ('error' in result || !result.reason) return;
    const advice = whatToTry(result);
    if (advice) this.advice.set(result.reason, advice);
  }

  words(): string {
    const { certified, falsified, unknown, error } = this.counts;
    const verdicts = `${integer(certified)} certified, ${integer(falsified)} falsified, ${integer(unknown)} unknown`;
    const seconds = (performance.now() - this.started) / 1000;
    return `${verdicts}${error > 0 ? `, ${counted(error, 'error')}` : ''} in ${duration(seconds)}`;
  }

  fields(): string[] {
    return [field('Verdicts', this.words()), ...[...this.advice.values()].map((advice) => field('Next', advice))];
  }
}
