import './counterexample.css';
import { max, maxIndex } from 'd3-array';
import { Download } from 'lucide-preact';
import type { Input, Picture, Problem } from '../../../wasm/api/problem.ts';
import type { Report, Counterexample as Witness } from '../../../wasm/api/report.ts';
import { download, downloadCsv } from '../controls/download.ts';
import { formatNumber, listNumbers, shorten } from '../controls/format.ts';
import { type Action, Menu } from '../controls/Menu.tsx';
import { PictureView, pictureCanvas } from '../controls/PictureView.tsx';
import { showExample } from '../input/example.ts';
import { mostImportant } from '../plots/RowPlot.tsx';
import { brokenConstraint, describeSum, sumAt } from '../property/words.ts';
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
const outputsListed = 5;

/** What the network makes of the original and of the result, in the property's own terms. */
function answers({ problem, report, witness }: Props, mostOutputs: number): [before: string, after: string] {
  const both = (say: (output: number[]) => string): [string, string] => [
    say(report.prediction.output),
    say(witness.output),
  ];
  const broken = brokenConstraint(problem, witness.output);
  if (broken) return both((output) => formatNumber(sumAt(broken, output), 4));
  const label = expectedClass(problem, report);
  if (label === undefined) {
    return both((output) =>
      output.length <= mostOutputs
        ? listNumbers(output, mostOutputs, 4)
        : `${shorten(outputName(problem, maxIndex(output)), 14)} is highest`,
    );
  }
  const rival = winningRival(problem, label, witness);
  const top = witness.output.reduce(
    (best, score, index) => (score > (witness.output[best] ?? 0) ? index : best),
    rival,
  );
  const name = (output: number) => shorten(outputName(problem, output), 14);
  return [name(report.prediction.class), witness.output[top] === witness.output[label] ? 'a tie' : name(top)];
}

/** A value that only float32 has moved has not changed. */
function changesOf({ input }: Witness, original?: Input): number[] {
  return input.map((to, index) => {
    const from = original?.values[index] ?? 0;
    return Math.fround(from) === Math.fround(to) ? 0 : to - from;
  });
}

function Pictures({ original, picture, ...props }: Props & { original?: Input; picture: Picture }) {
  const { input } = props.witness;
  const [before, after] = answers(props, 1);
  const difference = changesOf(props.witness, original);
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
            largest === 0 ? 'none' : `±${formatNumber(largest, 2)}`,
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
  const [before, after] = answers(props, outputsListed);
  const more = witness.input.length - rowsListed;
  const changes = changesOf(witness, original);
  const broken = brokenConstraint(problem, witness.output);
  const listed = mostImportant(witness.input.length, (index) => Math.abs(changes[index] ?? 0), rowsListed);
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
            {original && <td>{formatNumber(changes[index] ?? 0)}</td>}
            <td>{formatNumber(witness.input[index] ?? 0, 5)}</td>
          </tr>
        ))}
        <tr>
          <th scope="row">{broken ? shorten(describeSum(problem, broken), 18) : 'Output'}</th>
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
