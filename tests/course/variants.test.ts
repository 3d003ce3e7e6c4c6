import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { totalPoints } from '../../wasm/course/assignment.ts';
import { Sitting } from '../../wasm/course/sitting.ts';
import { studentId } from '../../wasm/course/student.ts';
import { stampOf } from '../../wasm/course/submission.ts';
import { example, exampleIds, grade, labOn, openLab, restamped, sit } from './classroom.ts';

const lab = await openLab();
afterAll(() => lab.engine.dispose());

const students = ['s001', 's002', 's003'];

/** One line for each task and student: the stamp, and a hash of the network and the problems. */
async function variantLines(id: string, on = lab) {
  const assignment = await example(id);
  const mathematics = ({ input, region, property }) => [input.values, region, property];
  const lines = [];
  for (const task of assignment.tasks) {
    for (const student of students) {
      const { network, problem, cases = [] } = (await new Sitting(assignment, student, on).draw(task))?.variant ?? {};
      const content = JSON.stringify([network, problem && mathematics(problem), cases.map(mathematics)]);
      const hash = createHash('sha256').update(content).digest('hex').slice(0, 16);
      lines.push(`${id} ${task.id} ${student} ${stampOf(task, student)} ${hash}`);
    }
  }
  return lines;
}

// Classes are working on these. If this fails, mend the code: the file must not change.
const frozen = (id: string) =>
  readFileSync(join(import.meta.dirname, 'frozen-variants.txt'), 'utf8')
    .split('\n')
    .filter((line) => line.startsWith(`${id} `));

/** An engine of another release: its numbers differ in their last bits, and its work is counted differently. */
function drifted(engine) {
  let turn = 0;
  const nudge = (value) => value * (1 + (++turn % 2 ? 2e-7 : -2e-7)) + (turn % 3 ? 1e-9 : -1e-9);
  const disturb = (value, key = '') => {
    if (typeof value === 'number') return ['layer', 'neuron', 'class'].includes(key) ? value : nudge(value);
    if (Array.isArray(value) || value instanceof Float64Array) return value.map((item) => disturb(item));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, disturb(item, name)]));
  };
  const disturbed = (model) => ({
    info: model.info,
    ...Object.fromEntries(['dispose', 'preview', 'refutes'].map((name) => [name, model[name].bind(model)])),
    evaluate: async (...args) => disturb(await model.evaluate(...args)),
    explain: async (...args) => disturb(await model.explain(...args)),
    trySlopes: async (...args) => disturb(await model.trySlopes(...args)),
    verify: async (problem, options) =>
      disturb(await model.verify(problem, { ...options, seed: 7, budget: options.budget && options.budget / 3 })),
  });
  return {
    writeOnnx: (network) => engine.writeOnnx(network),
    load: async (...args) => disturbed(await engine.load(...args)),
  };
}

test.each(exampleIds)('the variants of %s are the released ones, also on an engine that has drifted', async (id) => {
  expect(await variantLines(id)).toEqual(frozen(id));
  expect(await variantLines(id, labOn(drifted(lab.engine)))).toEqual(frozen(id));
});

test.each(exampleIds)('the key to %s earns full marks, and another student’s does not', async (id) => {
  const assignment = await example(id);
  const key = await new Sitting(assignment, 's001', lab).solve();
  const copies = [{ ...key, student: 's002' }, restamped(assignment, key, 's003')];
  const [own, relabelled, forged] = await grade(assignment, [key, ...copies], lab);
  expect(own.total).toBe(totalPoints(assignment));
  expect(relabelled).toMatchObject({ total: 0, note: expect.stringContaining('another ID') });
  expect(forged.total).toBeLessThan(own.total);
});

test('the examples use every kind of task, and none is a poor exercise', async () => {
  const kinds = new Set();
  for (const assignment of await Promise.all(exampleIds.map(example))) {
    for (const task of assignment.tasks) {
      kinds.add(task.kind);
      expect((await new Sitting(assignment, 's001', lab).draw(task))?.fault).toBeUndefined();
    }
  }
  expect([...kinds].sort().join()).toBe('bounds,certify,choice,counterexample,number,repair,slopes,verifier');
});

test('an ID is the same however it is typed', () => {
  for (const typed of [' S001\n', 'Ｓ００１', '\u200Bs001\u00A0']) expect(studentId(typed)).toBe('s001');
  expect(studentId('ß1')).toBe(studentId('SS1'));
  expect(studentId('e\u0301')).toBe(studentId('É'));
  expect(() => studentId(' \u200B')).toThrow('empty');
  expect(() => studentId('s'.repeat(101))).toThrow('100 characters');
});

test.each(['channels-first', 'channels-last'])('a %s picture is shifted as a whole', async (layout) => {
  const at = (x, y, channel) =>
    layout === 'channels-first' ? channel * 1024 + 32 * y + x : 3 * (32 * y + x) + channel;
  const values = Array(3072).fill(0);
  for (const channel of [0, 1, 2]) values[at(10, 20, channel)] = (channel + 1) / 4;
  const input = { values, picture: { width: 32, height: 32, channels: 3, layout, range: [0, 1] } };
  const setup = {
    network: { gallery: 'road-signs' },
    input,
    region: {},
    property: { kind: 'class' },
    vary: { shift: { most: 3 } },
  };
  const { variant } = await sit(lab, 'intervals', 'dependency', (task) => ({ ...task, setup }));
  const moved = variant.problem.input.values;
  const pixel = moved.indexOf(0.25) / (layout === 'channels-first' ? 1 : 3);
  const [x, y] = [pixel % 32, Math.floor(pixel / 32)];
  expect([0, 1, 2].map((channel) => moved[at(x, y, channel)])).toEqual([0.25, 0.5, 0.75]);
  expect([1, 2, 3]).toContain(Math.max(Math.abs(x - 10), Math.abs(y - 20)));
});
