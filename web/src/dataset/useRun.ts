import { useMemo, useState } from 'preact/hooks';
import { type Task, useTask } from '../controls/useTask.ts';

const redrawMs = 100;

export interface ManualRun<T> extends Task<T[] | undefined> {
  start(): void;
  stop(): void;
}

/** Collects what `produce` yields, once it is started. It ends, and its results go, when `key` changes. */
export function useRun<T>(produce: (signal: AbortSignal) => AsyncIterable<T>, key: unknown[]): ManualRun<T> {
  const question = useMemo(() => ({}), key);
  const [asked, setAsked] = useState<{ question: object; stopper: AbortController } | null>(null);
  const run = asked?.question === question ? asked : null;
  const task = useTask<T[] | undefined>(
    async (signal, publish) => {
      if (!run) return undefined;
      const results: T[] = [];
      let drawn = -Infinity;
      publish([]);
      for await (const result of produce(AbortSignal.any([signal, run.stopper.signal]))) {
        results.push(result);
        if (performance.now() - drawn < redrawMs) continue;
        publish([...results]);
        drawn = performance.now();
      }
      return results;
    },
    [run],
  );
  return {
    ...task,
    pending: task.pending && run !== null,
    start: () => setAsked({ question, stopper: new AbortController() }),
    stop: () => run?.stopper.abort(),
  };
}
