import { ArrowDown, ArrowUp, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Assignment, Task } from '../../../../wasm/course/assignment.ts';
import { parseAssignment } from '../../../../wasm/course/documents.ts';
import { Button } from '../../controls/Button.tsx';
import { Checkbox } from '../../controls/Choice.tsx';
import { Failure } from '../../controls/Failure.tsx';
import { useTask } from '../../controls/useTask.ts';
import { notify } from '../../state/notices.ts';
import { Markdown } from '../Markdown.tsx';
import { draft, setDraft } from './draft.ts';
import { Quantity, TextField } from './fields.tsx';
import { KindFields } from './KindFields.tsx';
import { kindNames } from './new-task.ts';
import { SetupFields } from './SetupFields.tsx';

export function TaskEditor({ assignment, task }: { assignment: Assignment; task: Task }) {
  const { tasks } = assignment;
  const at = tasks.indexOf(task);
  const setTasks = (change: (tasks: Task[]) => Task[]) => {
    const current = draft.peek() ?? assignment;
    setDraft({ ...current, tasks: change(current.tasks) });
  };
  const onChange = (changed: Task) => setTasks((all) => all.map((other) => (other.id === task.id ? changed : other)));
  const move = (by: number) => setTasks((all) => all.toSpliced(at, 1).toSpliced(at + by, 0, task));
  const remove = () => {
    setTasks((all) => all.toSpliced(at, 1));
    notify(`“${task.title}” is removed.`, 'info', {
      label: 'Undo',
      run: () => setTasks((all) => (all.some(({ id }) => id === task.id) ? all : all.toSpliced(at, 0, task))),
    });
  };
  const [hints, setHints] = useState(task.hints.join('\n\n'));
  const changeHints = (text: string) => {
    setHints(text);
    onChange({ ...task, hints: text.split(/\n\s*\n/).filter((hint) => hint.trim() !== '') });
  };
  const { error } = useTask(
    () => parseAssignment({ ...assignment, id: 'draft', title: 'Draft', identity: 'ID', tasks: [task] }),
    [task],
  );
  const isQuestion = task.kind === 'choice' || task.kind === 'number';
  return (
    <section class="card stack task" aria-label="Task">
      <div class="task-heading">
        <h2 class="course-title">{kindNames[task.kind]}</h2>
        <div class="step-actions">
          <Button kind="quiet" icon={ArrowUp} label="Move up" disabled={at === 0} onClick={() => move(-1)} />
          <Button
            kind="quiet"
            icon={ArrowDown}
            label="Move down"
            disabled={at === tasks.length - 1}
            onClick={() => move(1)}
          />
          <Button kind="quiet" icon={Trash2} label="Remove the task" onClick={remove} />
        </div>
      </div>
      <Failure error={error?.message.replace(/^task "[^"]*": |assignment\.tasks\[0\]\./g, '')} />
      <TextField label="Task title" value={task.title} onChange={(title) => onChange({ ...task, title })} />
      <div class="field-grid">
        <TextField
          label="Text, in Markdown with $mathematics$"
          rows={4}
          value={task.text}
          onChange={(text) => onChange({ ...task, text })}
        />
        <TextField label="Hints, with a blank line between them" rows={4} value={hints} onChange={changeHints} />
      </div>
      {task.text.trim() && (
        <div class="rules">
          <Markdown>{task.text}</Markdown>
        </div>
      )}
      <div class="row wide-row">
        <Quantity label="Points" value={task.points} onChange={(points) => onChange({ ...task, points })} />
        <Checkbox
          label={isQuestion ? 'An autograder shows the result at once' : 'Students may check their answer'}
          checked={task.feedback}
          onChange={(feedback) => onChange({ ...task, feedback })}
        />
      </div>
      <KindFields task={task} onChange={onChange} />
      <hr />
      <SetupFields task={task} onChange={onChange} />
    </section>
  );
}
