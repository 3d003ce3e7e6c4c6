import { useState } from 'preact/hooks';
import { type Assignment, roundPoints, totalPoints } from '../../../../wasm/course/assignment.ts';
import type { Row } from '../../../../wasm/course/grading/grade.ts';
import { feedbackOf } from '../../../../wasm/course/grading/reports.ts';
import { Dialog } from '../../controls/Dialog.tsx';

function Details({ assignment, row, onClose }: { assignment: Assignment; row: Row; onClose(): void }) {
  return (
    <Dialog title={`${row.student}: ${row.total} of ${totalPoints(assignment)}`} onClose={onClose}>
      <p class="hint">{row.file}</p>
      {assignment.tasks.map(({ id, title, points }, at) => {
        const score = row.scores?.[at];
        return (
          <div key={id}>
            <h3>
              {title}: {score?.points} of {points}
            </h3>
            <p class="muted lines">{score && feedbackOf(score)}</p>
          </div>
        );
      })}
    </Dialog>
  );
}

export function ScoreTable({ assignment, rows }: { assignment: Assignment; rows: Row[] }) {
  const { tasks } = assignment;
  const [opened, setOpened] = useState<Row>();
  const graded = rows.filter(({ scores }) => scores);
  const mean = (of: (row: Row) => number | null | undefined) =>
    graded.length > 0 && roundPoints(graded.reduce((sum, row) => sum + (of(row) ?? 0), 0) / graded.length);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, also by keyboard.
    <section class="score-table" aria-label="Scores" tabIndex={0}>
      <table class="table">
        <thead>
          <tr>
            <th scope="col">Student</th>
            {[{ id: '', title: 'Total', points: totalPoints(assignment) }, ...tasks].map(({ id, title, points }) => (
              <th key={id} scope="col">
                {title} <span>of {points}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              <th scope="row">
                {row.scores ? (
                  <button type="button" class="text-button" onClick={() => setOpened(row)}>
                    {row.student}
                  </button>
                ) : (
                  (row.student ?? '–')
                )}
                {row.scores && row.note && <p class="hint">{row.note}</p>}
              </th>
              {row.scores ? (
                <>
                  <td>
                    <strong>{row.total}</strong>
                  </td>
                  {row.scores.map(({ task, points, share }) => (
                    <td key={task} data-earned={share === 1 ? 'all' : share > 0 ? 'some' : 'none'}>
                      {points}
                    </td>
                  ))}
                </>
              ) : (
                <td colSpan={tasks.length + 1} class="not-graded">
                  <strong data-status="refuted">Not graded.</strong> {row.file}: {row.note}
                </td>
              )}
            </tr>
          ))}
        </tbody>
        <tfoot hidden={graded.length === 0}>
          <tr>
            <th scope="row">Mean</th>
            <td>{mean(({ total }) => total)}</td>
            {tasks.map(({ id }, at) => (
              <td key={id}>{mean(({ scores }) => scores?.[at]?.points)}</td>
            ))}
          </tr>
        </tfoot>
      </table>
      {opened && <Details assignment={assignment} row={opened} onClose={() => setOpened(undefined)} />}
    </section>
  );
}
