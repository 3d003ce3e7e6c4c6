import { Eraser, Moon, RotateCcw, Sun } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import type { Picture, Range } from '../../../../wasm/api/problem.ts';
import { className } from '../../../../wasm/course/goals.ts';
import { gradientOf, weakestGoals } from '../../../../wasm/course/variants/probes.ts';
import { placeOf } from '../../../../wasm/inputs/channels.ts';
import { Button } from '../../controls/Button.tsx';
import { Segmented, Select } from '../../controls/Choice.tsx';
import { PictureView } from '../../controls/PictureView.tsx';
import { type Point, Surface } from '../../controls/Surface.tsx';
import { useTask } from '../../controls/useTask.ts';
import { pixelsAlong } from '../../region/painting.ts';
import type { Answering } from './answering.ts';

const brushes = [
  { value: 'brighten', label: 'Brighten', icon: Sun },
  { value: 'darken', label: 'Darken', icon: Moon },
  { value: 'restore', label: 'Restore', icon: Eraser },
] as const;
const widths = [1, 2, 3, 5].map((value) => ({ value, label: `${value} px` }));

const [orange, blue] = [
  [0.91, 0.45, 0.05],
  [0.16, 0.38, 0.85],
];

/** Orange where a pixel should be brighter and blue where darker, as strong as what is still to be gained there. */
function guideFor(gradient: number[], input: number[], box: Range[], picture: Picture): number[] {
  const gains = Array.from({ length: picture.width * picture.height }, (_, pixel) => {
    let [brighter, darker] = [0, 0];
    for (let channel = 0; channel < picture.channels; channel++) {
      const at = placeOf(picture.layout, picture, pixel, channel);
      const [lower, upper] = box[at] ?? [0, 0];
      const push = -(gradient[at] ?? 0) / (upper - lower || 1);
      brighter += push * (upper - (input[at] ?? 0));
      darker += push * (lower - (input[at] ?? 0));
    }
    return brighter > darker ? Math.max(0, brighter) : -Math.max(0, darker);
  });
  return gains.flatMap((gain) =>
    (gain > 0 ? orange : blue).map((level) => 1 - Math.min(1, 1.6 * Math.abs(gain)) * (1 - level)),
  );
}

interface Props extends Answering<'counterexample'> {
  picture: Picture;
  box: Range[];
  input: number[];
}

export function Painter({ task, variant: { problem }, picture, box, input, onAnswer, working }: Props) {
  const [brush, setBrush] = useState<(typeof brushes)[number]['value']>('brighten');
  const [width, setWidth] = useState(2);
  const [aim, setAim] = useState(0);
  const goals = useTask(() => working(({ model }) => weakestGoals(model, problem)), []).value;
  const gradient = useTask(async () => {
    const goal = task.guide && goals?.[aim];
    return goal ? working(({ model }) => gradientOf(model, problem, goal)) : undefined;
  }, [goals, aim]).latest;
  const guide = useMemo(() => gradient && guideFor(gradient, input, box, picture), [gradient, input]);
  const begin = (start: Point) => {
    const painted = [...input];
    let last = start;
    return {
      move(to: Point) {
        for (const pixel of pixelsAlong(last, to, width, picture)) {
          for (let channel = 0; channel < picture.channels; channel++) {
            const at = placeOf(picture.layout, picture, pixel, channel);
            painted[at] =
              (brush === 'restore' ? problem.input.values[at] : box[at]?.[brush === 'brighten' ? 1 : 0]) ?? 0;
          }
        }
        last = to;
        onAnswer({ input: painted.map((value) => Number(value.toFixed(6))) });
      },
    };
  };
  const surface = { width: picture.width, height: picture.height, pen: width, begin };
  const aims = goals?.map(({ coefficients }, value) => ({
    value,
    label: problem.property.kind === 'class' ? className(problem, coefficients.indexOf(-1)) : `Inequality ${value + 1}`,
  }));
  return (
    <>
      <div class="row">
        <Segmented label="Brush" value={brush} options={brushes} onChange={setBrush} />
        <Select label="Brush width" hideLabel value={width} options={widths} onChange={setWidth} />
        <Button icon={RotateCcw} label="Start again" onClick={() => onAnswer(undefined)} />
      </div>
      <div class="canvases">
        <Surface label="Your picture" {...surface}>
          <PictureView values={input} picture={picture} label="Your picture" />
        </Surface>
        {guide && (
          <Surface label="The guide" {...surface}>
            <PictureView
              values={guide}
              picture={{ ...picture, channels: 3, layout: 'channels-last', range: [0, 1] }}
              label="The guide"
            />
          </Surface>
        )}
      </div>
      {task.guide && aims && (
        <div class="row spread">
          <p class="hint">Paint on either. Brighten what is orange, and darken what is blue.</p>
          <Select label="Aim at" value={aim} options={aims} onChange={setAim} />
        </div>
      )}
    </>
  );
}
