import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';

/** Does `work` while no other process does any for `path`. The lock of a process that died expires. */
export async function exclusively<T>(path: string, work: () => Promise<T>): Promise<T> {
  await mkdir(dirname(path), { recursive: true });
  const options = { realpath: false, stale: 60_000, update: 5_000 };
  const release = await lock(path, options).catch(() => {
    console.error(`Waiting for another process that is writing ${path}`);
    return lock(path, { ...options, retries: { forever: true, retries: 1, minTimeout: 500, maxTimeout: 500 } });
  });
  try {
    return await work();
  } finally {
    await release();
  }
}
