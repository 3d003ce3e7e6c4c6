import type { Channel } from './channel.ts';
import type { Model, ModelInfo, Options, Run } from './engine.ts';
import type { Problem } from './problem.ts';
import type { Report } from './report.ts';
import type { Id, ModelCall, Update } from './service.ts';

/** How many problems are sent at once: a large data set is never in memory whole. */
const PROBLEMS_PER_MESSAGE = 128;

function* chunksOf<T>(items: Iterable<T>): Generator<T[]> {
  let chunk: T[] = [];
  for (const item of items) {
    if (chunk.push(item) < PROBLEMS_PER_MESSAGE) continue;
    yield chunk;
    chunk = [];
  }
  yield chunk;
}

/** A model in the worker's engine. */
export function remoteModel(channel: Channel, id: Id, info: ModelInfo): Model {
  const forward = <Name extends ModelCall>(name: Name) =>
    ((...args: unknown[]) => channel.call('callModel', id, name, args)) as Model[Name];

  async function start<R extends Report>(
    kind: 'start' | 'startRadius',
    problem: Problem,
    options?: Options,
  ): Promise<Run<R>> {
    const run = channel.newId();
    await channel.call('start', run, id, kind, problem, options);
    return {
      advance: (limits, control = {}) =>
        channel.perform(control, (task) => channel.call('advance', task, run, limits)) as Promise<R>,
      dispose: () => channel.dispose(run),
    };
  }

  async function* verifyChunk(problems: Problem[], options?: Options, signal?: AbortSignal) {
    const left = new AbortController();
    const leave = () => left.abort();
    signal?.addEventListener('abort', leave, { signal: left.signal });
    const results = new ReadableStream<Update['update']>({
      start(stream) {
        const control = { signal: left.signal, onProgress: (result: Update['update']) => stream.enqueue(result) };
        channel
          .perform(control, (task) => channel.call('verifyMany', task, id, problems, options))
          .then(
            () => stream.close(),
            (error) => stream.error(error),
          );
      },
    }).getReader();
    try {
      for (let next = await results.read(); !next.done; next = await results.read()) yield next.value;
    } finally {
      leave();
    }
  }

  return {
    info,
    verify: (problem, options, control = {}) =>
      channel.perform(control, (task) => channel.call('verify', task, id, problem, options)),
    async *verifyMany(problems, options, signal) {
      for (const chunk of chunksOf(problems)) {
        if (signal?.aborted) return;
        yield* verifyChunk(chunk, options, signal);
      }
    },
    start: (problem, options) => start('start', problem, options),
    startRadius: (problem, options) => start('startRadius', problem, options),
    evaluate: forward('evaluate'),
    trace: forward('trace'),
    preview: forward('preview'),
    resize: forward('resize'),
    refutes: forward('refutes'),
    describe: forward('describe'),
    declarations: forward('declarations'),
    explain: forward('explain'),
    trySlopes: forward('trySlopes'),
    toVnnlib: forward('toVnnlib'),
    toDense: forward('toDense'),
    dispose: () => channel.dispose(id),
  };
}
