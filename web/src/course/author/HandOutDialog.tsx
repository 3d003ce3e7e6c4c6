import { CircleCheck, Download, LoaderCircle, TriangleAlert } from 'lucide-preact';
import type { Assignment } from '../../../../wasm/course/assignment.ts';
import { studentCopy, writeAssignmentLink, writeJson } from '../../../../wasm/course/documents.ts';
import { describeTrial, type Trial, tryTask } from '../../../../wasm/course/trial.ts';
import { Button } from '../../controls/Button.tsx';
import { Dialog } from '../../controls/Dialog.tsx';
import { download } from '../../controls/download.ts';
import { Failure } from '../../controls/Failure.tsx';
import { useTask } from '../../controls/useTask.ts';
import { iframeSnippet } from '../../share/embedding.ts';
import { AddressField, CopyField, LengthWarning, Warning } from '../../share/link-parts.tsx';
import { publicAddress } from '../../share/public-address.ts';
import { getLab } from '../lab.ts';

const studentsTried = 10;
const millisecondsPerTask = 3000;

export const saveCopy = (assignment: Assignment) =>
  download(`${assignment.id}.${assignment.copy}.json`, writeJson(assignment), 'application/json');

function Links({ assignment }: { assignment: Assignment }) {
  const { value: link, error } = useTask(
    async () => writeAssignmentLink(assignment, publicAddress.value),
    [publicAddress.value],
  );
  const own = assignment.tasks.flatMap(({ setup }) =>
    setup && 'sha256' in setup.network && !setup.network.url ? setup.network.name : [],
  );
  return (
    <>
      <AddressField />
      <Failure error={error} />
      {link && (
        <>
          <CopyField primary label="Link for students" text={link} />
          <CopyField label="HTML for Canvas or Moodle" text={iframeSnippet(link, assignment.title)} />
          <LengthWarning link={link} />
        </>
      )}
      {own.length > 0 && (
        <Warning>
          <p>
            Students will be asked for the file of {[...new Set(own)].join(' and ')}, unless your site publishes it.
          </p>
        </Warning>
      )}
    </>
  );
}

export function HandOutDialog({ assignment, onClose }: { assignment: Assignment; onClose(): void }) {
  const {
    value: trials = [],
    pending,
    error,
  } = useTask<Trial[]>(async (signal, publish) => {
    const done: Trial[] = [];
    for (const task of assignment.tasks) {
      signal.throwIfAborted();
      const end = performance.now() + millisecondsPerTask;
      done.push(
        await tryTask(assignment, task, await getLab(), studentsTried, () => signal.aborted || performance.now() > end),
      );
      publish([...done]);
    }
    return done;
  }, []);
  const isReady = !pending && !error && trials.every((trial) => !trial.error);
  return (
    <Dialog title="Hand out" onClose={onClose}>
      <ul class="trials" aria-label="Trials" aria-busy={pending}>
        {assignment.tasks.map((task, at) => {
          const trial = trials[at];
          const status = trial && (trial.error ? 'refuted' : trial.warning ? 'undecided' : 'sound');
          const Icon = !trial ? LoaderCircle : status === 'sound' ? CircleCheck : TriangleAlert;
          return (
            <li key={task.id}>
              <Icon class={trial ? undefined : 'spinning'} data-status={status} aria-hidden="true" />
              <p>
                {task.title} <span class="hint">{trial ? describeTrial(trial) : 'Trying it…'}</span>
              </p>
            </li>
          );
        })}
      </ul>
      <Failure error={error} />
      {isReady && <Links assignment={assignment} />}
      <div class="row">
        <Button icon={Download} onClick={() => saveCopy(assignment)}>
          Save the teacher’s copy
        </Button>
        <Button icon={Download} disabled={!isReady} onClick={() => saveCopy(studentCopy(assignment))}>
          Save the students’ copy
        </Button>
      </div>
      <p class="hint">Keep the teacher’s copy to yourself. It holds the keys, and grading needs it.</p>
    </Dialog>
  );
}
