import './input.css';
import { ImageUp, PenLine, SlidersHorizontal, X } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { LocalProblem, Problem } from '../../../wasm/api/problem.ts';
import type { Sample } from '../../gallery/samples.ts';
import { Button } from '../controls/Button.tsx';
import { Checkbox } from '../controls/Choice.tsx';
import { Failure } from '../controls/Failure.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { listNumbers } from '../controls/format.ts';
import { Lockable } from '../controls/Lockable.tsx';
import { lazy } from '../controls/lazy.tsx';
import { Pager } from '../controls/Pager.tsx';
import { PictureView } from '../controls/PictureView.tsx';
import { galleryEntry } from '../model/gallery.ts';
import { openFiles } from '../model/openFiles.ts';
import { kindOf } from '../region/kinds.ts';
import { RegionCanvas } from '../region/RegionCanvas.tsx';
import { Step } from '../shell/Step.tsx';
import { outputName } from '../state/names.ts';
import { attempt } from '../state/notices.ts';
import { model, problem as shownProblem } from '../state/workbench.ts';
import { showExample } from './example.ts';
import { FeatureTable } from './FeatureTable.tsx';
import { adoptSource, reread, row, showRow, source } from './source.ts';
import { usePrediction } from './usePrediction.ts';

const DrawingPad = lazy(async () => (await import('./DrawingPad.tsx')).DrawingPad);
const StatedInput = lazy(async () => (await import('./StatedInput.tsx')).StatedInput);
const PreprocessingDialog = lazy(async () => (await import('./PreprocessingDialog.tsx')).PreprocessingDialog);

function PlainPrediction({ problem }: { problem: LocalProblem }) {
  const { value, error } = usePrediction();
  const { property } = problem;
  if (error) return <Failure error={error} />;
  const isClass = property.kind === 'class';
  const label = isClass ? property.label : undefined;
  return (
    <p class="prediction">
      <span class="hint">The network says </span>
      {isClass || (problem.classNames && problem.input.picture) ? (
        <strong>{value ? outputName(problem, value.class) : '…'}</strong>
      ) : (
        <b class="numeric">{value ? listNumbers(value.output) : '…'}</b>
      )}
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
      <span class="hint">Try another</span>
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
      {count > 1 && <Pager noun="row" index={row.value} count={count} onChange={(to) => attempt(() => showRow(to))} />}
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
        `${picture.range[0]} is black, ${picture.range[1]} is white`,
      ]
    : mean
      ? []
      : ['Values as they are'];
  const normalised =
    mean && std
      ? `${read || picture ? 'mean' : 'Normalised by mean'} ${listNumbers(mean, 4, 4)}, deviation ${listNumbers(std, 4, 4)}`
      : 'not normalised';
  return [...(read ?? own), normalised].join(' · ');
}

function PictureInput({ problem, drawing }: { problem: LocalProblem; drawing: boolean }) {
  const { values, picture } = problem.input;
  if (!picture) return null;
  if (drawing) {
    return (
      <DrawingPad picture={picture} values={values}>
        <PlainPrediction problem={problem} />
      </DrawingPad>
    );
  }
  return (
    <div class="picture-input">
      <RegionCanvas problem={problem} picture={picture} />
      <div class="picture-side">
        <PlainPrediction problem={problem} />
        <Lockable control="input">
          <Examples problem={problem} />
        </Lockable>
      </div>
    </div>
  );
}

export function InputPanel() {
  const [wantsToDraw, setDrawing] = useState(false);
  const [adjusting, setAdjusting] = useState(false);
  const problem = shownProblem.value;
  const local = problem?.kind === 'local' ? problem : null;
  // The pad would hide the picture that a new kind of region is drawn on, or another network's input.
  useEffect(() => setDrawing(false), [model.value, local && kindOf(local.region), source.value]);
  if (!problem) return null;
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
    <Step title="Input" lead={local ? 'where to start' : 'from the property'} actions={actions}>
      {problem.kind === 'vnnlib' && <StatedInput problem={problem} />}
      {local?.input.picture && <PictureInput problem={local} drawing={drawing} />}
      {local && !local.input.picture && (
        <>
          <FeatureTable problem={local} />
          <PlainPrediction problem={local} />
          <Lockable control="input">
            <Examples problem={local} />
          </Lockable>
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
