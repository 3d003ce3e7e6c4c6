/** Keeps a whole copy of this version of the site, gallery included, for the service worker to answer from. */
import { signal } from '@preact/signals';
import { serviceWorkerReady } from './isolation.ts';
import { cachePrefixOf, offlineListOf } from './site.ts';
import { site, siteFolder } from './this-site.ts';

export type OfflineState = 'unavailable' | 'saving' | 'ready' | 'failed';

export const offlineState = signal<OfflineState>('unavailable');

const prefix = cachePrefixOf(siteFolder);
const cacheName = prefix + site.version;
const downloadsAtOnce = 4;

async function fetchWhole(path: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(siteFolder + path, { priority: 'low', ...init });
  if (!response.ok) throw new Error(`${path}: the server answered ${response.status}`);
  return response;
}

async function fill(cache: Cache): Promise<void> {
  const page = await fetchWhole('', { cache: 'no-cache' });
  if (!(await page.clone().text()).includes(site.version)) throw new Error('The site has been updated meanwhile.');
  const files: [path: string, integrity: string][] = await (await fetchWhole(offlineListOf(site.version))).json();
  const queue = files.values();
  const download = async () => {
    // What an earlier version has saved comes from its copy, through the service worker.
    for (const [path, integrity] of queue) await cache.put(siteFolder + path, await fetchWhole(path, { integrity }));
  };
  await Promise.all(Array.from({ length: downloadsAtOnce }, download));
  await cache.put(siteFolder, page);
}

/** Every open page holds a lock named after its copy. */
async function removeUnusedCopies(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  for (const name of await caches.keys()) {
    const used = name === cacheName || held.some((lock) => lock.name === name);
    if (name.startsWith(prefix) && !used) await caches.delete(name);
  }
}

/** Call it when the page has nothing more urgent to fetch. */
export async function saveForOffline(): Promise<void> {
  if (!(await serviceWorkerReady())) return;
  void navigator.locks.request(cacheName, { mode: 'shared' }, () => new Promise(() => {}));
  await save();
}

async function save(): Promise<void> {
  try {
    const cache = await caches.open(cacheName);
    if (!(await cache.match(siteFolder, { ignoreVary: true }))) {
      offlineState.value = 'saving';
      await fill(cache);
    }
    await removeUnusedCopies();
    offlineState.value = 'ready';
  } catch {
    offlineState.value = 'failed';
    addEventListener('online', save, { once: true });
  }
}
