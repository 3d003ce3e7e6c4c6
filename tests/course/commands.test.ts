import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import Papa from 'papaparse';
import { afterAll, expect, test } from 'vitest';
import { writeSubmissionLink } from '../../wasm/course/submission.ts';
import { finish, polycert, root, scratch } from '../cli/polycert.ts';
import { canvasExport, exampleJson, examplePath } from './classroom.ts';

const { folder, write, remove } = scratch();
afterAll(remove);

const run = (...args: string[]) => polycert(args, { cwd: folder });
const intervals = examplePath('intervals');
const solve = async (student, assignment = intervals, ...more) =>
  JSON.parse((await run('solve', assignment, '--student', student, ...more)).stdout);
const [one, two] = [await solve(' S001 '), await solve('s002')];
const json = (name, document) => write(name, JSON.stringify(document));
const partial = { ...one, answers: one.answers.filter(({ task }) => task !== 'break') };
json('one.json', one);
json('partial.json', partial);
write('notes.txt', 'Dear teacher');

test('a key is graded in full, whatever scores it claims for itself', async () => {
  json('boast.json', { ...two, answers: [], total: 12, score: 12 });
  const { code, stdout } = await run('grade', intervals, 'one.json', 'boast.json', '--feedback');
  expect(code).toBe(0);
  expect(stdout).toMatch(/^s001 +12 +4 +1 +1 +2 +4 +one.json$/m);
  expect(stdout).toMatch(/^s002 +0 /m);
  expect(stdout).toMatch(/propagate +Not answered/);
});

test('fixing a typo and the points midweek invalidates nothing, and changing one task’s mathematics only that task', async () => {
  const edited = exampleJson('intervals');
  Object.assign(edited.tasks[0], { text: 'Mended.', points: 10 });
  edited.tasks[3].setup.vary.biases = [0, 1];
  edited.tasks.reverse();
  const [row] = (await run('grade', json('edited.json', edited), 'one.json', '--format', 'json')).lines;
  expect(row).toMatchObject({ total: 16, note: 'made for another ID or an earlier version: break' });
});

test('each bad file gets its own row and reason, and the rest are graded', async () => {
  const text = (document) => strToU8(JSON.stringify(document));
  const members = {
    'a.json': text({ ...partial, saved: '2030-01-02T00:00:00Z' }),
    'b.json': text({ ...one, saved: '2030-01-01T00:00:00Z' }),
    'c.html': strToU8(`<p><a href="${writeSubmissionLink(two, 'https://example.org/')}">mine</a></p>`),
    'd.json': text(one).slice(0, 200),
    'e.json': text({ ...one, assignment: 'rotations' }),
    'f.json': new Uint8Array(3 * 2 ** 20),
    'g.json': text(exampleJson('intervals')),
    'h.zip': zipSync({ 'in.json': text({ ...one, student: '=HYPERLINK("x")' }) }),
    'i.json': text({ ...one, version: 2 }),
    'j.zip': strToU8('PK\x03\x04 cut'),
    '__MACOSX/._a.json': strToU8('litter'),
  };
  write('class.zip', zipSync(members));
  const { code, stdout } = await run('grade', intervals, 'class.zip', '--format', 'csv');
  const rows = Papa.parse(stdout.trim(), { header: true }).data;
  expect(code).toBe(0);
  expect(rows.map(({ total }) => total)).toEqual(['10', '', '12', '', '', '', '', '0', '', '']);
  const reasons = [
    /^$/,
    /duplicate: class.zip\/a.json/,
    /^$/,
    /JSON/,
    /"rotations"/,
    /2 MB/,
    /an assignment/,
    /another ID/,
    /update/,
    /zip/,
  ];
  expect(rows.map(({ note }) => note)).toEqual(reasons.map((reason) => expect.stringMatching(reason)));
  expect(rows[7].student).toBe(`'=hyperlink("x")`);
});

test('a folder is read throughout, but not through links', async () => {
  mkdirSync(join(folder, 'class/deep'), { recursive: true });
  json('class/deep/two.json', two);
  symlinkSync(join(folder, 'one.json'), join(folder, 'class/link.json'));
  const { lines } = await run('grade', intervals, 'class', '--format', 'json');
  expect(lines.map(({ total, note }) => total ?? note)).toEqual([12, 'it is not a plain file']);
});

