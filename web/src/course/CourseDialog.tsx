import { ClipboardCheck, FolderOpen, Pencil, Plus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { type Assignment, totalPoints } from '../../../wasm/course/assignment.ts';
import { parseAssignment, readAssignment } from '../../../wasm/course/documents.ts';
import { download } from '../../../wasm/links/download.ts';
import { examples } from '../../assignments/index.ts';
import { Button } from '../controls/Button.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { Failure } from '../controls/Failure.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { formatCount } from '../controls/format.ts';
import { useTask } from '../controls/useTask.ts';
import type { SiteFile } from '../hosting/site.ts';
import { site, siteFolder } from '../hosting/this-site.ts';
import { messageOf } from '../state/notices.ts';
import { blankAssignment, editAssignment, savedDraft } from './author/draft.ts';
import { openAsStudent, openAssignmentFile } from './opening.tsx';
import { enter } from './view.ts';

const fetchPublished = async ({ name, path }: SiteFile) =>
  readAssignment({ name, bytes: await download(new URL(path, siteFolder)) });

const sizeOf = (assignment: Assignment) =>
  `${formatCount(assignment.tasks.length, 'task')}, ${formatCount(totalPoints(assignment), 'point')}`;

export function CourseDialog({ onClose }: { onClose(): void }) {
  const [error, setError] = useState('');
  const course = useTask(() => Promise.all(examples.map(parseAssignment)), []).value ?? [];
  const draft = useTask(savedDraft, []).value;
  const go = (action: () => unknown) =>
    Promise.resolve()
      .then(action)
      .then(onClose, (failure) => setError(messageOf(failure)));
  return (
    <Dialog title="Assignments" onClose={onClose}>
      <p class="muted">Each student gets a variant of their own, and grading needs no server.</p>
      <div class="row">
        <Button kind="primary" icon={Plus} onClick={() => go(() => editAssignment(blankAssignment()))}>
          Write one
        </Button>
        <FileButton icon={FolderOpen} onFiles={(files) => go(() => openAssignmentFile(files))}>
          Open a file
        </FileButton>
        <Button icon={ClipboardCheck} onClick={() => go(() => enter({ role: 'grader' }))}>
          Grade a class
        </Button>
      </div>
      <Failure error={error} />
      {draft && (
        <ul class="course-list" aria-label="Your draft">
          <li>
            <p>
              <strong>{draft.title}</strong>
              <span class="hint">Your draft: {sizeOf(draft)}</span>
            </p>
            <Button onClick={() => go(() => editAssignment(draft))}>Continue</Button>
          </li>
        </ul>
      )}
      {site.assignments.length > 0 && (
        <>
          <h3>On this site</h3>
          <ul class="course-list">
            {site.assignments.map((file) => (
              <li key={file.path}>
                <strong>{file.name}</strong>
                <Button
                  label={`Start “${file.name}”`}
                  onClick={() => go(async () => openAsStudent(await fetchPublished(file)))}
                >
                  Start
                </Button>
              </li>
            ))}
          </ul>
        </>
      )}
      <h3>A short course</h3>
      <ol class="course-list">
        {course.map((example) => (
          <li key={example.id}>
            <p>
              <strong>{example.title}</strong>
              <span class="hint">{sizeOf(example)}</span>
            </p>
            <Button
              kind="quiet"
              icon={Pencil}
              label={`Edit “${example.title}”`}
              onClick={() => go(() => editAssignment(example))}
            />
            <Button label={`Try “${example.title}”`} onClick={() => go(() => openAsStudent(example))}>
              Try
            </Button>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
