import { batch, signal } from '@preact/signals';
import type { Model } from '../../../wasm/api/engine.ts';
import { InputError } from '../../../wasm/api/errors.ts';
import type { Problem } from '../../../wasm/api/problem.ts';
import type { InputFile } from '../../../wasm/inputs/dataset.ts';
import { checkFileSize, naming, unzip } from '../../../wasm/inputs/file.ts';
import { kindOf } from '../../../wasm/inputs/kinds.ts';
import { readProblem } from '../../../wasm/inputs/problem-file.ts';
import { download } from '../../../wasm/links/download.ts';
import { Cancelled } from '../input/question.ts';
import { adoptSource, poseExample, readSource, reread, type Source } from '../input/source.ts';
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

interface Opened {
  weights: InputFile[];
  property?: InputFile;
  inputs: InputFile[];
  url?: string;
}

/** A model that is waiting for its weights to be dropped after it, with all that it came with. */
let incomplete: (Opened & { file: InputFile; missing: string[] }) | null = null;
/** Of files that are being read at once, the one opened last wins, however long each takes. */
let turns = 0;

function roleOf({ name, bytes }: InputFile, names: string[]): Role {
  if (incomplete?.missing.includes(name)) return 'weights';
  if (/\.onnx(\.gz)?$/i.test(name)) return 'model';
  if (/\.vnnlib(\.gz)?$/i.test(name)) return 'property';
  const withModel = names.some((other) => /\.onnx(\.gz)?$/i.test(other));
  if (/[._]onnx[._]data$/i.test(name) || (withModel && /\.(data|weights?)$/i.test(name))) return 'weights';
  const kind = kindOf(bytes);
  if (kind === 'onnx') return 'model';
  if (otherFormats.test(name)) throw new InputError(`${name} is not an ONNX file. Export the network as ONNX.`);
  return kind === 'vnnlib' || kind === 'problem' ? 'property' : 'input';
}

export async function readFile(file: File): Promise<InputFile> {
  checkFileSize(file.name, file.size);
  const contents = await file.arrayBuffer().catch(() => {
    throw new InputError(`${file.name} cannot be read. If it is a folder, open the files in it.`);
  });
  return { name: file.name, bytes: new Uint8Array(contents) };
}

function only(files: InputFile[], what: string): InputFile | undefined {
  if (files.length > 1)
    throw new InputError(`Open one ${what} at a time, not ${files.map(({ name }) => name).join(' and ')}.`);
  return files[0];
}

/**
 * The problem that the files state for `network`. Nothing on screen changes yet. `base` is asked again after
 * the reading, during which the user may go on editing.
 */
async function poseFiles(network: Model, base: () => Problem, { property, inputs }: Opened) {
  const { classNames, featureNames } = base();
  if (property) {
    only([property, ...inputs], 'property or input');
    const read = await readProblem(property);
    if (read.kind === 'local' && (isLocked('input') || isLocked('region'))) {
      throw new InputError('The input or the region cannot be changed here.');
    }
    const posed: Problem = { classNames, featureNames, ...read };
    await naming(property.name, () => network.describe(posed));
    return { posed };
  }
  const labels = inputs.length === 2 ? inputs.find(({ name }) => /label|(^|[_.-])y[_.-]/i.test(name)) : undefined;
  const file = only(
    inputs.filter((input) => input !== labels),
    'input file',
  );
  if (!file) return { posed: base() };
  const source = await readSource({ file, labels, options: {}, target: { ...network.info, featureNames } });
  const current = base();
  return {
    posed: await poseExample(current.kind === 'local' ? current : await freshProblem(network), source, 0),
    source,
  };
}

function adopt(source: Source) {
  adoptSource(source);
  if (!source.looksLikePaper) return;
  notify('The background is light. Most networks for digits were trained on light strokes on black.', 'info', {
    label: 'Invert it',
    run: () => void attempt(() => reread({ invert: true })),
  });
}

function askForWeights(name: string, missing: string[]) {
  const run = () => {
    const picker = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
    picker.onchange = () => openFiles([...(picker.files ?? [])]);
    picker.click();
  };
  const them = missing.length > 1 ? 'those files' : 'that file';
  notify(`${name} keeps its weights in ${missing.join(', ')}. Drop or choose ${them} too.`, 'info', {
    label: 'Choose',
    run,
  });
}

async function openWithModel(file: InputFile, opened: Opened): Promise<void> {
  const { weights, inputs, url } = opened;
  // Weights may be in a file of any name, and the engine takes only those that the model names.
  const offered = Object.fromEntries(weights.map(({ name, bytes }) => [name, bytes]));
  const files = { onnx: await unzip(file), ...(weights.length > 0 && { weights: offered }) };
  let read: Source | undefined;
  let needsInput = false;
  let isLoaded = false;
  try {
    const isShown = await openModel({ name: file.name, ...(url && { url }) }, files, async (loaded) => {
      isLoaded = true;
      const base = await poseFor(loaded.model);
      const { posed, source } = await poseFiles(loaded.model, () => base.problem, opened);
      [read, needsInput] = [source, base.isPlaceholder && posed === base.problem];
      return posed;
    });
    incomplete = null;
    if (!isShown) return read?.close();
    if (read) adopt(read);
    if (needsInput)
      notify(`${file.name} is open, on a stand-in input. Drop a picture, a data file or a VNN-LIB property.`);
  } catch (error) {
    if (isLoaded) throw error;
    const missing = (error instanceof InputError && error.missingFiles) || [];
    if (missing.length === 0) return naming(file.name, () => Promise.reject(error));
    const given = inputs.filter(({ name }) => missing.includes(name));
    const rest = inputs.filter((input) => !given.includes(input));
    if (given.length > 0) return openWithModel(file, { ...opened, weights: [...weights, ...given], inputs: rest });
    incomplete = { ...opened, file, missing };
    askForWeights(file.name, missing);
  }
}

async function openAll(files: InputFile[], url?: string) {
  const turn = ++turns;
  const names = files.map(({ name }) => name);
  const withRole = (role: Role) => {
    const found = files.filter((file) => (url ? 'model' : roleOf(file, names)) === role);
    if (found[0] && isLocked(controlFor[role])) throw new InputError(`The ${role} cannot be changed here.`);
    return found;
  };
  const [weights, inputs] = [withRole('weights'), withRole('input')];
  const opened = { weights, inputs, property: only(withRole('property'), 'property'), url };
  const network = only(withRole('model'), 'network');
  if (network) return openWithModel(network, opened);
  if (weights[0] && incomplete) {
    const question = opened.property || inputs[0] ? opened : incomplete;
    return openWithModel(incomplete.file, {
      ...question,
      weights: [...incomplete.weights, ...weights],
      url: incomplete.url,
    });
  }
  const [current, before] = [model.peek(), problem.peek()];
  if (weights[0] || !current || !before)
    throw new InputError(`Open ${names.join(' and ')} together with the ONNX network.`);
  const base = () => (model.peek() === current && problem.peek()) || before;
  const { posed, source } = await poseFiles(current, base, opened);
  if (turn !== turns || model.peek() !== current) source?.close();
  if (turn !== turns) return;
  if (model.peek() !== current) throw new InputError(`The network changed while ${names[0]} was read. Open it again.`);
  batch(() => {
    editProblem(() => posed);
    if (source) adopt(source);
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
      if (opening.peek() === name) opening.value = null;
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
