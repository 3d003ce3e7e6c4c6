import { useRef } from 'preact/hooks';
import type { Range } from '../../../wasm/api/problem.ts';
import { NumberField } from './NumberField.tsx';

/** Pass it on to `edit`, so that a drag shows each position together with its verdict. */
export interface Gesture {
  dragging?: boolean;
}

interface Track {
  label: string;
  min: number;
  max: number;
  step: number;
}

interface Props<T> extends Track {
  value: T;
  unit?: string;
  /** What may be typed, if that is more than the track covers. */
  limits?: Range;
  onChange(value: T, gesture: Gesture): void;
}

const share = (value: number, { min, max }: Track) => Math.min(1, Math.max(0, (value - min) / (max - min)));

function Thumb({ value, onChange, ...track }: Props<number>) {
  const held = useRef(false);
  const release = () => {
    held.current = false;
  };
  return (
    <>
      <input
        type="range"
        aria-label={track.label}
        min={track.min}
        max={track.max}
        step={track.step}
        value={value}
        onPointerDown={() => {
          held.current = true;
        }}
        onPointerUp={release}
        onPointerCancel={release}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber, { dragging: held.current })}
      />
      <span class="slider-thumb" style={{ '--at': share(value, track) }} />
    </>
  );
}

export function Slider(props: Props<number>) {
  const { label, value, unit, step, onChange } = props;
  const [min, max] = props.limits ?? [props.min, props.max];
  return (
    <div class="slider">
      <span>{label}</span>
      <span class="row">
        <NumberField
          label={`${label}, exact value`}
          {...{ value, min, max }}
          integer={step === 1 && !props.limits}
          onChange={(typed) => onChange(typed, {})}
        />
        {unit}
      </span>
      <div class="slider-track">
        <span class="slider-fill" style={{ '--from': 0, '--to': share(value, props) }} />
        <Thumb {...props} />
      </div>
    </div>
  );
}

/** Two thumbs. Moving one past the other takes the other along, so a range is never reversed. */
export function RangeSlider({ value: [from, to], unit, limits, onChange, ...track }: Props<Range>) {
  const [min, max] = limits ?? [track.min, track.max];
  const setFrom = (value: number, gesture: Gesture = {}) => onChange([value, Math.max(value, to)], gesture);
  const setTo = (value: number, gesture: Gesture = {}) => onChange([Math.min(value, from), value], gesture);
  return (
    <div class="slider">
      <span>{track.label}</span>
      <span class="row">
        <NumberField label={`${track.label} from, exact value`} value={from} min={min} max={to} onChange={setFrom} />
        <span class="muted">to</span>
        <NumberField label={`${track.label} to, exact value`} value={to} min={from} max={max} onChange={setTo} />
        {unit}
      </span>
      <div class="slider-track two">
        <span class="slider-fill" style={{ '--from': share(from, track), '--to': share(to, track) }} />
        <Thumb {...track} label={`${track.label} from`} value={from} onChange={setFrom} />
        <Thumb {...track} label={`${track.label} to`} value={to} onChange={setTo} />
      </div>
    </div>
  );
}
