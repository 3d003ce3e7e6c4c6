/** Looking for a counterexample: by painting a picture, or by moving inputs or parameters. */
import type { LocalProblem, Range } from '../../../../wasm/api/problem.ts';
import type { Network } from '../../../../wasm/course/assignment.ts';
import { leader, outputAt } from '../../../../wasm/course/goals.ts';
import { columnsOf } from '../../../../wasm/course/kinds/by-hand.ts';
import { atParameters, boxOf, parametersOf } from '../../../../wasm/course/variants/probes.ts';
import { tidy } from '../../../../wasm/course/variants/setup.ts';
import { isTransformed } from '../../../../wasm/course/variants/sizes.ts';
import { Failure } from '../../controls/Failure.tsx';
import { formatNumber } from '../../controls/format.ts';
import { PictureView } from '../../controls/PictureView.tsx';
import { Slider } from '../../controls/Slider.tsx';
import { useTask } from '../../controls/useTask.ts';
import { Tex } from '../../explain/Tex.tsx';
import { knobs } from '../../region/kinds.ts';
import type { Answering } from './answering.ts';
import { definitionTex } from './formulas.ts';
import { Painter } from './Painter.tsx';
import { featureName, Statement } from './Statement.tsx';

const mostScores = 10;

function Scores({ problem, output }: { problem: LocalProblem; output: number[] }) {
  const { property, classNames } = problem;
  const [least, most] = [Math.min(...output, 0), Math.max(...output, 0)];
  const cutOff = output.toSorted((a, b) => b - a)[mostScores - 1] ?? least;
  const top = leader(output).label;
  const label = property.kind === 'class' ? property.label : undefined;
  return (
    <div class="scores-now">
      <h3>The network’s scores</h3>
      {output.map(
        (score, at) =>
          (score >= cutOff || at === label) && (
            <div key={at} data-role={at === label ? 'label' : at === top && label !== undefined ? 'winner' : 'rival'}>
              <span>{classNames?.[at] ?? `Class ${at}`}</span>
              <span class="score-bar" style={{ '--share': (score - least) / (most - least || 1) }} />
              <span class="numeric">{formatNumber(score)}</span>
            </div>
          ),
      )}
    </div>
  );
}

function Dial({
  label,
  range: [min, max],
  value,
  onChange,
}: {
  label: string;
  range: Range;
  value: number;
  onChange(value: number): void;
}) {
  const step = tidy((max - min) / 200) || 1;
  return <Slider {...{ label, min, max, step, value }} limits={[min, max]} onChange={(moved) => onChange(moved)} />;
}

/** For a ReLU network that is small enough to reason about. */
function Equations({ network }: { network: Network }) {
  if (!('layers' in network)) return null;
  const isPlain = network.layers.every(
    ({ activation, bias }) => bias.length <= 4 && (activation?.name ?? 'relu') === 'relu',
  );
  const columns = isPlain ? columnsOf(network) : [];
  return (
    <div class="equations">
      {columns.slice(1).map(({ variables }, at) => (
        <div key={at}>
          {variables.map((variable) => (
            <Tex key={variable}>{definitionTex(columns, at + 1, variable)}</Tex>
          ))}
        </div>
      ))}
    </div>
  );
}

export function Hunt(props: Answering<'counterexample'>) {
  const { variant, answer, onAnswer, working } = props;
  const { problem } = variant;
  const { values, picture } = problem.input;
  const transformed = isTransformed(problem.region);
  const ranges = parametersOf(problem.region);
  const knobOf = (name: string) => knobs.find((knob) => knob.name === name);
  const resting = ranges.map(([name, [lower, upper]]) => [
    name,
    Math.min(upper, Math.max(lower, knobOf(name)?.neutral ?? 0)),
  ]);
  const parameters: Record<string, number> = { ...Object.fromEntries(resting), ...answer?.parameters };
  const input = answer?.input?.length === values.length ? answer.input : values;
  const box = useTask(() => working(({ model }) => boxOf(model, problem)), []).value;
  const seen = useTask(
    () =>
      working(async ({ model }) => {
        const shown = transformed ? [...(await model.preview(atParameters(problem, parameters), 0)).lower] : input;
        return { shown, output: await outputAt(model, problem, shown) };
      }),
    [answer],
  );
  const controls = transformed
    ? ranges.map(([name, range]) => (
        <Dial
          key={name}
          label={knobOf(name)?.label ?? name}
          range={range}
          value={parameters[name] ?? 0}
          onChange={(value) => onAnswer({ parameters: { ...parameters, [name]: value } })}
        />
      ))
    : !picture &&
      box?.map((range, at) => (
        <Dial
          key={at}
          label={featureName(problem, at)}
          range={range}
          value={input[at] ?? 0}
          onChange={(value) => onAnswer({ input: input.with(at, value) })}
        />
      ));
  return (
    <>
      <Statement problem={problem} />
      <Equations network={variant.network} />
      <Failure error={seen.error} />
      <div class="two-sides">
        <div class="stack">
          {picture && transformed && (
            <div class="task-picture">
              <PictureView values={seen.latest?.shown ?? values} picture={picture} label="The transformed picture" />
            </div>
          )}
          {picture && !transformed && box && <Painter {...props} {...{ picture, box, input }} />}
          {controls}
        </div>
        {seen.latest && <Scores problem={problem} output={seen.latest.output} />}
      </div>
    </>
  );
}
