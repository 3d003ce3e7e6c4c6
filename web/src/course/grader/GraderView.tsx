import { Download, FileKey, Files, FolderOpen, Table2, X } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Assignment } from '../../../../wasm/course/assignment.ts';
import { readAssignment, requireTeacherCopy } from '../../../../wasm/course/documents.ts';
import { gradeAll, type Row } from '../../../../wasm/course/grading/grade.ts';
import { type Entry, type HandedIn, takeIn } from '../../../../wasm/course/grading/intake.ts';
import { gradebookCsv } from '../../../../wasm/course/grading/reports.ts';
import { naming } from '../../../../wasm/inputs/file.ts';
import { Button } from '../../controls/Button.tsx';
import { download } from '../../controls/download.ts';
import { Failure } from '../../controls/Failure.tsx';
import { FileButton } from '../../controls/FileButton.tsx';
import { formatCount } from '../../controls/format.ts';
import { useTask } from '../../controls/useTask.ts';
import { wantedFile } from '../../share/visit.ts';
import { attempt } from '../../state/notices.ts';
import { getLab } from '../lab.ts';
import { leave } from '../view.ts';
import { CanvasDialog } from './CanvasDialog.tsx';
import { droppedFiles, handedIn } from './dropped.ts';
import { ScoreTable } from './ScoreTable.tsx';

const redrawMilliseconds = 200;

/** While it is on screen, whatever is dropped on the page is for the grader. Returns whether files are over it. */
function useDrops(take: (files: HandedIn[]) => Promise<void>): boolean {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listeners = new AbortController();
    const options = { capture: true, signal: listeners.signal };
    const claim = (event: DragEvent) => {
      const { dataTransfer, type } = event;
      if (!dataTransfer?.types.includes('Files') || wantedFile.peek()) return;
      event.preventDefault();
      setOver(type === 'dragover');
      if (type === 'drop') void attempt(async () => take(await droppedFiles(dataTransfer)));
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, claim, options);
    return () => listeners.abort();
  }, [take]);
  return over;
}

async function teacherCopyIn({ name, read }: HandedIn): Promise<Assignment> {
  const assignment = await readAssignment({ name, bytes: await read() });
  await naming(name, () => requireTeacherCopy(assignment));
  return assignment;
}

export function GraderView({ given, received = [] }: { given?: Assignment; received?: Entry[] }) {
  const [assignment, setAssignment] = useState(given);
  const [entries, setEntries] = useState(received);
  const [gradebook, setGradebook] = useState<File>();
  const folderPicker = useRef<HTMLInputElement>(null);
  async function take(files: HandedIn[]) {
    const [only, other] = files;
    if (!assignment && only && !other && !/\.zip$/i.test(only.name)) return setAssignment(await teacherCopyIn(only));
    const added = await takeIn(files.toSorted((a, b) => (a.name < b.name ? -1 : 1)));
    const isSame = (a: Entry, b: Entry) => a.file === b.file && JSON.stringify(a) === JSON.stringify(b);
    setEntries((before) => [...before, ...added.filter((entry) => !before.some((other) => isSame(entry, other)))]);
  }
  const choose = (files: File[]) => attempt(() => take(files.flatMap((file) => handedIn(file))));
  const over = useDrops(take);
  const {
    value: rows = [],
    pending,
    error,
  } = useTask<Row[]>(
    async (signal, publish) => {
      const done: Row[] = [];
      let drawn = performance.now();
      const onRow = (row: Row) => {
        done.push(row);
        if (performance.now() - drawn < redrawMilliseconds) return;
        drawn = performance.now();
        publish([...done]);
      };
      return assignment && entries.length > 0 ? gradeAll(assignment, entries, await getLab(), { signal, onRow }) : [];
    },
    [assignment, entries],
  );
  const graded = rows.filter(({ scores }) => scores).length;
  const waiting = entries.flatMap((entry) => ('submission' in entry ? entry.submission : []));
  return (
    <section class="card stack grader" aria-label="Grader" aria-busy={pending}>
      <div class="task-heading">
        <h2 class="course-title">Grade {assignment ? `“${assignment.title}”` : 'a class'}</h2>
        <div class="step-actions">
          <Button kind="quiet" icon={X} label="Close the grader" onClick={leave} />
        </div>
      </div>
      <div class="drop-zone" data-over={over} data-roomy={rows.length === 0}>
        {assignment ? (
          <>
            <p>Drop a folder, a zip or files of submissions. They stay on this computer.</p>
            <div class="row">
              <FileButton icon={Files} onFiles={choose}>
                Choose files
              </FileButton>
              <Button icon={FolderOpen} onClick={() => folderPicker.current?.click()}>
                Choose a folder
              </Button>
              <input
                ref={folderPicker}
                type="file"
                hidden
                {...{ webkitdirectory: true }}
                onChange={(event) => choose([...(event.currentTarget.files ?? [])])}
              />
            </div>
          </>
        ) : (
          <>
            <p>
              {waiting[0] &&
                `There ${waiting.length > 1 ? `are ${waiting.length} submissions` : `is a submission by ${waiting[0].student}`} for “${waiting[0].assignment}”. `}
              Grading needs the teacher’s copy of the assignment.
            </p>
            <FileButton kind="primary" icon={FileKey} onFiles={choose}>
              Open the teacher’s copy
            </FileButton>
          </>
        )}
      </div>
      <Failure error={error} />
      {assignment && entries.length > 0 && !error && (
        <>
          <div class="row spread">
            <p role="status">
              {pending
                ? `Grading ${rows.length + 1} of ${entries.length}…`
                : `${formatCount(graded, 'submission')} graded`}
              {!pending && graded < rows.length && `, ${rows.length - graded} not graded`}
            </p>
            <div class="row">
              <Button kind="quiet" onClick={() => setEntries([])}>
                Clear
              </Button>
              <FileButton icon={Table2} disabled={pending} onFiles={([file]) => setGradebook(file)}>
                Fill a Canvas export
              </FileButton>
              <Button
                kind="primary"
                icon={Download}
                disabled={pending}
                onClick={() => download(`${assignment.id}-grades.csv`, gradebookCsv(assignment, rows), 'text/csv')}
              >
                Save as CSV
              </Button>
            </div>
          </div>
          <ScoreTable assignment={assignment} rows={rows} />
          {gradebook && (
            <CanvasDialog {...{ assignment, rows }} file={gradebook} onClose={() => setGradebook(undefined)} />
          )}
        </>
      )}
    </section>
  );
}
