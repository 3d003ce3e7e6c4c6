import './counterexample.css';
import { max } from 'd3-array';
import { Download } from 'lucide-preact';
import type { Input, Picture, Problem } from '../../../wasm/api/problem.ts';
import type { Report, Counterexample as Witness } from '../../../wasm/api/report.ts';
import { download, downloadCsv } from '../controls/download.ts';
import { formatNumber, listNumbers, shorten } from '../controls/format.ts';
import { type Action, Menu } from '../controls/Menu.tsx';
import { PictureView, pictureCanvas } from '../controls/PictureView.tsx';
import { showExample } from '../input/example.ts';
import { mostImportant } from '../plots/RowPlot.tsx';
import { fittedTo } from '../region/kinds.ts';
import { inputName, outputName } from '../state/names.ts';
import { isLocked } from '../state/restrictions.ts';
import { model } from '../state/workbench.ts';
import { expectedClass, winningRival } from './words.ts';

interface Props {
  problem: Problem;
  report: Report;
  witness: Witness;
}

const rowsListed = 5;
const outputsListed = 2;

function answers({ problem, report, witness }: Props): [before: string, after: string] {
  const label = expectedClass(problem, report);
  if (label === undefined)
    return [listNumbers(report.prediction.output, outputsListed), listNumbers(witness.output, outputsListed)];
  const rival = winningRival(problem, label, witness);
  const top = witness.output.reduce(
    (best, score, index) => (score > (witness.output[best] ?? 0) ? index : best),
    rival,
  );
  return [shorten(outputName(problem, report.prediction.class), 14), shorten(outputName(problem, top), 14)];
}

function Pictures({ original, picture, ...props }: Props & { original?: Input; picture: Picture }) {
  const { input } = props.witness;
  const [before, after] = answers(props);
  const difference = input.map((value, index) => value - (original?.values[index] ?? 0));
  const largest = max(difference, Math.abs) ?? 0;
  const figure = (values: number[], shown: Picture, name: string, caption: string) => (
    <figure>
      <PictureView values={values} picture={shown} label={name} />
      <figcaption>
        <span class="hint">{name} </span>
        <strong>{caption}</strong>
      </figcaption>
    </figure>
  );
  return (
    <div class="witness-pictures">
      {original && (
        <>
          {figure(original.values, picture, 'Original', before)}
          <span aria-hidden="true">+</span>
          {figure(
            difference,
            { ...picture, range: [-largest || -1, largest || 1] },
            'Difference',
            `±${formatNumber(largest, 2)}`,
          )}
          <span aria-hidden="true">=</span>
        </>
      )}
      {figure(input, picture, 'Result', after)}
    </div>
  );
}

function Values({ original, ...props }: Props & { original?: Input }) {
  const { problem, witness } = props;
  const [before, after] = answers(props);
  const more = witness.input.length - rowsListed;
  // A value that only float32 has moved has not changed.
  const change = (index: number) => {
    const [from = 0, to = 0] = [original?.values[index], witness.input[index]];
    return Math.fround(from) === Math.fround(to) ? 0 : to - from;
  };
  const listed = mostImportant(witness.input.length, (index) => Math.abs(change(index)), rowsListed);
  return (
    <table class="table witness-values">
      <thead>
        <tr>
          <th>{more > 0 ? `${rowsListed} of ${witness.input.length} inputs` : 'Input'}</th>
          {original && <th>Original</th>}
          {original && <th>Difference</th>}
          <th>{original ? 'Result' : 'Value'}</th>
        </tr>
      </thead>
      <tbody>
        {listed.map((index) => (
          <tr key={index}>
            <th scope="row">{shorten(inputName(problem, index), 18)}</th>
            {original && <td>{formatNumber(original.values[index] ?? 0, 5)}</td>}
            {original && <td>{formatNumber(change(index))}</td>}
            <td>{formatNumber(witness.input[index] ?? 0, 5)}</td>
          </tr>
        ))}
        <tr>
          <th scope="row">Output</th>
          {original && <td>{before}</td>}
          {original && <td />}
          <td>{after}</td>
        </tr>
      </tbody>
    </table>
  );
}

function actionsFor({ problem, report, witness }: Props, picture?: Picture | null): Action[] {
  const { input } = witness;
  const label = expectedClass(problem, report);
  const header = input.map((_, index) => inputName(problem, index));
  const savePng = (shown: Picture) =>
    pictureCanvas(input, shown).toBlob((blob) => blob && download('counterexample.png', blob, 'image/png'));
  const actions = [
    {
      label: 'Exact values as JSON',
      run: () => download('counterexample.json', JSON.stringify(witness), 'application/json'),
    },
    { label: 'Exact values as CSV', run: () => downloadCsv('counterexample.csv', [header, input]) },
    picture && { label: 'Picture as PNG, rounded to 8 bits', run: () => savePng(picture) },
    problem.kind === 'local' &&
      !isLocked('input') && {
        label: 'Use it as the input',
        run: () => showExample({ input: { ...problem.input, values: input }, label }),
      },
  ];
  return actions.filter((action) => !!action);
}

/** The original, the difference and the result, with what the network says of each. */
export function Counterexample(props: Props) {
  const { problem, witness } = props;
  const original = problem.kind === 'local' ? problem.input : undefined;
  const guessed = model.value?.info.picture;
  const picture = original ? original.picture : guessed && fittedTo(witness.input, guessed);
  return (
    <section class="witness" aria-label="Counterexample">
      {picture ? (
        <Pictures {...props} original={original} picture={picture} />
      ) : (
        <Values {...props} original={original} />
      )}
      {!isLocked('export') && (
        <Menu kind="quiet" icon={Download} label="Save the counterexample" actions={actionsFor(props, picture)} />
      )}
    </section>
  );
}
