import { spawn, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from './examples.ts';
import { command, finish, root } from './polycert.ts';

const { folder, write, read } = workspace();
for (const name of ['docs', 'web', 'scripts']) symlinkSync(join(root, name), join(folder, name));
chmodSync(write('polycert', `#!/bin/sh\nexec "${process.execPath}" "${command}" "$@"\n`), 0o755);
const env = {
  ...process.env,
  PATH: folder + delimiter + process.env.PATH,
  PARALLEL_HOME: folder,
  SLURM_ARRAY_TASK_ID: '2',
  SLURM_CPUS_PER_TASK: '2',
};
const hasParallel = `${spawnSync('parallel', ['--version'], { env }).stdout}`.includes('GNU');

/** What a sample must leave behind, besides succeeding. */
const RESULTS = {
  'result.txt': /^sat\n/,
  'answer.txt': /^unsat\n$/,
  'all.jsonl': /^.*"certified".*\n.*"falsified".*\n$/,
  'task-$SLURM_ARRAY_TASK_ID.jsonl': /^.*"falsified".*\n$/,
};

for (const page of ['cli.md', 'inputs.md']) {
  for (const [, script] of readFileSync(join(root, 'docs', page), 'utf8').matchAll(/```sh\n(.*?)```/gs)) {
    test.skipIf(script.startsWith('parallel') && !hasParallel)(`${page} runs: ${script.split('\n')[0]}`, async () => {
      const { code, stderr } = await finish(spawn('sh', ['-ec', script], { cwd: folder, env }));
      expect(code, stderr).toBe(0);
      for (const [name, content] of Object.entries(RESULTS)) {
        if (script.includes(name)) expect(read(name.replace('$SLURM_ARRAY_TASK_ID', '2'))).toMatch(content);
      }
    });
  }
}
