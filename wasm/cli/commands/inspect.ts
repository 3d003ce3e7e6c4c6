import type { Model, ModelInfo } from '../../api/engine.ts';
import type { Examples } from '../examples.ts';
import { loadModel, withEngine } from '../models.ts';
import type { InputFlags } from '../options/input.ts';
import { alignColumns, counted, field, integer, share } from '../output/layout.ts';
import { note, print, printJson } from '../output/streams.ts';
import { className, valueWords } from '../output/verdicts.ts';

interface Flags extends InputFlags {
  json?: boolean;
}

interface Prediction {
  row: number;
  label: number | null;
  output: number[];
  class: number;
}

function modelWords(path: string, info: ModelInfo): string {
  const tensors = (list: ModelInfo['inputs']) =>
    list.map(({ name, shape }) => `${name} [${shape.join(', ')}]`).join('\n');
  const { picture } = info;
  const layers = info.layers.map(({ type, shape, size, parameters, sources, name }, index) => [
    String(index),
    type,
    shape.join('×'),
    integer(size),
    parameters > 0 ? integer(parameters) : '',
    sources.join(', '),
    name,
  ]);
  return [
    field('Model', `${path}: ${counted(info.parameters, 'parameter')}, all operators supported`),
    field('SHA-256', info.sha256),
    field('Takes', tensors(info.inputs)),
    ...(picture ? [field('Picture', `${picture.width}×${picture.height}×${picture.channels}, ${picture.layout}`)] : []),
    field('Gives', tensors(info.outputs)),
    '',
    alignColumns([['layer', 'type', 'shape', 'neurons', 'parameters', 'from', 'name'], ...layers]),
  ].join('\n');
}

async function predict(model: Model, examples: Examples): Promise<Prediction[]> {
  const predictions: Prediction[] = [];
  for (const row of examples.rows) {
    const { input } = examples.dataset.example(row);
    const { normalisation } = examples;
    // The engine says which class an output means: that takes the scores from before any final Softmax.
    const { prediction } = await model.verify(
      { version: 1, kind: 'local', input, region: {}, property: { kind: 'class' }, normalisation },
      { method: 'interval' },
    );
    predictions.push({ row, label: examples.label(row) ?? null, ...prediction });
  }
  return predictions;
}

function predictionWords(predictions: Prediction[], { classNames }: Examples): string {
  const rows = predictions.map(({ row, label, output, class: predicted }) => [
    String(row),
    label === null ? '' : className(label, classNames),
    className(predicted, classNames) + (label === null || label === predicted ? '' : ' (misclassified)'),
    valueWords(output),
  ]);
  const correct = predictions.filter((prediction) => prediction.label === prediction.class).length;
  const isScored = predictions.length > 1 && predictions[0]?.label !== null;
  const accuracy = isScored ? `\n\n${field('Accuracy', share(correct, predictions.length))}` : '';
  return alignColumns([['row', 'label', 'predicted', 'output'], ...rows]) + accuracy;
}

export async function run(path: string, flags: Flags): Promise<void> {
  await withEngine(1, async (engine) => {
    const { model } = await loadModel(engine, path);
    if (flags.input === undefined) return flags.json ? printJson(model.info) : print(modelWords(path, model.info));
    const examples = await (await import('../examples.ts')).readExamples(flags.input, flags, model.info);
    const predictions = await predict(model, examples);
    const fields = examples.fields.join('\n');
    if (!flags.json)
      return print([modelWords(path, model.info), fields, predictionWords(predictions, examples)].join('\n\n'));
    note(fields);
    for (const { row, label, ...prediction } of predictions) {
      printJson({ row, label, prediction, ...(row === examples.rows[0] && model.info) });
    }
  });
}
