import { createStore, del, get, set, type UseStore } from 'idb-keyval';

let database: UseStore | undefined;

/** The page works the same where storage is blocked or full, as in many frames; it just does not remember. */
async function ifAvailable<T>(use: (store: UseStore) => Promise<T>): Promise<T | undefined> {
  try {
    database ??= createStore('polycert', 'work');
    return await use(database);
  } catch {
    return undefined;
  }
}

/** The same for the tab's own storage, which is written at once and outlives a reload or a crash. */
export function withTabStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export const recall = <T>(key: string) => ifAvailable((store) => get<T>(key, store));
export const forget = (key: string) => ifAvailable((store) => del(key, store));

/** Resolves with whether it was stored. */
export async function remember(key: string, value: unknown): Promise<boolean> {
  return (await ifAvailable((store) => set(key, value, store).then(() => true))) ?? false;
}
