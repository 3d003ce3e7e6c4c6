import { batch, signal } from '@preact/signals';
import type { Model } from '../../../wasm/api/engine.ts';
import { InputError } from '../../../wasm/api/errors.ts';
import type { Problem } from '../../../wasm/api/problem.ts';
import type { InputFile } from '../../../wasm/inputs/dataset.ts';
import { checkFileSize, naming, readText, unzip } from '../../../wasm/inputs/file.ts';
import { download } from '../../../wasm/links/download.ts';
import { Cancelled } from '../input/question.ts';
import { adoptSource, poseExample, readSource, type Source } from '../input/source.ts';
import { takeSharedFiles } from '../share/dropped.ts';
import { attempt, notice, notify } from '../state/notices.ts';
import { type ControlName, isLocked } from '../state/restrictions.ts';
import { editProblem, model, openModel, problem } from '../state/workbench.ts';
import { freshProblem, poseFor } from './pose.ts';

type Role = 'model' | 'weights' | 'property' | 'input';

const controlFor: Record<Role, ControlName> = {
  model: 'model',
  weights: 'model',
  property: 'property',
  input: 'input',
};
const otherFormats = /\.(pt|pth|ckpt|safetensors|h5|hdf5|keras|pb|tflite|nnet|pkl|mat)$/i;

/** What is being opened, for as long as that takes. */
export const opening = signal<string | null>(null);

/** A model that is waiting for its weights to be dropped after it. */
let incomplete: { file: InputFile; weights: InputFile[]; missing: string[] } | null = null;

function roleOf(name: string, names: string[]): Role {
  if (/\.onnx(\.gz)?$/i.test(name)) return 'model';
  if (/\.vnnlib(\.gz)?$/i.test(name)) return 'property';
  if (otherFormats.test(name)) throw new InputError(`${name} is not an ONNX file. Export the network as ONNX.`);
  const withModel = names.some((other) => /\.onnx(\.gz)?$/i.test(other));
  const isWeights = /[._]onnx[._]data$/i.test(name) || (withModel && /\.(data|weights?)$/i.test(name));
  return isWeights || incomplete?.missing.includes(name) ? 'weights' : 'input';
}

export async function readFile(file: File): Promise<InputFile> {
  checkFileSize(file.name, file.size);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

function only(files: InputFile[], what: string): InputFile | undefined {
  if (files.length > 1)
    throw new InputError(`Open one ${what} at a time, not ${files.map(({ name }) => name).join(' and ')}.`);
  return files[0];
}

/** The problem that `files` state for `network`, on top of `base`. Nothing on screen changes yet. */
async function poseFiles(network: Model, base: Problem, property: InputFile | undefined, inputs: InputFile[]) {
  if (property) {
    only([property, ...inputs], 'property or input');
    const { classNames, featureNames } = base;
    const posed: Problem = { version: 1, kind: 'vnnlib', text: await readText(property), classNames, featureNames };
    await naming(property.name, () => network.describe(posed));
    return { posed };
  }
  const labels = inputs.length === 2 ? inputs.find(({ name }) => /label|(^|[_.-])y[_.-]/i.test(name)) : undefined;
  const file = only(
    inputs.filter((input) => input !== labels),
    'input file',
  );
  if (!file) return { posed: base };
  const source = await readSource({ file, labels, options: {}, target: network.info });
  const local = base.kind === 'local' ? base : await freshProblem(network);
  return { posed: await poseExample(local, source, 0), source };
}

async function openWithModel(
  file: InputFile,
  weights: InputFile[],
  property: InputFile | undefined,
  inputs: InputFile[],
  url?: string,
) {
  // Weights may be in a file of any name, and the engine takes only those that the model names.
  const offered = Object.fromEntries(weights.map(({ name, bytes }) => [name, bytes]));
  const files = { onnx: await unzip(file), ...(weights.length > 0 && { weights: offered }) };
  let read: Source | undefined;
  let needsInput = false;
  let isLoaded = false;
  try {
    const opened = await openModel({ name: file.name, ...(url && { url }) }, files, async (loaded) => {
      isLoaded = true;
      const base = await poseFor(loaded.model);
      const { posed, source } = await poseFiles(loaded.model, base.problem, property, inputs);
      [read, needsInput] = [source, base.isPlaceholder && posed === base.problem];
      return posed;
    });
    incomplete = null;
    if (opened && read) adoptSource(read);
    if (needsInput)
      notify(`${file.name} is open, on a stand-in input. Drop a picture, a data file or a VNN-LIB property.`);
  } catch (error) {
    const missing = error instanceof InputError && error.missingFiles ? error.missingFiles : [];
    const given = inputs.filter(({ name }) => missing.includes(name));
    const rest = inputs.filter((input) => !given.includes(input));
    if (given.length > 0) return openWithModel(file, [...weights, ...given], property, rest, url);
    if (missing.length > 0) incomplete = { file, weights, missing };
    if (isLoaded) throw error;
    await naming(file.name, () => Promise.reject(error));
  }
}

async function openAll(files: InputFile[], url?: string) {
  const names = files.map(({ name }) => name);
  const withRole = (role: Role) => {
    const found = files.filter(({ name }) => (url ? 'model' : roleOf(name, names)) === role);
    if (found[0] && isLocked(controlFor[role])) throw new InputError(`The ${role} cannot be changed here.`);
    return found;
  };
  const [weights, inputs] = [withRole('weights'), withRole('input')];
  const property = only(withRole('property'), 'property');
  const network = only(withRole('model'), 'network');
  if (network) return openWithModel(network, weights, property, inputs, url);
  if (weights[0] && incomplete)
    return openWithModel(incomplete.file, [...incomplete.weights, ...weights], property, inputs);
  const [current, base] = [model.peek(), problem.peek()];
  if (weights[0] || !current || !base)
    throw new InputError(`Open ${names.join(' and ')} together with the ONNX network.`);
  const { posed, source } = await poseFiles(current, base, property, inputs);
  if (model.peek() !== current) throw new InputError(`The network changed while ${names[0]} was read. Open it again.`);
  batch(() => {
    editProblem(() => posed);
    if (source) adoptSource(source);
  });
}

/** Shows what is being opened, and says why if it cannot be. Declining to answer a question is no error. */
export function whileOpening(name: string, open: () => Promise<unknown>): Promise<boolean> {
  notice.value = null;
  opening.value = name;
  return attempt(async () => {
    try {
      await open();
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
    } finally {
      opening.value = null;
    }
  });
}

/** Any mix of a network, its weights, an input, its labels and a property. If one is bad, nothing changes. */
export function openFiles(files: File[]) {
  return whileOpening(files[0]?.name ?? '', async () => {
    if (!(await takeSharedFiles(files))) await openAll(await Promise.all(files.map(readFile)));
  });
}

export function openAddress(address: string) {
  return whileOpening(address, async () => {
    const url = new URL(address);
    const name = decodeURIComponent(url.pathname.split('/').at(-1) || url.host);
    await openAll([{ name, bytes: await download(url) }], url.href);
  });
}
