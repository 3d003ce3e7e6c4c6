import './input.css';
import { ImageUp, PenLine, SlidersHorizontal, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { LocalProblem, Problem } from '../../../wasm/api/problem.ts';
import type { Sample } from '../../gallery/samples.ts';
import { Button } from '../controls/Button.tsx';
import { Checkbox } from '../controls/Choice.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { formatCount, formatNumber } from '../controls/format.ts';
import { Lockable } from '../controls/Lockable.tsx';
import { lazy } from '../controls/lazy.tsx';
import { Pager } from '../controls/Pager.tsx';
import { PictureView } from '../controls/PictureView.tsx';
import { galleryEntry } from '../model/gallery.ts';
import { openFiles } from '../model/openFiles.ts';
import { RegionCanvas } from '../region/RegionCanvas.tsx';
import { Step } from '../shell/Step.tsx';
import { outputName } from '../state/names.ts';
import { attempt } from '../state/notices.ts';
import { report } from '../state/verification.ts';
import { problem as shownProblem } from '../state/workbench.ts';
import { showExample } from './example.ts';
import { FeatureTable } from './FeatureTable.tsx';
import { adoptSource, reread, row, showRow, source } from './source.ts';
import { usePrediction } from './usePrediction.ts';

const DrawingPad = lazy(async () => (await import('./DrawingPad.tsx')).DrawingPad);
const PreprocessingDialog = lazy(async () => (await import('./PreprocessingDialog.tsx')).PreprocessingDialog);

const numbersListed = 4;

function listNumbers(numbers: ArrayLike<number>, digits?: number): string {
  const listed = Array.from(numbers)
    .slice(0, numbersListed)
    .map((value) => formatNumber(value, digits));
  return `${listed.join(', ')}${numbers.length > numbersListed ? ', …' : ''}`;
}

function PlainPrediction({ problem }: { problem: LocalProblem }) {
  const { value, error } = usePrediction();
  const { property } = problem;
  if (error) return <p class="problem">{error.message}</p>;
  const isClass = property.kind === 'class';
  const label = isClass ? property.label : undefined;
  return (
    <p class="prediction">
      <span class="hint">The network says </span>
      <strong>{!value ? '…' : isClass ? outputName(problem, value.class) : listNumbers(value.output)}</strong>
      {value && label !== undefined && label !== value.class && (
        <span class="problem"> Misclassified: the label is {outputName(problem, label)}.</span>
      )}
    </p>
  );
}

function Samples({ samples, problem }: { samples: Sample[]; problem: LocalProblem }) {
  const isShown = ({ input }: Sample) => input.values.every((value, index) => value === problem.input.values[index]);
  return (
    <fieldset class={problem.input.picture ? 'samples pictures' : 'samples row'} aria-label="Samples">
      {samples.map((sample, index) => {
        const { values, picture } = sample.input;
        const name = outputName(problem, sample.label);
        return (
          <Button
            key={index}
            label={`Sample ${name}`}
            aria-pressed={isShown(sample)}
            onClick={() => showExample(picture ? sample : { input: sample.input })}
          >
            {picture ? <PictureView values={values} picture={picture} label={name} /> : name}
          </Button>
        );
      })}
    </fieldset>
  );
}

function Examples({ problem }: { problem: LocalProblem }) {
  const samples = galleryEntry.value?.samples ?? [];
  if (!source.value) return samples.length > 1 ? <Samples samples={samples} problem={problem} /> : null;
  const { files, count, original, settings } = source.value;
  return (
    <div class="source">
      <div class="source-name">
        <span class="hint">{files.file.name}</span>
        <Button kind="quiet" icon={X} label={`Close ${files.file.name}`} onClick={() => adoptSource(null)} />
      </div>
      {original && row.value !== undefined && (
        <Checkbox
          label="Invert"
          checked={settings.invert === true}
          onChange={(invert) => attempt(() => reread({ invert }))}
        />
      )}
      {count > 1 && (
        <Pager noun="row" index={row.value ?? 0} count={count} onChange={(to) => attempt(() => showRow(to))} />
      )}
    </div>
  );
}

function describePreprocessing(problem: Problem): string {
  const picture = problem.kind === 'local' ? problem.input.picture : undefined;
  const { mean, std } = problem.normalisation ?? {};
  const read = row.value === undefined ? undefined : source.value?.preprocessing;
  const own = picture
    ? [
        `${picture.width}×${picture.height} ${picture.channels === 1 ? 'grey' : `colour, ${picture.layout}`}`,
        `pixels ${picture.range.join('..')}`,
      ]
    : ['Values as they are'];
  const normalised = mean && std ? `mean ${listNumbers(mean, 4)}, deviation ${listNumbers(std, 4)}` : 'not normalised';
  return [...(read ?? own), normalised].join(' · ');
}

function PictureInput({ problem, drawing }: { problem: LocalProblem; drawing: boolean }) {
  const { values, picture } = problem.input;
  if (!picture) return null;
  return (
    <div class="picture-input">
      {drawing ? <DrawingPad picture={picture} /> : <RegionCanvas problem={problem} picture={picture} />}
      <div class="picture-side">
        <PlainPrediction problem={problem} />
        {drawing ? (
          <figure class="network-sees">
            <PictureView values={values} picture={picture} label="What the network sees" />
            <figcaption class="hint">Scaled and centred, as the network sees it</figcaption>
          </figure>
        ) : (
          <Lockable control="input">
            <Examples problem={problem} />
          </Lockable>
        )}
      </div>
    </div>
  );
}

function StatedInput() {
  const output = report.value?.prediction.output;
  return (
    <p>
      The VNN-LIB property states the inputs.{' '}
      {output &&
        `At the centre of its region, the network gives ${formatCount(output.length, 'output')}: ${listNumbers(output)}.`}
    </p>
  );
}

export function InputPanel() {
  const [wantsToDraw, setDrawing] = useState(false);
  const [adjusting, setAdjusting] = useState(false);
  const problem = shownProblem.value;
  if (!problem) return null;
  const local = problem.kind === 'local' ? problem : null;
  const canDraw = local?.input.picture?.channels === 1;
  const drawing = wantsToDraw && canDraw;
  const actions = (
    <Lockable control="input">
      {canDraw && (
        <Button kind="quiet" icon={PenLine} aria-pressed={drawing} onClick={() => setDrawing(!drawing)}>
          Draw
        </Button>
      )}
      <FileButton
        kind="quiet"
        icon={ImageUp}
        onFiles={(files) => {
          setDrawing(false);
          void openFiles(files);
        }}
      >
        Open input
      </FileButton>
    </Lockable>
  );
  return (
    <Step title="Input" lead="where to start" actions={actions}>
      {!local && <StatedInput />}
      {local?.input.picture && <PictureInput problem={local} drawing={drawing} />}
      {local && !local.input.picture && (
        <>
          <FeatureTable problem={local} />
          <div class="row spread">
            <PlainPrediction problem={local} />
            <Lockable control="input">
              <Examples problem={local} />
            </Lockable>
          </div>
        </>
      )}
      <Lockable control="input">
        <button type="button" class="preprocessing hint" aria-haspopup="dialog" onClick={() => setAdjusting(true)}>
          <SlidersHorizontal aria-hidden="true" />
          <span class="visually-hidden">Preprocessing: </span>
          {describePreprocessing(problem)}
        </button>
      </Lockable>
      {adjusting && <PreprocessingDialog onClose={() => setAdjusting(false)} />}
    </Step>
  );
}
