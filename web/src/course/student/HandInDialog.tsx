import { Download, FolderOpen } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import { writeJson } from '../../../../wasm/course/documents.ts';
import { readSubmissions, writeSubmissionLink } from '../../../../wasm/course/submission.ts';
import { naming } from '../../../../wasm/inputs/file.ts';
import { Button } from '../../controls/Button.tsx';
import { Dialog } from '../../controls/Dialog.tsx';
import { download } from '../../controls/download.ts';
import { Failure } from '../../controls/Failure.tsx';
import { FileButton } from '../../controls/FileButton.tsx';
import { formatCount } from '../../controls/format.ts';
import { readFile } from '../../model/openFiles.ts';
import { CopyField, Warning } from '../../share/link-parts.tsx';
import { publicAddress } from '../../share/public-address.ts';
import type { Progress } from './progress.ts';

export function saveSubmission(progress: Progress) {
  const name = `${progress.assignment.id}-${progress.student.replace(/[^\p{L}\p{N}@._-]/gu, '_')}.json`;
  download(name, writeJson(progress.submission()), 'application/json');
  progress.unsaved.value = false;
}

export function HandInDialog({ progress, onClose }: { progress: Progress; onClose(): void }) {
  const answers = progress.answers.value;
  const { tasks } = progress.assignment;
  const open = tasks.filter(({ id }) => !answers.has(id));
  const link = useMemo(() => writeSubmissionLink(progress.submission(), publicAddress.value), [answers]);
  const [resumed, setResumed] = useState<number | Error>();
  async function resume([file]: File[]) {
    try {
      const [submission] = file ? await naming(file.name, async () => readSubmissions(await readFile(file))) : [];
      if (submission) setResumed(progress.resumeFrom(submission));
    } catch (error) {
      setResumed(error as Error);
    }
  }
  return (
    <Dialog title="Hand in" onClose={onClose}>
      <p>
        You have answered {tasks.length - open.length} of {formatCount(tasks.length, 'task')} as{' '}
        <strong>{progress.student}</strong>. This page sends nothing: give the file or the link to your teacher, in the
        way that they asked.
      </p>
      {open.length > 0 && (
        <Warning>
          <p>Not answered: {open.map(({ title }) => title).join('; ')}</p>
        </Warning>
      )}
      <div class="row">
        <Button kind="primary" icon={Download} onClick={() => saveSubmission(progress)}>
          Save the submission
        </Button>
        <FileButton icon={FolderOpen} onFiles={resume}>
          Continue from a saved file
        </FileButton>
      </div>
      {typeof resumed === 'number' ? (
        <p role="status">Took up {formatCount(resumed, 'answer')}.</p>
      ) : (
        <Failure error={resumed} />
      )}
      <CopyField label="The same submission, as a link" text={link} />
    </Dialog>
  );
}
