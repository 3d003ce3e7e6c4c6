import { serviceWorkerFile } from './site.ts';
import { site, siteFolder } from './this-site.ts';

/** How long the first visit waits for threads before it starts without them. */
const patienceMilliseconds = 2000;

async function activate(): Promise<boolean> {
  // A frame cannot be isolated by its own worker, and should leave nothing behind on a course page.
  if (!site.version || window.top !== window) return false;
  try {
    const registration = await navigator.serviceWorker.register(siteFolder + serviceWorkerFile);
    // Not `serviceWorker.ready`, which may be the worker of a site in a folder above.
    const worker = registration.active ?? registration.waiting ?? registration.installing;
    while (worker && worker.state !== 'activated' && worker.state !== 'redundant') {
      await new Promise((resolve) => worker.addEventListener('statechange', resolve, { once: true }));
    }
    return worker?.state === 'activated';
  } catch {
    return false; // An insecure origin, a private window or blocked storage.
  }
}

let activation: Promise<boolean> | undefined;

/** Whether the site's service worker is running, once it is. */
export function serviceWorkerReady(): Promise<boolean> {
  activation ??= activate();
  return activation;
}

/**
 * Await this before showing anything. On a host that sends no isolation headers, the first visit is loaded once
 * more, through the service worker, and the promise never settles.
 */
export async function isolate(): Promise<void> {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  // Whatever went wrong, a reload is never followed by another.
  if (crossOriginIsolated || navigation?.type !== 'navigate') return;
  const late = new Promise<boolean>((resolve) => setTimeout(resolve, patienceMilliseconds, false));
  if (!(await Promise.race([serviceWorkerReady(), late]))) return;
  location.reload();
  await new Promise(() => {});
}