test('the students’ copy has no keys, wherever it is published, and cannot solve or grade', async () => {
  const { stdout, stderr } = await run('assign', intervals, '--students', '2', '--output', 'student.json');
  expect(stderr).toContain('propagate: Solvable for 2 students, in 2 variants');
  await run('site', 'site', '--assignment', intervals);
  const published = readdirSync(join(folder, 'site'), { recursive: true }).find((name) =>
    name.endsWith('intervals.json'),
  );
  for (const copy of ['student.json', join('site', published)])
    expect(readFileSync(join(folder, copy), 'utf8')).not.toContain('"key"');
  for (const args of [
    ['solve', 'student.json', '--student', 's001'],
    ['solve', stdout.trim(), '--student', 's001'],
    ['grade', 'student.json', 'one.json'],
  ]) {
    expect(await run(...args)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('students’ copy'),
    });
  }
  const overwriting = await run('assign', 'student.json', '--output', 'one.json');
  expect(overwriting.stderr).toContain('one.json exists and is not a students’ copy');
});

test('an assignment that cannot be solved is not handed out', async () => {
  const broken = exampleJson('intervals');
  Object.assign(broken.tasks[3].setup, { vary: undefined, region: {} });
  expect(await run('assign', json('broken.json', broken), '--students', '1')).toMatchObject({
    ...{ code: 2, stdout: '' },
    stderr: expect.stringContaining('break: Not ready: the engine finds no counterexample'),
  });
});

test('PrairieLearn gets a score from 0 to 1, or a submission that is not gradable', async () => {
  const results = async (...args) => (await run('grade', intervals, ...args, '--format', 'prairielearn')).lines[0];
  const graded = await results('partial.json', '--student', 'S001@example.edu');
  expect(graded).toMatchObject({ gradable: true, score: 10 / 12 });
  expect(graded.tests[3]).toEqual({ name: 'A real failure', points: 0, max_points: 2, message: 'Not answered.' });
  expect(await results('one.json', '--student', 's002')).toMatchObject({
    gradable: false,
    format_errors: ['one.json was not graded: it was made with the ID "s001", not "s002".'],
  });
  expect((await run('grade', intervals, 'one.json', json('two.json', two), '--format', 'prairielearn')).code).toBe(2);
});

test('a Canvas export is filled, with the rest on stderr', async () => {
  const { stdout, stderr } = await run(
    'grade',
    intervals,
    'partial.json',
    'notes.txt',
    '--canvas',
    write('canvas.csv', canvasExport),
  );
  expect(stdout).toContain('101,0007,s001,Section A,20\r\n');
  expect(stderr).toMatch(/Missing +Two, Student.*\n +Three, Student.*\nNot graded +notes.txt/);
});

test('the Gradescope autograder works outside the checkout, with a teacher’s own network, for the uploader alone', async () => {
  const bytes = Buffer.concat([
    readFileSync(join(root, 'web/gallery/models/pinwheel.onnx')),
    Buffer.from('\x32\x03own'),
  ]);
  const own = exampleJson('intervals');
  own.tasks.push({ ...own.tasks[4], id: 'again', setup: { ...own.tasks[4].setup } });
  own.tasks[5].setup.network = { sha256: createHash('sha256').update(bytes).digest('hex'), name: 'own.onnx' };
  const [assignment, network] = [json('own.json', own), write('own.onnx', bytes)];
  expect((await run('grade', assignment, 'one.json')).stderr).toContain('give it with --network');
  expect((await run('autograder', assignment, '--network', network)).code).toBe(0);

  const image = join(folder, 'autograder');
  const put = (name, content) => {
    mkdirSync(dirname(join(image, name)), { recursive: true });
    writeFileSync(join(image, name), content, { mode: 0o755 });
  };
  const files = unzipSync(readFileSync(join(folder, 'autograder.zip')));
  for (const [name, content] of Object.entries(files)) put(`source/${name}`, content);
  put('run_autograder', files.run_autograder);
  put('submission/mine.json', JSON.stringify(await solve('s001', assignment, '--network', network)));
  const execute = (name) =>
    finish(spawn(join(image, name), { cwd: image, env: { PATH: `${dirname(process.execPath)}:${process.env.PATH}` } }));
  const resultsFor = async (...users) => {
    put('submission_metadata.json', JSON.stringify({ id: 1, users, previous_submissions: [] }));
    expect(await execute('run_autograder')).toMatchObject({ code: 0 });
    return JSON.parse(readFileSync(join(image, 'results/results.json'), 'utf8'));
  };
  expect((await execute('source/setup.sh')).code).toBe(0);
  const results = await resultsFor({ email: 'S001@example.edu', id: 1, name: 'Student One' });
  expect(results.score).toBe(16);
  expect(results.tests.slice(0, 2)).toEqual([
    {
      number: '1',
      name: 'Carry the ranges through',
      score: 4,
      max_score: 4,
      output: 'Every step is right.',
      visibility: 'visible',
    },
    {
      number: '2',
      name: 'What intervals forget',
      score: 1,
      max_score: 1,
      output: 'Right.',
      visibility: 'after_published',
    },
  ]);
  expect(await resultsFor({ email: 's002@example.edu', sid: null })).toMatchObject({
    score: 0,
    output: expect.stringContaining('"s001", not'),
  });
});
