import { spawn } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from './examples.ts';
import { finish, root } from './polycert.ts';

const { folder, read } = workspace();

test('the competition’s three scripts work in the npm package, which has no sources', async () => {
  cpSync(join(root, 'scripts/vnncomp'), join(folder, 'scripts/vnncomp'), { recursive: true });
  symlinkSync(join(root, 'dist'), join(folder, 'dist'));
  const instance = ['toy', 'toy.onnx', 'toy.vnnlib'];
  for (const [name, ...args] of [
    ['install_tool'],
    ['prepare_instance', ...instance],
    ['run_instance', ...instance, 'answer.txt', '60'],
  ]) {
    const script = join(folder, 'scripts/vnncomp', `${name}.sh`);
    expect(await finish(spawn(script, ['v1', ...args], { cwd: folder }))).toMatchObject({ code: 0 });
  }
  expect(read('answer.txt')).toBe('unsat\n');
});
