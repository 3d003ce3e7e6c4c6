import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromJSONSchema } from 'zod';
import * as z from 'zod/mini';
import { numbersSchema } from '../../wasm/api/schema.ts';
import { assignmentSchema } from '../../wasm/course/assignment.ts';
import {
  parseAssignment,
  readAssignment,
  readAssignmentLink,
  studentCopy,
  writeAssignmentLink,
  writeJson,
} from '../../wasm/course/documents.ts';
import { stampOf } from '../../wasm/course/submission.ts';
import { root } from '../cli/polycert.ts';
import { example, exampleIds, exampleJson, textFile, withOnly } from './classroom.ts';

const schemaPath = join(root, 'docs/assignment.schema.json');

test('the published schema is the one that polycert checks (UPDATE_SCHEMA=1 writes it)', () => {
  const schema = z.toJSONSchema(assignmentSchema, {
    io: 'input',
    reused: 'ref',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if (zodSchema === numbersSchema) Object.assign(jsonSchema, { type: 'array', items: { type: 'number' } });
    },
  });
  if (process.env.UPDATE_SCHEMA) writeFileSync(schemaPath, writeJson(schema));
  expect(JSON.parse(readFileSync(schemaPath, 'utf8'))).toEqual(schema);
});

test.each(exampleIds)('%s fits the published schema, and its link holds it without the keys', async (id) => {
  const schema = fromJSONSchema(JSON.parse(readFileSync(schemaPath, 'utf8')));
  expect(schema.safeParse(exampleJson(id)).success).toBe(true);
  expect(schema.safeParse({ ...exampleJson(id), tasks: [{ kind: 'essay' }] }).success).toBe(false);
  const assignment = await example(id);
  const received = await readAssignmentLink(writeAssignmentLink(assignment, 'https://example.org/'));
  expect(received).toEqual(studentCopy(assignment));
  expect(writeJson(assignment)).toContain('"key"');
  expect(writeJson(received)).not.toContain('"key"');
  expect(received.tasks.map((task) => stampOf(task, 's001'))).toEqual(
    assignment.tasks.map((task) => stampOf(task, 's001')),
  );
});

test('a stamp outlives changes of words, points and keys, but not of the mathematics', async () => {
  const stamp = async (id, task, change) => stampOf((await withOnly(id, task, change)).tasks[0], 's001');
  const own = (change) => stamp('deeppoly-by-hand', 'own', change);
  const before = await own((task) => task);
  const reworded = {
    title: 'New',
    text: 'Fixed.',
    points: 9,
    hints: [],
    feedback: false,
    tolerance: 0.1,
    show: ['plane'],
  };
  expect(await own((task) => ({ ...task, ...reworded, setup: { classNames: ['a', 'b'], ...task.setup } }))).toBe(
    before,
  );
  expect(await own((task) => ({ ...task, method: 'interval' }))).not.toBe(before);
  expect(await own((task) => ({ ...task, setup: { ...task.setup, vary: { weights: [1, 3] } } }))).not.toBe(before);
  const corrected = (task) => ({ ...task, key: ['a'], choices: task.choices.toReversed() });
  expect(await stamp('intervals', 'meaning', corrected)).toBe(await stamp('intervals', 'meaning'));
});

test.each([
  ['intervals', 'meaning', { key: ['z'] }, /task "meaning": its key names a choice/],
  ['intervals', 'meaning', { key: undefined }, /no choice is marked as right/],
  ['intervals', 'propagate', { pionts: 1 }, /tasks\[0\].*pionts/],
  ['intervals', 'program', { budget: 1e12 }, /budget/],
  ['rotations', 'angle', { step: 1e-9 }, /1000 steps/],
  ['rotations', 'turn', { kind: 'slopes' }, /needs a small dense network/],
])('a fault in %s, %s is named: %j', async (id, task, changes, message) => {
  await expect(withOnly(id, task, (json) => ({ ...json, ...changes }))).rejects.toThrow(message);
});

test('a file that is no assignment, or a later one, is refused by name', async () => {
  const json = exampleJson('intervals');
  await expect(readAssignment(textFile('{"a":', 'a.json'))).rejects.toThrow(/^a.json: cannot be read as JSON/);
  await expect(readAssignment(textFile('null', 'a.json'))).rejects.toThrow('not a polycert assignment');
  await expect(parseAssignment({ ...json, version: 2 })).rejects.toThrow('update it');
  await expect(parseAssignment({ ...json, tasks: [json.tasks[0], json.tasks[0]] })).rejects.toThrow(
    'two tasks have this id',
  );
  expect((await readAssignment(textFile(`\uFEFF${JSON.stringify(json)}`))).id).toBe('intervals');
});
