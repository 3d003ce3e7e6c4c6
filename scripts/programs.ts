import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export type Environment = Record<string, string>;

/** The first of `names` that is on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Runs in the checkout's root with the output shown, and throws if the program fails. */
export async function run(program: string, args: string[], environment: Environment = {}): Promise<void> {
  const child = spawn(program, args, { cwd: root, stdio: 'inherit', env: { ...process.env, ...environment } });
  const [code, signal] = await once(child, 'exit');
  if (code !== 0) throw new Error(`${basename(program)} ${args[0] ?? ''} failed (${signal ?? `exit ${code}`}).`);
}
