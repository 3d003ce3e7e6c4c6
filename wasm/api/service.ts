/** The worker's side of the browser's engine. Models, runs and batches stay here, and the page holds their numbers. */
import type { Control, Engine, Limits, Model, Options, Run } from './engine.ts';
import { type Fault, toFault } from './errors.ts';
import { createLocalEngine } from './local-engine.ts';
import type { LocalProblem, Problem } from './problem.ts';
import type { Report } from './report.ts';

export type Id = number;

/** The methods that take and return plain data. */
export type EngineCall = Exclude<keyof Engine, 'version' | 'threads' | 'load' | 'dispose'>;
export type ModelCall = Exclude<keyof Model, 'info' | 'verify' | 'verifyMany' | 'start' | 'startRadius' | 'dispose'>;

/** A call that the page can abort, and perhaps wants to hear from. */
export interface Task {
  id: Id;
  aborted: boolean;
  progress: boolean;
}

/** Sent beside the replies, on the same channel, so that it keeps its order among them. */
export interface Update {
  task: Id;
  update: Report | { error: string };
}

function find<T>(things: Map<Id, T>, id: Id, kind: string): T {
  const thing = things.get(id);
  if (!thing) throw new Error(`this ${kind} has been disposed of`);
  return thing;
}

function createOperations(send: (update: Update) => void) {
  let engine: Engine;
  const models = new Map<Id, Model>();
  const runs = new Map<Id, Run<Report>>();
  const tasks = new Map<Id, AbortController>();
  const model = (id: Id) => find(models, id, 'model');

  async function perform<T>(task: Task, work: (control: Control<Update['update']>) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    if (task.aborted) controller.abort();
    tasks.set(task.id, controller);
    try {
      const onProgress = (update: Update['update']) => send({ task: task.id, update });
      return await work({ signal: controller.signal, onProgress: task.progress ? onProgress : undefined });
    } finally {
      tasks.delete(task.id);
    }
  }

  return {
    async open(threads: number) {
      engine = await createLocalEngine(threads, 0);
      return { version: engine.version, threads: engine.threads };
    },
    async load(id: Id, ...files: Parameters<Engine['load']>) {
      models.set(id, await engine.load(...files));
      return model(id).info;
    },
    callEngine: (name: EngineCall, args: unknown[]): Promise<unknown> => Reflect.apply(engine[name], engine, args),
    callModel: (id: Id, name: ModelCall, args: unknown[]): Promise<unknown> =>
      Reflect.apply(model(id)[name], model(id), args),
    verify: (task: Task, id: Id, problem: Problem, options?: Options) =>
      perform(task, (control) => model(id).verify(problem, options, control)),
    verifyMany: (task: Task, id: Id, problems: Problem[], options?: Options) =>
      perform(task, async ({ signal, onProgress }) => {
        for await (const result of model(id).verifyMany(problems, options, signal)) onProgress?.(result);
      }),
    async start(run: Id, id: Id, kind: 'start' | 'startRadius', problem: Problem, options?: Options) {
      runs.set(run, await model(id)[kind](problem as LocalProblem, options));
    },
    advance: (task: Task, run: Id, limits?: Limits) =>
      perform(task, (control) => find(runs, run, 'run').advance(limits, control)),
    abort: async (task: Id) => tasks.get(task)?.abort(),
    async dispose(id: Id) {
      const thing = models.get(id) ?? runs.get(id);
      models.delete(id);
      runs.delete(id);
      await thing?.dispose();
    },
  };
}

export type Operations = ReturnType<typeof createOperations>;

export type Service = (name: keyof Operations, args: unknown[]) => Promise<unknown>;

export function createService(send: (update: Update) => void): Service {
  const operations = createOperations(send);
  return async (name, args): Promise<unknown | Fault> => {
    try {
      return await Reflect.apply(operations[name], operations, args);
    } catch (error) {
      return toFault(error);
    }
  };
}
