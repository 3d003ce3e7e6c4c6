import { useState } from 'preact/hooks';
import type { Normalisation, Problem } from '../../../wasm/api/problem.ts';
import { parseQuantity } from '../../../wasm/inputs/numbers.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { Failure } from '../controls/Failure.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { PictureView } from '../controls/PictureView.tsx';
import { readFile } from '../model/openFiles.ts';
import { messageOf } from '../state/notices.ts';
import { editProblem, model, problem as shownProblem } from '../state/workbench.ts';
import { FileOptions } from './FileOptions.tsx';
import { row, source } from './source.ts';

/** The numbers in `text`, or what is wrong with them. */
function readNumbers(text: string, part: keyof Normalisation, counts: number[]): number[] | string {
  const words = text.split(/[\s,;()[\]]+/).filter(Boolean);
  const numbers = words.map(parseQuantity);
  if (numbers.length === 0) return [part === 'mean' ? 0 : 1];
  if (numbers.some(Number.isNaN)) return `“${words[numbers.findIndex(Number.isNaN)]}” is not a number.`;
  if (!counts.includes(numbers.length))
    return `Give ${counts.join(' or ')} numbers, not ${numbers.length}. Write decimals with a point.`;
  return part === 'std' && numbers.some((value) => value <= 0) ? 'A deviation must be above zero.' : numbers;
}

function NormalisationField({ problem, part, label }: { problem: Problem; part: keyof Normalisation; label: string }) {
  const [text, setText] = useState(problem.normalisation?.[part].join(', ') ?? '');
  const { picture, inputSize = 1 } = model.value?.info ?? {};
  const channels = ((problem.kind === 'local' && problem.input.picture) || picture)?.channels ?? 1;
  const counts = [...new Set([1, channels, inputSize])];
  const fault = readNumbers(text, part, counts);
  const onInput = (typed: string) => {
    setText(typed);
    const numbers = readNumbers(typed, part, counts);
    if (typeof numbers === 'string') return;
    editProblem((old) => {
      const normalisation = { mean: [0], std: [1], ...old.normalisation, [part]: numbers };
      const isNone = normalisation.mean.every((mean) => mean === 0) && normalisation.std.every((std) => std === 1);
      return { ...old, normalisation: isNone ? undefined : normalisation };
    });
  };
  return (
    <label class="labelled">
      <span>{label}</span>
      <input
        type="text"
        value={text}
        placeholder={part === 'mean' ? '0' : '1'}
        aria-invalid={typeof fault === 'string'}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      {typeof fault === 'string' && <span class="problem">{fault}</span>}
    </label>
  );
}

function ClassNames({ problem }: { problem: Problem }) {
  const [text, setText] = useState(problem.classNames?.join('\n') ?? '');
  const [fault, setFault] = useState('');
  const outputs = model.value?.info.outputSize ?? 0;
  const onInput = (typed: string) => {
    const names = typed.trim() === '' ? [] : typed.trim().split(typed.trim().includes('\n') ? '\n' : ',');
    const fits = names.length === 0 || names.length === outputs;
    setText(typed);
    setFault(fits ? '' : `The network has ${outputs} outputs, and there are ${names.length} names.`);
    if (fits)
      editProblem((old) => ({
        ...old,
        classNames: names[0] === undefined ? undefined : names.map((name) => name.trim()),
      }));
  };
  const fromFile = async ([file]: File[]) => {
    try {
      const { readClassNames } = await import('../../../wasm/inputs/index.ts');
      if (file) onInput((await readClassNames(await readFile(file))).join('\n'));
    } catch (error) {
      setFault(messageOf(error));
    }
  };
  return (
    <section class="stack">
      <div class="row spread">
        <h3>Class names</h3>
        <FileButton onFiles={fromFile}>From a file</FileButton>
      </div>
      <textarea
        rows={3}
        aria-label="Class names"
        placeholder="One on each line, or with commas between them"
        value={text}
        aria-invalid={fault !== ''}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <Failure error={fault} />
    </section>
  );
}

export function PreprocessingDialog({ onClose }: { onClose(): void }) {
  const problem = shownProblem.value;
  if (!problem) return null;
  const input = problem.kind === 'local' ? problem.input : undefined;
  return (
    <Dialog title="Preprocessing" onClose={onClose}>
      {source.value && row.value !== undefined && (
        <FileOptions source={source.value}>
          {input?.picture && (
            <PictureView values={input.values} picture={input.picture} label="What the network sees" />
          )}
        </FileOptions>
      )}
      <section class="stack">
        <h3>Normalisation</h3>
        <p class="hint">
          The network gets (value − mean) / deviation. Give one number, or one for each channel or value. Leave both
          empty if the network normalises by itself. The region is measured before this step.
        </p>
        <div class="columns">
          <NormalisationField problem={problem} part="mean" label="Mean" />
          <NormalisationField problem={problem} part="std" label="Deviation" />
        </div>
      </section>
      <ClassNames problem={problem} />
    </Dialog>
  );
}
