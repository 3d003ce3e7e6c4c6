import { typeset } from '../property/words.ts';
import './region.css';
import { Plus, Redo2, Undo2, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { LocalProblem, Problem, Region, VnnlibProblem } from '../../../wasm/api/problem.ts';
import { Button } from '../controls/Button.tsx';
import { type Option, Segmented } from '../controls/Choice.tsx';
import { Failure } from '../controls/Failure.tsx';
import { Lockable } from '../controls/Lockable.tsx';
import { Menu } from '../controls/Menu.tsx';
import { RangeSlider } from '../controls/Slider.tsx';
import { useTask } from '../controls/useTask.ts';
import { galleryEntry } from '../model/gallery.ts';
import { Step } from '../shell/Step.tsx';
import { canRedo, canUndo, redo, undo } from '../state/history.ts';
import { isLocked } from '../state/restrictions.ts';
import { editRegion, model, problem as shownProblem } from '../state/workbench.ts';
import { firstRegion, type Knob, kindOf, knobs, pixelSpan, type RegionKind, rangeOf, withRange } from './kinds.ts';
import { NoiseControls, NormSelect } from './NoiseControls.tsx';
import { RegionPreview } from './RegionPreview.tsx';

const pictureKinds: Option<RegionKind>[] = [
  { value: 'noise', label: 'Noise' },
  { value: 'paint', label: 'Paint' },
  { value: 'sticker', label: 'Sticker' },
  { value: 'light', label: 'Light' },
  { value: 'turn', label: 'Rotate' },
];
const featureKinds: Option<RegionKind>[] = [
  { value: 'box', label: 'A range for each' },
  { value: 'noise', label: 'Noise' },
];

function leadFor(problem: Problem): string {
  if (problem.kind === 'vnnlib') return 'as the property states it';
  const { noise } = problem.region;
  if (noise?.kind === 'patch' && noise.at) return 'drag the sticker about';
  return kindOf(problem.region) === 'paint' ? 'which pixels may change' : 'how the input may change';
}

/** One of a region's parts. It can be taken out if there are others. */
function Part({
  name,
  without,
  children,
}: {
  name: string;
  without?(region: Region): Region;
  children: ComponentChildren;
}) {
  return (
    <div class="region-part">
      <div class="stack">{children}</div>
      {without && !isLocked('regionKind') && (
        <Button kind="quiet" icon={X} label={`Remove ${name.toLowerCase()}`} onClick={() => editRegion(without)} />
      )}
    </div>
  );
}

function KnobSlider({ knob, problem }: { knob: Knob; problem: LocalProblem }) {
  const span = knob.name === 'brightness' ? pixelSpan(problem.input.picture) : 1;
  const { min, max, step } = knob.track;
  return (
    <RangeSlider
      label={knob.label}
      unit={knob.unit.trim()}
      value={rangeOf(problem.region, knob) ?? knob.first}
      {...{ min: min * span, max: max * span, step: step * span }}
      limits={[-Infinity, Infinity]}
      onChange={(range, gesture) => editRegion((region) => withRange(region, knob, range), gesture)}
    />
  );
}

function CombineMenu({ problem }: { problem: LocalProblem }) {
  const actions = knobs
    .filter((knob) => !rangeOf(problem.region, knob))
    .map((knob) => ({ label: knob.label, run: () => editRegion((region) => withRange(region, knob, knob.first)) }));
  const noise = { kind: 'linf', eps: 0.001 * pixelSpan(problem.input.picture) } as const;
  if (!problem.region.noise)
    actions.unshift({ label: 'Noise', run: () => editRegion((region) => ({ ...region, noise })) });
  if (actions.length === 0 || isLocked('regionKind')) return null;
  return (
    <Menu kind="quiet" icon={Plus} actions={actions}>
      Combine with
    </Menu>
  );
}

function KindPicker({ problem }: { problem: LocalProblem }) {
  const { region, input } = problem;
  const network = model.value;
  // Looking at another kind does not throw away what was painted.
  const earlier = useMemo(
    () => new Map<RegionKind, Region>(),
    [network?.info.sha256, input.picture ? null : input.values],
  );
  const choose = (kind: RegionKind) => {
    earlier.set(kindOf(region), region);
    const example = galleryEntry.peek()?.problem.region;
    const suggested = input.picture && example && kindOf(example) === kind ? example : firstRegion(kind, input);
    editRegion(() => earlier.get(kind) ?? suggested);
  };
  return (
    <Lockable control="regionKind">
      <Segmented
        label="Kind of region"
        value={kindOf(region)}
        options={input.picture ? pictureKinds : featureKinds}
        onChange={choose}
      />
    </Lockable>
  );
}

function LocalRegion({ problem }: { problem: LocalProblem }) {
  const { region, input } = problem;
  const { noise } = region;
  const inUse = knobs.filter((knob) => rangeOf(region, knob));
  const several = inUse.length + (noise ? 1 : 0) > 1;
  // The part that the kind is named for comes first.
  const isMoved = ['light', 'turn'].includes(kindOf(region));
  const noisePart = noise && (
    <Part name="Noise" without={several ? (old) => ({ ...old, noise: undefined }) : undefined}>
      <NoiseControls problem={problem} noise={noise} />
    </Part>
  );
  return (
    <>
      <KindPicker problem={problem} />
      <Lockable control="region">
        {!isMoved && noisePart}
        {inUse.map((knob) => (
          <Part
            key={knob.name}
            name={knob.label}
            without={several ? (old) => withRange(old, knob, undefined) : undefined}
          >
            <KnobSlider knob={knob} problem={problem} />
          </Part>
        ))}
        {isMoved && noisePart}
      </Lockable>
      {input.picture && <RegionPreview problem={problem} picture={input.picture} />}
      <div class="row region-options">
        <NormSelect problem={problem} />
        {input.picture && <CombineMenu problem={problem} />}
      </div>
    </>
  );
}

function StatedRegion({ problem }: { problem: VnnlibProblem }) {
  const network = model.value;
  const { value, error } = useTask(async () => network?.describe(problem), [network, problem.text]);
  if (error) return <Failure error={error} />;
  return (
    <div class="stated-region">
      {value?.split('\n').map((line, index) => (
        <p key={index}>{typeset(line)}</p>
      ))}
    </div>
  );
}

export function RegionPanel() {
  const problem = shownProblem.value;
  if (!problem) return null;
  const actions = (
    <Lockable control="region">
      <Button kind="quiet" icon={Undo2} label="Undo" disabled={!canUndo.value} onClick={undo} />
      <Button kind="quiet" icon={Redo2} label="Redo" disabled={!canRedo.value} onClick={redo} />
    </Lockable>
  );
  return (
    <Step title="Region" lead={leadFor(problem)} actions={actions}>
      {problem.kind === 'local' ? <LocalRegion problem={problem} /> : <StatedRegion problem={problem} />}
    </Step>
  );
}
