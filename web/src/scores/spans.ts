import type { Range } from '../../../wasm/api/problem.ts';
import type { Cell, Verdict } from '../../../wasm/api/report.ts';

export interface Span {
  range: Range;
  verdict: Verdict;
}

export const verdictWords: Record<Verdict, string> = {
  certified: 'certified',
  falsified: 'holds a counterexample',
  unknown: 'unknown',
};

/** One counterexample falsifies a part; it is certified only if all of it is. */
export function worst(counts: Record<Verdict, number>): Verdict {
  return counts.falsified > 0 ? 'falsified' : counts.unknown > 0 || counts.certified === 0 ? 'unknown' : 'certified';
}

export const noVerdicts = (): Record<Verdict, number> => ({ certified: 0, falsified: 0, unknown: 0 });

/** The partition as seen along one parameter, with neighbours of one verdict joined. */
export function spansAlong(partition: Cell[], parameter: number, [from, to]: Range): Span[] {
  const counts = noVerdicts();
  if (from === to) {
    for (const { verdict } of partition) counts[verdict]++;
    return [{ range: [from, to], verdict: worst(counts) }];
  }
  const edges = partition.flatMap(({ ranges, verdict }) => {
    const [lower, upper] = ranges[parameter] ?? [from, to];
    return [
      { at: lower, verdict, change: 1 },
      { at: upper, verdict, change: -1 },
    ];
  });
  const spans: Span[] = [];
  let reached = from;
  const extendTo = (at: number) => {
    const [last, verdict] = [spans.at(-1), worst(counts)];
    if (at <= reached) return;
    if (last?.verdict === verdict) last.range[1] = at;
    else spans.push({ range: [reached, at], verdict });
    reached = at;
  };
  for (const { at, verdict, change } of edges.sort((a, b) => a.at - b.at)) {
    extendTo(Math.min(at, to));
    counts[verdict] += change;
  }
  extendTo(to);
  return spans;
}
