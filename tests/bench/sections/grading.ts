import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { totalPoints } from '../../../wasm/course/assignment.ts';
import { polycert } from '../../cli/polycert.ts';
import { examineClass, example, exampleIds, examplePath, openLab } from '../../course/classroom.ts';
import { type Context, figure } from '../context.ts';

const classSize = 300;

/** Also the exhaustive check: every key earns full marks, and no student's answers do under the next one's ID. */
export async function run(context: Context) {
  const row = context.table(`Grading ${classSize} submissions with one command`, [
    'Assignment',
    'Seconds',
    'Keys with full marks',
    'Copies with full marks',
  ]);
  const lab = await openLab();
  for (const id of exampleIds.filter((name) => new RegExp(context.options.match ?? '').test(name))) {
    const assignment = await example(id);
    mkdirSync(join(context.files.folder, id));
    const { keys, copied } = await examineClass(assignment, classSize, lab);
    for (const key of keys) context.files.write(join(id, `${key.student}.json`), JSON.stringify(key));
    const started = performance.now();
    const { lines } = await polycert(['grade', examplePath(id), join(context.files.folder, id), '--format', 'json']);
    const seconds = (performance.now() - started) / 1000;
    const own = lines.filter(({ total }) => total === totalPoints(assignment)).length;
    row([id, figure(seconds), own, copied]);
    if (own !== classSize || copied > 0) process.exitCode = 1;
  }
  await lab.engine.dispose();
}
