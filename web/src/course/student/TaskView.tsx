import { ArrowRight, CircleCheck, CircleDot, KeyRound, Lightbulb, LoaderCircle } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { DenseNetwork } from '../../../../wasm/api/engine.ts';
import type { Assignment, Task } from '../../../../wasm/course/assignment.ts';
import { pointsFor } from '../../../../wasm/course/grading/grade.ts';
import type { Claim } from '../../../../wasm/course/kinds/certify.ts';
import type { Mark } from '../../../../wasm/course/kinds/kind.ts';
import { Sitting } from '../../../../wasm/course/sitting.ts';
import { resized } from '../../../../wasm/course/variants/sizes.ts';
import type { Variant } from '../../../../wasm/course/variants/variant.ts';
import { Button } from '../../controls/Button.tsx';
import { Failure } from '../../controls/Failure.tsx';
import { formatCount } from '../../controls/format.ts';
import { useTask } from '../../controls/useTask.ts';
import { Warning } from '../../share/link-parts.tsx';
import { attempt } from '../../state/notices.ts';
import { closeWorkbench, defaultSettings, type Settings } from '../../state/workbench.ts';
import { AnswerArea } from '../answers/AnswerArea.tsx';
import { getLab, showInWorkbench } from '../lab.ts';
import { Markdown } from '../Markdown.tsx';
import type { Progress } from './progress.ts';

interface Props {
  progress: Progress;
  task: Task;
  teacherCopy?: Assignment;
  next: { label: string; go(): void };
}

/** What the workbench shows: the variant, with the student's repair or claim applied to it. */
function onBench(task: Task, variant: Variant, answer: unknown): [Variant, Settings] {
  if (task.kind === 'repair') {
    const network = (answer as DenseNetwork | undefined) ?? variant.network;
    return [
      { ...variant, network },
      { method: 'complete', arithmetic: 'exact', budget: task.budget },
    ];
  }
  if (task.kind === 'certify') {
    const { size = task.step, method = task.methods[0] ?? 'deeppoly' } = (answer ?? {}) as Partial<Claim>;
    return [
      { ...variant, problem: resized(variant.problem, size) },
      { ...defaultSettings, method, budget: task.budget },
    ];
  }
  return [{ ...variant, problem: variant.cases?.[0] ?? variant.problem }, defaultSettings];
}

function Feedback({ task, mark }: { task: Task; mark: Mark }) {
  const Icon = mark.share === 1 ? CircleCheck : CircleDot;
  return (
    <div class="feedback" data-right={mark.share === 1}>
      <Icon aria-hidden="true" />
      <p>
        <strong>
          {pointsFor(task, mark)} of {formatCount(task.points, 'point')}.
        </strong>{' '}
        {mark.message}
      </p>
    </div>
  );
}

export function TaskView({ progress, task, teacherCopy, next }: Props) {
  const { assignment, student } = progress;
  const posed = useTask(async () => {
    const sitting = new Sitting(assignment, student, await getLab());
    return { sitting, variant: (await sitting.draw(task))?.variant };
  }, []);
  const { sitting, variant } = posed.value ?? {};
  const answer = progress.answers.value.get(task.id);
  const mark = progress.marks.value.get(task.id);
  const [hintsShown, setHintsShown] = useState(0);
  const [checking, setChecking] = useState(false);
  const applied = task.kind === 'repair' || task.kind === 'certify' ? answer : undefined;
  const bench = useTask(
    async (signal) => {
      if (variant && task.show.length > 0) await showInWorkbench(...onBench(task, variant, applied), signal);
    },
    [variant, applied],
  );
  useEffect(() => closeWorkbench(), []);
  // The students' copy has no key to check a question against.
  const canCheck = task.feedback && task.kind !== 'choice' && task.kind !== 'number';
  async function check() {
    setChecking(true);
    await attempt(async () => sitting && progress.record(task, answer, await sitting.mark(task, answer)));
    setChecking(false);
  }
  async function fillInKey() {
    const own = teacherCopy?.tasks.find(({ id }) => id === task.id);
    if (teacherCopy && own)
      progress.answer(task, await new Sitting(teacherCopy, student, await getLab()).solveTask(own));
  }
  return (
    <section class="card stack task" aria-label="Task" aria-busy={posed.pending}>
      <div class="task-heading">
        <h2 class="course-title">{task.title}</h2>
        <span class="hint">{formatCount(task.points, 'point')}</span>
      </div>
      <Markdown>{task.text}</Markdown>
      {progress.stale.value.includes(task) && (
        <Warning>
          <p>This task has changed since you answered it. Please answer it again.</p>
        </Warning>
      )}
      <Failure error={posed.error ?? bench.error} />
      {posed.pending && (
        <p class="row muted">
          <LoaderCircle class="spinning" aria-hidden="true" /> Drawing your variant…
        </p>
      )}
      {sitting && (
        <AnswerArea {...{ sitting, task, variant, answer, mark }} onAnswer={(given) => progress.answer(task, given)} />
      )}
      {task.hints.slice(0, hintsShown).map((hint, at) => (
        <div key={at} class="task-hint" role="note">
          <Lightbulb aria-hidden="true" />
          <Markdown>{hint}</Markdown>
        </div>
      ))}
      <div role="status" aria-label="Feedback" class="feedback-place">
        {mark && <Feedback task={task} mark={mark} />}
      </div>
      <div class="row task-actions">
        {canCheck && (
          <Button
            kind="primary"
            disabled={answer === undefined || !sitting}
            aria-busy={checking}
            onClick={() => checking || check()}
          >
            {checking ? 'Checking…' : 'Check'}
          </Button>
        )}
        {hintsShown < task.hints.length && (
          <Button icon={Lightbulb} onClick={() => setHintsShown(hintsShown + 1)}>
            {hintsShown === 0 ? 'Hint' : 'Another hint'}
          </Button>
        )}
        {teacherCopy && (
          <Button icon={KeyRound} onClick={() => attempt(fillInKey)}>
            Fill in the key
          </Button>
        )}
        {!canCheck && <span class="hint">Marked after you hand in.</span>}
        <Button onClick={next.go}>
          {next.label}
          <ArrowRight aria-hidden="true" />
        </Button>
      </div>
    </section>
  );
}
