import { ClipboardCheck, Download, Eye, Plus, Send, Settings2, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { InputError } from '../../../../wasm/api/errors.ts';
import { type Assignment, type KindName, totalPoints } from '../../../../wasm/course/assignment.ts';
import { parseAssignment, studentCopy } from '../../../../wasm/course/documents.ts';
import { Button } from '../../controls/Button.tsx';
import { formatCount } from '../../controls/format.ts';
import { Menu } from '../../controls/Menu.tsx';
import { Warning } from '../../share/link-parts.tsx';
import { attempt } from '../../state/notices.ts';
import { enter, leave } from '../view.ts';
import { chosen, draft, isDraftKept, setDraft } from './draft.ts';
import { TextField } from './fields.tsx';
import { HandOutDialog, saveCopy } from './HandOutDialog.tsx';
import { kindNames, newTask } from './new-task.ts';
import { TaskEditor } from './TaskEditor.tsx';

function Cover({ assignment }: { assignment: Assignment }) {
  const field = (name: 'title' | 'id' | 'identity' | 'text') => ({
    value: assignment[name],
    onChange: (text: string) => setDraft({ ...assignment, [name]: text }),
  });
  return (
    <section class="card stack task" aria-label="About the assignment">
      <h2 class="course-title">About the assignment</h2>
      <TextField label="Title" {...field('title')} />
      <TextField label="Introduction, in Markdown with $mathematics$" rows={3} {...field('text')} />
      <div class="field-grid">
        <TextField label="Students are asked for their" {...field('identity')} />
        <TextField label="Id, which must not change once it is handed out" {...field('id')} />
      </div>
      <p class="muted">
        To add a task, set up a network, an input and a region on the workbench below, and choose “Add a task”.
      </p>
    </section>
  );
}

export function AuthorView() {
  const assignment = draft.value;

  const [handingOut, setHandingOut] = useState<Assignment>();
  if (!assignment) return null;
  const { tasks } = assignment;
  const task = tasks.find(({ id }) => id === chosen.value);
  async function add(kind: KindName) {
    const added = await newTask(kind, tasks);
    if (assignment) setDraft({ ...assignment, tasks: [...tasks, added] });
    chosen.value = added.id;
  }
  const finished = (use: (checked: Assignment) => void) => () =>
    attempt(async () => {
      if (tasks.length === 0) throw new InputError('Add a task first.');
      use(await parseAssignment(assignment));
    });
  const kinds = Object.entries(kindNames).map(([kind, label]) => ({ label, run: () => add(kind as KindName) }));
  return (
    <div class="desk">
      <section class="card stack desk-side" aria-label="Assignment">
        <div>
          <div class="task-heading">
            <h2 class="course-title">{assignment.title}</h2>
            <div class="step-actions">
              <Button kind="quiet" icon={X} label="Close the editor" onClick={leave} />
            </div>
          </div>
          <p class="hint">Teacher’s copy, {formatCount(totalPoints(assignment), 'point')}</p>
        </div>
        <ol class="task-list" aria-label="Tasks">
          {[undefined, ...tasks].map((listed, at) => (
            <li key={listed?.id}>
              <button type="button" aria-current={listed === task} onClick={() => (chosen.value = listed?.id)}>
                <span class="task-number">{listed ? at : <Settings2 aria-hidden="true" />}</span>
                <span class="task-name">{listed?.title ?? 'About the assignment'}</span>
              </button>
            </li>
          ))}
        </ol>
        <div class="desk-actions">
          <Menu icon={Plus} actions={kinds}>
            Add a task
          </Menu>
          <Button icon={Eye} onClick={finished((key) => enter({ role: 'student', assignment: studentCopy(key), key }))}>
            Preview
          </Button>
          <Button icon={ClipboardCheck} onClick={finished((checked) => enter({ role: 'grader', assignment: checked }))}>
            Grade
          </Button>
          <Button kind="primary" icon={Send} onClick={finished(setHandingOut)}>
            Hand out
          </Button>
        </div>
        {!isDraftKept.value && (
          <Warning>
            <p>This browser is not saving your draft.</p>
            <Button icon={Download} onClick={() => saveCopy(assignment)}>
              Save the file
            </Button>
          </Warning>
        )}
      </section>
      {task ? <TaskEditor key={task.id} assignment={assignment} task={task} /> : <Cover assignment={assignment} />}
      {handingOut && <HandOutDialog assignment={handingOut} onClose={() => setHandingOut(undefined)} />}
    </div>
  );
}
