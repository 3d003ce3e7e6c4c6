import { ArrowLeft, Check, Download, Send } from 'lucide-preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Assignment, showable, type Task, totalPoints, unlockable } from '../../../../wasm/course/assignment.ts';
import { Button } from '../../controls/Button.tsx';
import { formatCount } from '../../controls/format.ts';
import { useTask } from '../../controls/useTask.ts';
import { framed } from '../../share/embedding.ts';
import { Warning } from '../../share/link-parts.tsx';
import { restrictions } from '../../state/restrictions.ts';
import { recall, remember } from '../../state/storage.ts';
import { Markdown } from '../Markdown.tsx';
import { enter, leave } from '../view.ts';
import { HandInDialog, saveSubmission } from './HandInDialog.tsx';
import { IdForm } from './IdForm.tsx';
import { Progress } from './progress.ts';
import { TaskView } from './TaskView.tsx';

interface Props {
  assignment: Assignment;
  /** Only in a preview. */
  teacherCopy?: Assignment;
}

/** Where a student was, kept for a reload. */
interface Place {
  student?: string;
  task?: string;
}

function restrictTo(task?: Task) {
  restrictions.value = {
    hidden: [...showable.filter((panel) => !task?.show.includes(panel)), ...(framed ? (['header'] as const) : [])],
    locked: unlockable.filter((control) => !task?.unlock.includes(control)),
  };
}

function TaskList({ progress, current, onChoose }: { progress: Progress; current: Task; onChoose(task: Task): void }) {
  return (
    <nav aria-label="Tasks">
      <ol class="task-list">
        {progress.assignment.tasks.map((task, at) => {
          const isRight = progress.marks.value.get(task.id)?.share === 1;
          const state = isRight ? 'right' : progress.answers.value.has(task.id) ? 'answered' : 'not answered';
          return (
            <li key={task.id}>
              <button type="button" aria-current={task === current} onClick={() => onChoose(task)}>
                <span class="task-number" data-state={state}>
                  {isRight ? <Check aria-hidden="true" /> : at + 1}
                </span>
                <span class="task-name">{task.title}</span>
                <span class="visually-hidden">, {state}</span>
              </button>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}

function Desk({
  progress,
  place,
  teacherCopy,
  onMove,
}: {
  progress: Progress;
  place: Place;
  teacherCopy?: Assignment;
  onMove(place: Place): void;
}) {
  const { assignment, student } = progress;
  const [handingIn, setHandingIn] = useState(false);
  const at = Math.max(
    0,
    assignment.tasks.findIndex(({ id }) => id === place.task),
  );
  const [task, next] = assignment.tasks.slice(at);
  useLayoutEffect(() => restrictTo(task), [task]);
  const isAtRisk = progress.isBlocked.value && progress.unsaved.value;
  useLayoutEffect(() => {
    const listener = new AbortController();
    if (isAtRisk) addEventListener('beforeunload', (event) => event.preventDefault(), listener);
    return () => listener.abort();
  }, [isAtRisk]);
  if (!task) return null;
  return (
    <div class="desk">
      <section class="card stack desk-side" aria-label="Assignment">
        <div>
          <h2 class="course-title">{assignment.title}</h2>
          <p class="hint">
            {formatCount(totalPoints(assignment), 'point')} for <strong>{student}</strong> ·{' '}
            <button type="button" class="text-button" onClick={() => onMove({})}>
              Change ID
            </button>
          </p>
        </div>
        <TaskList progress={progress} current={task} onChoose={({ id }) => onMove({ student, task: id })} />
        <Button icon={Send} onClick={() => setHandingIn(true)}>
          Hand in
        </Button>
        {progress.isBlocked.value ? (
          <Warning>
            <p>This browser is not saving your work here. Save the file before you leave; “Hand in” opens it again.</p>
            <Button icon={Download} onClick={() => saveSubmission(progress)}>
              Save the file
            </Button>
            {framed && (
              <a href={location.href} target="_blank" rel="noreferrer">
                Or work in a tab of its own, which may save
              </a>
            )}
          </Warning>
        ) : (
          !teacherCopy && <p class="hint">Your answers are saved in this browser as you go.</p>
        )}
        {!framed && !teacherCopy && (
          <button type="button" class="text-button hint" onClick={leave}>
            Leave the assignment
          </button>
        )}
      </section>
      <TaskView
        key={task.id}
        {...{ progress, task, teacherCopy }}
        next={
          next
            ? { label: 'Next task', go: () => onMove({ student, task: next.id }) }
            : { label: 'Finish', go: () => setHandingIn(true) }
        }
      />
      {handingIn && <HandInDialog progress={progress} onClose={() => setHandingIn(false)} />}
    </div>
  );
}

export function StudentView({ assignment, teacherCopy }: Props) {
  const placeKey = `place:${assignment.id}`;
  const saved = useTask(async (): Promise<Place> => (!teacherCopy && (await recall<Place>(placeKey))) || {}, []).value;
  const [moved, setMoved] = useState<Place>();
  // Where storage is blocked, answers must outlast a look at another ID.
  const [byStudent] = useState(() => new Map<string, Promise<Progress>>());
  const place = moved ?? saved;
  const student = place?.student;
  const progress = useTask(async () => {
    if (student && !byStudent.has(student))
      byStudent.set(student, new Progress(assignment, student, !teacherCopy).load());
    return byStudent.get(student ?? '');
  }, [student]).value;
  useLayoutEffect(() => void (student || restrictTo()), [student]);
  const move = (to: Place) => {
    setMoved(to);
    if (!teacherCopy) void remember(placeKey, to);
  };
  return (
    <>
      {teacherCopy && (
        <div class="preview-bar row spread">
          <p>This is what students see. Any ID will do, and nothing is saved.</p>
          <Button icon={ArrowLeft} onClick={() => enter({ role: 'author' })}>
            Back to editing
          </Button>
        </div>
      )}
      {place && !student && (
        <section class="card stack visit-card" aria-label="Assignment">
          <h2>{assignment.title}</h2>
          <Markdown>{assignment.text}</Markdown>
          <IdForm identity={assignment.identity} onConfirm={(id) => move({ student: id })} />
        </section>
      )}
      {place && progress && <Desk key={student} {...{ progress, place, teacherCopy }} onMove={move} />}
    </>
  );
}
