import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createEngine } from '../../dist/node.js';
import { parseAssignment } from '../../wasm/course/documents.ts';
import { gradeAll } from '../../wasm/course/grading/grade.ts';
import { Lab } from '../../wasm/course/lab.ts';
import { Sitting } from '../../wasm/course/sitting.ts';
import { stampOf } from '../../wasm/course/submission.ts';
import { madeUpId } from '../../wasm/course/trial.ts';
import { findByHash } from '../../web/gallery/catalogue.ts';
import { root } from '../cli/polycert.ts';

export const exampleIds = ['intervals', 'deeppoly-by-hand', 'attack-against-proof', 'robust-training', 'rotations'];
export const examplePath = (id: string) => join(root, 'web/assignments', `${id}.json`);
export const exampleJson = (id: string) => JSON.parse(readFileSync(examplePath(id), 'utf8'));
export const example = (id: string) => parseAssignment(exampleJson(id));

export const labOn = (engine) =>
  new Lab(engine, async ({ sha256 }) => ({
    onnx: readFileSync(join(root, 'web/gallery/models', findByHash(sha256).file)),
  }));

export const openLab = async (threads = 1) => labOn(await createEngine({ threads }));

/** An example with only this task in it, after `change` has edited that task's JSON. */
export function withOnly(id: string, taskId: string, change = (task) => task) {
  const json = exampleJson(id);
  return parseAssignment({ ...json, tasks: [change(json.tasks.find((task) => task.id === taskId))] });
}

/** One student's variant of one task. */
export async function sit(lab: Lab, id: string, taskId: string, change?, student = 's001') {
  const assignment = await withOnly(id, taskId, change);
  const [task] = assignment.tasks;
  const sitting = new Sitting(assignment, student, lab);
  return {
    task,
    variant: (await sitting.draw(task))?.variant,
    key: () => sitting.solveTask(task),
    mark: (answer) => sitting.mark(task, answer),
    working: (work) => sitting.working(task, work),
  };
}

export const grade = (assignment, submissions, lab: Lab) =>
  gradeAll(
    assignment,
    submissions.map((submission, at) => ({ file: `${at}.json`, submission })),
    lab,
  );

/** What a copier who has read the source would hand in: another's answers, with the ID and the stamps made anew. */
export function restamped(assignment, submission, student: string) {
  const stamp = (id) =>
    stampOf(
      assignment.tasks.find((task) => task.id === id),
      student,
    );
  return {
    ...submission,
    student,
    answers: submission.answers.map((entry) => ({ ...entry, stamp: stamp(entry.task) })),
  };
}

/** Each student's key, and how many get full marks for it, and for the answers of the student before them. */
export async function examineClass(assignment, count: number, lab: Lab) {
  const keys = [];
  const full = { own: 0, copied: 0 };
  let before = await new Sitting(assignment, madeUpId(count - 1), lab).solve();
  for (let index = 0; index < count; index++) {
    const sitting = new Sitting(assignment, madeUpId(index), lab);
    const key = await sitting.solve();
    for (const [whose, { answers }] of Object.entries({ own: key, copied: before })) {
      const marks = await Promise.all(assignment.tasks.map((task, at) => sitting.mark(task, answers[at].answer)));
      full[whose] += Number(marks.every(({ share }) => share === 1));
    }
    keys.push(key);
    before = key;
  }
  return { keys, ...full };
}

export const textFile = (text: string, name = 'file.csv') => ({ name, bytes: new TextEncoder().encode(text) });

export const canvasExport = [
  'Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (41),Intervals (42),Current Score',
  ',,,,,Manual Posting,,',
  '    Points Possible,,,,,5.00,24.00,(read only)',
  '"One, Student",101,0007,s001,Section A,4.00,,80.00',
  '"Two, Student",102,0008,S002@example.edu,Section A,5.00,,100.00',
  '"Three, Student",103,0009,s003,Section B,,EX,',
  '',
].join('\n');
