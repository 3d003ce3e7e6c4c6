import type { ModelInfo } from '../../../wasm/api/engine.ts';
import type { Problem } from '../../../wasm/api/problem.ts';
import type { Detail, Report } from '../../../wasm/api/report.ts';
import { download } from '../controls/download.ts';
import type { Action } from '../controls/Menu.tsx';
import { linesOf } from '../layers/neurons.ts';
import { isShown } from '../state/restrictions.ts';
import { report } from '../state/verification.ts';
import { shown } from '../state/workbench.ts';

/** JSON has no infinities, and `null` would not say which one it was. */
function downloadJson(name: string, value: unknown) {
  const spell = (_: string, item: unknown) => (typeof item === 'number' && !Number.isFinite(item) ? `${item}` : item);
  download(name, `${JSON.stringify(value, spell)}\n`, 'application/json');
}

function layerBounds(info: ModelInfo, { method, arithmetic }: Report, detail: Detail) {
  const layers = detail.layers.map((layer, index) => {
    const { name, type, shape, sources } = info.layers[index] ?? {};
    const { lower, upper, relaxations, unstable } = layer;
    const lines = relaxations && Array.from(lower, (_, neuron) => linesOf(layer, neuron));
    return { name, type, shape, sources, lower: [...lower], upper: [...upper], unstable, relaxations: lines };
  });
  return { model: info.sha256, method, arithmetic, cases: detail.cases, layers };
}

/** The first two keys are what the file is known by when it is opened. */
const saveProblem = ({ version, kind, ...rest }: Problem) => downloadJson('problem.json', { version, kind, ...rest });

/** What can be saved of the work on screen. */
export function exportActions(): Action[] {
  if (!shown.value) return [];
  const { document, loaded } = shown.value;
  const { problem } = document;
  const result = report.value;
  const { detail, ...summary } = result ?? {};
  const vnnlib = () => (problem.kind === 'vnnlib' ? problem.text : loaded.model.toVnnlib(problem));
  const saveNetwork = () => {
    download(`${document.model.name.replace(/\.onnx(\.gz)?$/i, '')}.onnx`, loaded.files.onnx);
    for (const [name, bytes] of Object.entries(loaded.files.weights ?? {})) download(name, bytes);
  };
  const actions = [
    { label: 'Problem as VNN-LIB', run: async () => download('problem.vnnlib', await vnnlib()) },
    { label: 'Problem as JSON', run: () => saveProblem(problem) },
    result && isShown('verdict') && { label: 'Report as JSON', run: () => downloadJson('report.json', summary) },
    result &&
      detail &&
      isShown('layers') && {
        label: 'Bounds of every layer as JSON',
        run: () => downloadJson('bounds.json', layerBounds(loaded.model.info, result, detail)),
      },
    { label: 'Network as ONNX', run: saveNetwork },
  ];
  return actions.filter((action) => !!action);
}
