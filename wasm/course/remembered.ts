type Known<K, T> = Pick<Map<K, Promise<T>>, 'get' | 'delete'> & { set(key: K, result: Promise<T>): unknown };

/** Does `work` once for each key. A failure is forgotten, so that it can be tried again. */
export function remembered<K, T>(known: Known<K, T>, key: K, work: () => Promise<T>) {
  const result = known.get(key) ?? work();
  known.set(key, result);
  result.catch(() => known.delete(key));
  return result;
}
