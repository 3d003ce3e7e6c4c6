import { tickStep } from 'd3-array';
import { Brush, Eraser, Square, Trash2 } from 'lucide-preact';
import { useRef } from 'preact/hooks';
import type { LocalProblem, Noise, Picture } from '../../../wasm/api/problem.ts';
import { Button } from '../controls/Button.tsx';
import { Checkbox, Segmented, Select } from '../controls/Choice.tsx';
import { Lockable } from '../controls/Lockable.tsx';
import { type Gesture, Slider } from '../controls/Slider.tsx';
import { isShown } from '../state/restrictions.ts';
import { editRegion, model } from '../state/workbench.ts';
import { type EpsNoise, firstNoise } from './kinds.ts';
import { penSize, strengths, tool } from './painting.ts';
import { mostEps } from './size.ts';

const sliderSteps = 200;

const norms = [
  { value: 'linf', label: 'Limit each change (L∞)' },
  { value: 'l2', label: 'Limit their length (L2)' },
  { value: 'l1', label: 'Limit their sum (L1)' },
  { value: 'l0', label: 'Limit their number (L0)' },
] as const;

const tools = [
  { value: 'brush', label: 'Brush', icon: Brush },
  { value: 'eraser', label: 'Eraser', icon: Eraser },
  { value: 'rectangle', label: 'Rectangle', icon: Square },
] as const;

const sides = [
  ['width', 'Width'],
  ['height', 'Height'],
] as const;

const setNoise = (noise: Noise, gesture?: Gesture) => editRegion((region) => ({ ...region, noise }), gesture);

function EpsSlider({ problem, noise }: { problem: LocalProblem; noise: EpsNoise }) {
  // The track does not shrink under a thumb that is being dragged back from a large typed value.
  const most = useRef(0);
  most.current = Math.max(most.current, mostEps(problem, noise));
  const item = problem.input.picture ? 'pixel' : 'value';
  const labels = {
    linf: 'mask' in noise && noise.mask ? 'Change at full strength, ε' : `Change to each ${item}, ε`,
    l2: 'Length of the change, ε',
    l1: 'Sum of the changes, ε',
  };
  return (
    <Slider
      label={labels[noise.kind]}
      value={noise.eps}
      min={0}
      max={most.current}
      step={tickStep(0, most.current, sliderSteps)}
      limits={[0, Infinity]}
      onChange={(eps, gesture) => setNoise({ ...noise, eps }, gesture)}
    />
  );
}

function PaintTools({ noise }: { noise: Noise & { kind: 'linf' } }) {
  const clear = () => setNoise({ ...noise, mask: noise.mask?.map(() => 0) });
  return (
    <>
      <div class="row spread">
        <Segmented
          label="Tool"
          value={tool.value}
          options={tools}
          onChange={(chosen) => {
            tool.value = chosen;
          }}
        />
        <Button kind="quiet" icon={Trash2} label="Clear the paint" onClick={clear} />
      </div>
      <div class="columns">
        <Slider
          label="Strength"
          unit="%"
          value={strengths.value[tool.value]}
          {...{ min: 1, max: 100, step: 1 }}
          onChange={(strength) => {
            strengths.value = { ...strengths.value, [tool.value]: strength };
          }}
        />
        {tool.value !== 'rectangle' && (
          <Slider
            label="Size"
            unit="px"
            value={penSize.value}
            {...{ min: 1, max: 12, step: 1 }}
            onChange={(size) => {
              penSize.value = size;
            }}
          />
        )}
      </div>
    </>
  );
}

function StickerControls({ noise, picture }: { noise: Noise & { kind: 'patch' }; picture: Picture }) {
  const resize = (size: { width?: number; height?: number }, gesture: Gesture) => {
    const { width, height, at } = { ...noise, ...size };
    const inside = at && { x: Math.min(at.x, picture.width - width), y: Math.min(at.y, picture.height - height) };
    setNoise({ kind: 'patch', width, height, at: inside }, gesture);
  };
  const middle = { x: (picture.width - noise.width) >> 1, y: (picture.height - noise.height) >> 1 };
  return (
    <>
      <div class="columns">
        {sides.map(([side, label]) => (
          <Slider
            key={side}
            label={label}
            unit="px"
            value={noise[side]}
            {...{ min: 1, max: picture[side], step: 1 }}
            onChange={(length, gesture) => resize({ [side]: length }, gesture)}
          />
        ))}
      </div>
      <Checkbox
        label="At every place"
        checked={!noise.at}
        onChange={(everywhere) => setNoise({ ...noise, at: everywhere ? undefined : middle })}
      />
    </>
  );
}

export function NormSelect({ problem }: { problem: LocalProblem }) {
  const { noise } = problem.region;
  if (!noise || noise.kind === 'box' || noise.kind === 'patch' || (noise.kind === 'linf' && noise.mask)) return null;
  return (
    <Lockable control="regionKind">
      <Select
        label="Measure changes"
        hideLabel
        value={noise.kind}
        options={problem.input.picture ? norms : norms.filter(({ value }) => value !== 'l0')}
        onChange={(kind) => setNoise(firstNoise(kind, problem.input))}
      />
    </Lockable>
  );
}

export function NoiseControls({ problem, noise }: { problem: LocalProblem; noise: Noise }) {
  const { picture } = problem.input;
  if (noise.kind === 'box') {
    const where = `: set them in the table above${isShown('plane') ? ', or drag the box in the Plane view' : ''}`;
    return <p class="hint">Each value has a range of its own{picture ? '' : where}.</p>;
  }
  if (noise.kind === 'patch') return picture ? <StickerControls noise={noise} picture={picture} /> : null;
  if (noise.kind === 'l0') {
    return (
      <Slider
        label="Pixels that may take any colour"
        value={noise.pixels}
        {...{ min: 0, max: Math.max(20, noise.pixels), step: 1 }}
        onChange={(pixels, gesture) => setNoise({ ...noise, pixels }, gesture)}
      />
    );
  }
  const isPainted = noise.kind === 'linf' && noise.mask !== undefined;
  return (
    <>
      {noise.kind === 'linf' && isPainted && picture && <PaintTools noise={noise} />}
      <EpsSlider key={`${model.value?.info.sha256} ${noise.kind} ${isPainted}`} problem={problem} noise={noise} />
    </>
  );
}
