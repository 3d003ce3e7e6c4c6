import './plane.css';
import type { Model } from '../../../wasm/api/engine.ts';
import type { Problem, Range } from '../../../wasm/api/problem.ts';
import { useTask } from '../controls/useTask.ts';
import { model, problem } from '../state/workbench.ts';
import { DecisionMap } from './DecisionMap.tsx';
import { OutputPolygons } from './OutputPolygons.tsx';
import { middle, rangeOf } from './slice.ts';

/** Among more inputs than this, as among a picture's pixels, no two tell anything. */
const mostFeatures = 100;

function VnnlibMap(props: { model: Model; problem: Problem }) {
  const { value: box } = useTask(() => props.model.preview(props.problem, 0), [props.model, props.problem]);
  if (!box) return null;
  const ranges = Array.from(box.lower, (lower, index): Range => [lower, box.upper[index] ?? lower]);
  return <DecisionMap {...props} ranges={ranges} point={ranges.map(middle)} />;
}

function InputPlane({ model, problem }: { model: Model; problem: Problem }) {
  const { inputSize } = model.info;
  if (inputSize < 2 || inputSize > mostFeatures) return null;
  if (problem.kind === 'vnnlib') return <VnnlibMap model={model} problem={problem} />;
  const { values, picture } = problem.input;
  const ranges = values.map((_, feature) => rangeOf(problem, feature));
  return picture ? null : <DecisionMap model={model} problem={problem} ranges={ranges} point={values} />;
}

export function PlaneView() {
  if (!model.value || !problem.value) return null;
  const shown = { model: model.value, problem: problem.value };
  return (
    <div class="plots plane" key={shown.model.info.sha256}>
      <InputPlane {...shown} />
      {shown.model.info.outputSize > 1 && <OutputPolygons {...shown} />}
    </div>
  );
}
