import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { watchForCrash } from '../state/engine.ts';

export interface Task<T> {
  /** The result for the current dependencies, and no other. */
  value?: T;
  /** The newest result for any dependencies. Never draw a verdict from it. */
  latest?: T;
  error?: Error;
  pending: boolean;
}

/**
 * Runs `work` whenever `dependencies` change, one run at a time: a burst of changes aborts the run under way
 * and then runs only the last. `publish` shows a partial result.
 */
export function useTask<T>(
  work: (signal: AbortSignal, publish: (partial: T) => void) => Promise<T>,
  dependencies: readonly unknown[],
): Task<T> {
  const run = useMemo(() => new AbortController(), dependencies);
  const queue = useRef(Promise.resolve());
  const [state, setState] = useState<{ run?: AbortController; result?: T; error?: Error; pending?: boolean }>({});
  useLayoutEffect(() => {
    const { signal } = run;
    queue.current = queue.current.then(async () => {
      if (signal.aborted) return;
      try {
        const result = await work(signal, (partial) => setState({ run, result: partial, pending: true }));
        setState({ run, result, pending: false });
      } catch (error) {
        if (signal.aborted) return;
        setState({ run, error: error as Error, pending: false });
        watchForCrash(error);
      }
    });
    return () => run.abort();
  }, [run]);
  if (state.run !== run) return { latest: state.result, pending: true };
  return { value: state.result, latest: state.result, error: state.error, pending: state.pending === true };
}
