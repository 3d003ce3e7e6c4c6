import { batch, computed, signal } from '@preact/signals';
import type { Options } from '../../../wasm/api/engine.ts';
import type { LocalProblem, Problem, Region } from '../../../wasm/api/problem.ts';
import type { Arithmetic, Method } from '../../../wasm/api/report.ts';
import { type LoadedModel, loadModel, loadReferenced, type ModelFiles, type ModelReference } from './models.ts';
import { clearSelection } from './selection.ts';

export interface Settings {
  method: Method;
  arithmetic: Arithmetic;
  seed?: number;
  /** Work units for every run. Without it, a run pauses after some seconds and offers to keep going. */
  budget?: number;
}

/** Everything that a verdict depends on. Plain JSON, replaced and never changed in place. */
export interface Workbench {
  model: ModelReference;
  problem: Problem;
  options: Settings;
}

export interface Manner {
  /** The screen waits a frame or two for the verdict and then shows both at once, so that nothing flickers. */
  dragging?: boolean;
  /** Limits for this run alone, such as a link's work count. */
  limits?: Pick<Options, 'budget' | 'timeout'>;
  /** Shows the document without verifying it. */
  paused?: boolean;
}

export interface Request extends Manner {
  document: Workbench;
  loaded: LoadedModel;
  /** Whether it is a change to the document before it, rather than other work. */
  edited?: boolean;
}

export const defaultSettings: Settings = { method: 'complete', arithmetic: 'float32' };

/** The newest document, which edits build on. Only during a drag is it ahead of the one on screen. */
export const requested = signal<Request | null>(null);
export const shown = signal<Request | null>(null);

export const workbench = computed(() => shown.value?.document ?? null);
/** Always the model that `workbench` names. */
export const model = computed(() => shown.value?.loaded.model ?? null);
export const modelFiles = computed(() => shown.value?.loaded.files ?? null);
export const problem = computed(() => workbench.value?.problem ?? null);
export const localProblem = computed(() => (problem.value?.kind === 'local' ? problem.value : null));
export const settings = computed(() => workbench.value?.options ?? defaultSettings);

export function submit(request: Request) {
  const before = requested.peek()?.loaded;
  const switched = before !== request.loaded;
  batch(() => {
    requested.value = switched ? { ...request, dragging: false } : request;
    if (switched || !request.dragging) shown.value = requested.value;
    if (before?.model.info.sha256 !== request.document.model.sha256) clearSelection();
  });
  // A model that went down with its engine cannot be disposed of, and need not be.
  if (switched) before?.model.dispose().catch(() => undefined);
}

export function edit(change: (document: Workbench) => Workbench, manner: Manner = {}) {
  const current = requested.peek();
  if (current) submit({ ...manner, document: change(current.document), loaded: current.loaded, edited: true });
}

export function editProblem(change: (problem: Problem) => Problem, manner?: Manner) {
  edit((document) => ({ ...document, problem: change(document.problem) }), manner);
}

export function editLocal(change: (problem: LocalProblem) => Partial<LocalProblem>, manner?: Manner) {
  editProblem((old) => (old.kind === 'local' ? { ...old, ...change(old) } : old), manner);
}

export function editRegion(change: (region: Region) => Region, manner?: Manner) {
  editLocal(({ region }) => ({ region: change(region) }), manner);
}

export function editSettings(changes: Partial<Settings>) {
  edit((document) => ({ ...document, options: { ...document.options, ...changes } }));
}

let openings = 0;

/** Of several openings under way, the one asked for last wins, however long each takes. */
async function open(prepare: () => Promise<Request>): Promise<boolean> {
  const turn = ++openings;
  const request = await prepare();
  if (turn === openings) submit(request);
  else if (request.loaded !== requested.peek()?.loaded) await request.loaded.model.dispose().catch(() => undefined);
  return turn === openings;
}

/**
 * Replaces the whole state. The model comes from `files`, or is found by its hash.
 * Rejects, changing nothing, with ModelNotFound or with the reason that it cannot be loaded.
 */
export function setWorkbench(document: Workbench, { files, ...manner }: Manner & { files?: ModelFiles } = {}) {
  return open(async () => {
    const current = requested.peek()?.loaded;
    const same = current?.model.info.sha256 === document.model.sha256;
    return { ...manner, document, loaded: same ? current : await loadReferenced(document.model, files) };
  });
}

/** Leaves nothing on screen, and abandons any opening under way. */
export function closeWorkbench() {
  const before = requested.peek()?.loaded;
  openings++;
  batch(() => {
    requested.value = shown.value = null;
  });
  before?.model.dispose().catch(() => undefined);
}

/** Opens a model whose hash is not known yet, with the problem that `pose` gives for it. */
export function openModel(
  source: Omit<ModelReference, 'sha256'>,
  files: ModelFiles,
  pose: (loaded: LoadedModel) => Problem | Promise<Problem>,
) {
  return open(async () => {
    const loaded = await loadModel(files);
    try {
      const reference = { ...source, sha256: loaded.model.info.sha256 };
      return { loaded, document: { model: reference, problem: await pose(loaded), options: settings.peek() } };
    } catch (error) {
      await loaded.model.dispose();
      throw error;
    }
  });
}
