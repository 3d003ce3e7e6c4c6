import { useState } from 'preact/hooks';
import { type Claim, describeAttempt, tryClaim } from '../../../../wasm/course/kinds/certify.ts';
import { measureOf } from '../../../../wasm/course/variants/sizes.ts';
import { Segmented } from '../../controls/Choice.tsx';
import { Failure } from '../../controls/Failure.tsx';
import { formatCount } from '../../controls/format.ts';
import { PictureView } from '../../controls/PictureView.tsx';
import { Slider } from '../../controls/Slider.tsx';
import { useTask } from '../../controls/useTask.ts';
import { methodNames } from '../../verdict/words.ts';
import type { Answering } from './answering.ts';
import { Statement } from './Statement.tsx';

const regionWords: Record<string, string> = {
  angle: 'turned by any angle up to yours, either way',
  'patch side': 'any square sticker with your side',
  'pixel count': 'up to your number of pixels set to anything',
};

export function SizeClaim({ task, variant: { problem }, answer, onAnswer, working }: Answering<'certify'>) {
  const { name, unit } = measureOf(problem.region);
  const { values, picture } = problem.input;
  const [start] = useState<Claim>({ size: task.step, method: task.methods[0] ?? 'deeppoly' });
  const claim = answer ?? start;
  const { value: report, error } = useTask(() => working((posed) => tryClaim(posed, claim)), [claim]);
  const methods = task.methods.map((value) => ({ value, label: methodNames[value] }));
  const norm = { l1: 'L1', l2: 'L2' }[problem.region.noise?.kind as string] ?? 'L∞';
  return (
    <>
      <Statement problem={problem} region={regionWords[name] ?? `any change up to your ε, in the ${norm} norm`} />
      <div class="size-claim">
        {picture && <PictureView values={values} picture={picture} label="Your picture" />}
        <div class="stack">
          <Slider
            label={`Your ${name}`}
            unit={unit}
            min={0}
            max={task.most}
            step={task.step}
            value={claim.size}
            onChange={(size) => onAnswer({ ...claim, size })}
          />
          <div class="row">
            <Segmented
              label="Your method"
              value={claim.method}
              options={methods}
              onChange={(method) => onAnswer({ ...claim, method })}
            />
          </div>
          <Failure error={error} />
          <div class="attempt" role="status" aria-label="Attempt" data-verdict={report?.verdict}>
            <strong>{report ? describeAttempt(report) : !error && 'Working…'}</strong>
            <span class="hint numeric">
              {report && `Used ${Math.min(task.budget, Math.ceil(report.work.units)).toLocaleString('en')} of `}
              {formatCount(task.budget, 'work unit')}.{' '}
              {answer ? 'What you leave here is your answer.' : 'Choose a size to answer.'}
            </span>
          </div>
        </div>
      </div>
    </>
  );
}
