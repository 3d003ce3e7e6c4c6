import { columnsOf } from '../../../../wasm/course/kinds/by-hand.ts';
import { type Relaxed, relaxationOf, substitute } from '../../../../wasm/course/kinds/slopes.ts';
import { Failure } from '../../controls/Failure.tsx';
import { Slider } from '../../controls/Slider.tsx';
import { useTask } from '../../controls/useTask.ts';
import { Tex } from '../../explain/Tex.tsx';
import type { Answering } from './answering.ts';
import { goalTex, notation } from './formulas.ts';
import { NetworkPicture, walkOf } from './NetworkPicture.tsx';

/** The ReLU between its two lines. */
function Triangle({ relu: { range, name }, slope }: { relu: Relaxed; slope: number }) {
  const [lower, upper] = range;
  const at = (x: number, y: number) =>
    `${4 + (112 * (x - lower)) / (upper - lower)} ${4 + (72 * (upper - y)) / (upper - lower)}`;
  return (
    <svg class="triangle" viewBox="0 0 120 80" role="img" aria-label={`The lines around ${name}`}>
      <path
        class="gap"
        d={`M${at(lower, 0)}L${at(upper, upper)}L${at(upper, slope * upper)}L${at(lower, slope * lower)}z`}
      />
      <path class="relu" d={`M${at(lower, 0)}L${at(0, 0)}L${at(upper, upper)}`} />
      <path class="chosen" d={`M${at(lower, slope * lower)}L${at(upper, slope * upper)}`} />
    </svg>
  );
}

export function SlopeSliders({ task, variant, answer, onAnswer, working }: Answering<'slopes'>) {
  const { value, error } = useTask(() => working((posed) => Promise.all([relaxationOf(posed), walkOf(posed)])), []);
  const worked = useTask(
    async () => value && task.feedback && working((posed) => substitute(posed, value[0], answer ?? {})),
    [value, answer],
  );
  if (!value) return <Failure error={error} />;
  const [relaxation, walk] = value;
  const columns = columnsOf(variant.network).toReversed();
  const relation = (at: number) => (at === 0 ? '' : columns[at - 1]?.kind === 'relu' ? '\\ge' : '=');
  return (
    <>
      <NetworkPicture
        walk={walk}
        hint="DeepPoly’s bounds and upper lines stay as they are. A dashed wire is a negative weight."
      />
      <p>
        Prove that <Tex>{`${goalTex(relaxation.goal, columns[0])} > 0`}</Tex>.
      </p>
      <div class="two-sides">
        <div class="stack">
          {relaxation.open.map((relu) => {
            const slope = answer?.[relu.name] ?? relu.lowerSlope;
            return (
              <div key={relu.name} class="slope">
                <Triangle relu={relu} slope={slope} />
                <Slider
                  label={`Lower slope of ${relu.name}`}
                  min={0}
                  max={1}
                  step={0.01}
                  value={slope}
                  onChange={(chosen) => onAnswer({ ...answer, [relu.name]: chosen })}
                />
              </div>
            );
          })}
        </div>
        <Failure error={worked.error} />
        {worked.latest && (
          <div class="substitution" data-proved={worked.latest.margin > 0} aria-busy={worked.pending}>
            {worked.latest.lines.map((line, at) => (
              <Tex key={at}>{`${relation(at)} ${goalTex(line, columns[at])}`}</Tex>
            ))}
            <Tex>{`\\ge ${notation.tex(worked.latest.margin)}`}</Tex>
          </div>
        )}
      </div>
    </>
  );
}
