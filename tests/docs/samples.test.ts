// Each page's samples run in order, in a folder of its own that looks like the top of a checkout.
import { spawn, spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { workspace } from '../cli/examples.ts';
import { command, finish, root } from '../cli/polycert.ts';
import { canvasExport, examplePath } from '../course/classroom.ts';
import { pages, readPage } from './pages.ts';

const hasParallel = `${spawnSync('parallel', ['--version']).stdout}`.includes('GNU');

/** What a sample that names one of these files must leave in it, besides succeeding. */
const RESULTS = {
  'result.txt': /^sat\n/,
  'answer.txt': /^unsat\n$/,
  'all.jsonl': /^.*"certified".*\n.*"falsified".*\n$/,
  'task-$SLURM_ARRAY_TASK_ID.jsonl': /^.*"falsified".*\n$/,
  'links.txt': /^https:\/\/example.org\/polycert\/#hosted1\./,
  'import.csv': /s001,Section A,24\r\n/,
  'results/results.json': /"gradable":true,"score":1,/,
};

/** The files that a sample takes for granted, by a word in it. */
const GIVEN = {
  'submissions.zip': ({ write, read }) => {
    write('teacher.json', readFileSync(examplePath('intervals')));
    write('submissions.zip', zipSync({ 's001.json': Buffer.from(read('s001.json')) }));
    write('export.csv', canvasExport);
  },
  '/grade': ({ folder, read }) => {
    const unpacked = Object.entries(unzipSync(readFileSync(join(folder, 'autograder.zip'))));
    const files = [...unpacked.map(([name, bytes]) => [`tests/${name}`, bytes]), ['student/a.json', read('s001.json')]];
    for (const [name, content] of files) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
  },
};

/** Building and testing is what runs these tests; references.test.ts checks that the scripts exist. */
const withoutNpm = (script: string) => script.replace(/^npm .*\n/gm, '');

for (const { path, blocks } of pages) {
  const scripts = blocks.flatMap(({ language, code }, at) =>
    language === 'sh' && withoutNpm(code) ? { script: withoutNpm(code), next: blocks[at + 1] } : [],
  );
  if (scripts.length === 0) continue;

  describe(path, () => {
    const space = workspace();
    const { folder, write, read } = space;
    for (const name of ['docs', 'web', 'scripts']) symlinkSync(join(root, name), join(folder, name));
    chmodSync(write('polycert', `#!/bin/sh\nexec "${process.execPath}" "${command}" "$@"\n`), 0o755);
    const env = {
      ...process.env,
      PATH: [folder, dirname(process.execPath), process.env.PATH].join(delimiter),
      PARALLEL_HOME: folder,
      SLURM_ARRAY_TASK_ID: '2',
      SLURM_CPUS_PER_TASK: '2',
    };

    for (const { script, next } of scripts) {
      test.skipIf(script.startsWith('parallel') && !hasParallel)(`runs: ${script.split('\n')[0]}`, async () => {
        for (const [word, prepare] of Object.entries(GIVEN)) if (script.includes(word)) prepare(space);
        const here = script.replace('cd /grade', 'cd .');
        const { code, stdout, stderr } = await finish(spawn('sh', ['-ec', here], { cwd: folder, env }));
        expect(code, stderr).toBe(0);
        if (next?.language === 'stdout') expect(stdout).toContain(next.code);
        for (const [name, content] of Object.entries(RESULTS)) {
          if (script.includes(name)) expect(read(name.replace('$SLURM_ARRAY_TASK_ID', '2'))).toMatch(content);
        }
      });
    }
  });
}

const sampleOf = (path: string, wanted: string) =>
  readPage(path).blocks.find(({ language }) => language === wanted).code;
const { run } = workspace({
  'sample.json': sampleOf('docs/teaching.md', 'json'),
  'sample.vnnlib': sampleOf('docs/properties.md', 'lisp'),
});

test('the sample assignment can be handed out', async () => {
  expect((await run('assign sample.json --students 2')).stderr).toContain('fool: Solvable for 2 students');
});

test('the sample property is printed back as the page says', async () => {
  const { stdout, stderr } = await run('verify sample.vnnlib --network toy.onnx');
  expect(stdout).toBe('unsat\n');
  for (const line of sampleOf('docs/properties.md', 'text').trim().split('\n')) expect(stderr).toContain(line);
});

// tests/api/package.spec.ts runs all of the first page's, and tests/links/sharing.spec.ts the other.
test('no JavaScript sample is left that nothing runs', () => {
  const holders = pages.flatMap(({ path, blocks }) =>
    blocks.filter(({ language }) => /^(?:[jt]s|javascript|typescript)\b/.test(language)).map(() => path),
  );
  expect(holders.filter((path) => path !== 'docs/api.md')).toEqual(['docs/hosting.md']);
});
