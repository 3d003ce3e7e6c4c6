import { useEffect, useMemo } from 'preact/hooks';
import type { Model, Run } from '../../../wasm/api/engine.ts';
import type { LocalProblem } from '../../../wasm/api/problem.ts';
import type { Bracket, RadiusReport } from '../../../wasm/api/report.ts';
import { type Task, useTask } from '../controls/useTask.ts';
import type { Series } from '../plots/Lines.tsx';
import type { Size } from '../region/size.ts';
import { settings } from '../state/workbench.ts';
import { type Domain, domains } from './domains.ts';

const secondsPerPoint = 5;
const firstRadiusSeconds = 4;
const furtherRadiusSeconds = 30;
/** Once a margin is this many times further below zero than it began above it, its line has left the plot. */
const farBelow = 3;

type Margins = Partial<Record<Domain, Series['points']>>;

export function useMargins(
  network: Model,
  problem: LocalProblem,
  size: Size,
  sizes: number[],
  key: unknown[],
): Task<Margins> {
  return useTask<Margins>(async (signal, publish) => {
    let margins: Margins = {};
    const regions = await Promise.all(sizes.map((each) => network.resize(problem, each)));
    const problems = regions.map((region) => ({ ...problem, region }));
    for (const { method } of domains.toReversed()) {
      const options = { method, arithmetic: settings.peek().arithmetic, timeout: secondsPerPoint };
      let index = 0;
      for await (const result of network.verifyMany(problems, options, signal)) {
        const x = sizes[index++] ?? 0;
        if ('error' in result || result.margin === null || signal.aborted) continue;
        const points = [...(margins[method] ?? []), { x, y: result.margin }];
        margins = { ...margins, [method]: points };
        publish(margins);
        if (result.margin < -farBelow * Math.abs(points[0]?.y ?? 0) && x > size.value) break;
      }
    }
    return margins;
  }, key);
}

interface Radius {
  bracket: Bracket;
  canNarrow: boolean;
}

/** Searches once `ready`, and goes on from where it was whenever `round` grows. */
export function useRadius(
  network: Model,
  problem: LocalProblem,
  key: unknown[],
  ready: boolean,
  round: number,
): Task<Radius | undefined> {
  const search = useMemo<{ run?: Promise<Run<RadiusReport>>; known?: Radius }>(() => ({}), key);
  // The run is already gone if its model is.
  useEffect(() => () => void search.run?.then((run) => run.dispose()).catch(() => undefined), [search]);
  const task = useTask<Radius | undefined>(
    async (signal, publish) => {
      if (!ready) return undefined;
      const { method, arithmetic, seed } = settings.peek();
      const timeout = search.run ? furtherRadiusSeconds : firstRadiusSeconds;
      search.run ??= network.startRadius(problem, { method, arithmetic, seed });
      const note = ({ radius }: RadiusReport, canNarrow: boolean) => {
        search.known = { bracket: radius, canNarrow };
        return search.known;
      };
      const started = performance.now();
      const report = await (await search.run).advance(
        { timeout },
        { signal, onProgress: (latest) => publish(note(latest, true)) },
      );
      return note(report, performance.now() - started >= 1000 * timeout);
    },
    [search, ready, round],
  );
  return { ...task, value: search.known };
}
