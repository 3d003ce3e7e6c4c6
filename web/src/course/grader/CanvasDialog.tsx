import { Download } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Assignment } from '../../../../wasm/course/assignment.ts';
import { fillGradebook, readGradebook } from '../../../../wasm/course/grading/canvas.ts';
import type { Row } from '../../../../wasm/course/grading/grade.ts';
import { Button } from '../../controls/Button.tsx';
import { Select } from '../../controls/Choice.tsx';
import { Dialog } from '../../controls/Dialog.tsx';
import { download } from '../../controls/download.ts';
import { Failure } from '../../controls/Failure.tsx';
import { useTask } from '../../controls/useTask.ts';
import { readFile } from '../../model/openFiles.ts';
import { Warning } from '../../share/link-parts.tsx';

export function CanvasDialog({
  assignment,
  rows,
  file,
  onClose,
}: {
  assignment: Assignment;
  rows: Row[];
  file: File;
  onClose(): void;
}) {
  const [column, setColumn] = useState<string>();
  const { value: gradebook, error } = useTask(async () => readGradebook(await readFile(file)), []);
  const filled = useTask(
    async () => gradebook && fillGradebook(gradebook, assignment, rows, column),
    [gradebook, column],
  );
  const existing =
    gradebook?.header.filter((name) => /\(\d+\)$/.test(name)).map((name) => ({ value: name, label: name })) ?? [];
  const { csv, summary, missing = [], unmatched = [] } = filled.value ?? {};
  return (
    <Dialog title="Grades for Canvas" onClose={onClose}>
      {gradebook && (
        <Select<string | undefined>
          label="Column"
          value={column}
          options={[{ value: undefined, label: 'By the assignment’s title' }, ...existing]}
          onChange={setColumn}
        />
      )}
      <Failure error={error ?? filled.error} />
      {summary && <p role="status">Filled {summary}.</p>}
      {Object.entries({ 'No graded submission': missing, 'Not matched to a student': unmatched }).map(
        ([heading, names]) =>
          names.length > 0 && (
            <Warning key={heading}>
              <p>
                <strong>{heading}:</strong> {names.join('; ')}
              </p>
            </Warning>
          ),
      )}
      {csv && (
        <div class="row">
          <Button
            kind="primary"
            icon={Download}
            onClick={() => download(`${assignment.id}-canvas.csv`, csv, 'text/csv')}
          >
            Save the file to import
          </Button>
        </div>
      )}
    </Dialog>
  );
}
