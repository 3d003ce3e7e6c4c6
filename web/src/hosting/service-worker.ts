/**
 * Adds the headers that a plain static host cannot, and answers from the offline copy.
 *
 * It knows nothing of versions. The page comes from the network when there is one, and names all its files by their
 * contents, so no page can be given another version's file and none has to be reloaded.
 */
import { siteHeaders } from './policy.ts';
import { assetFolder, cachePrefixOf } from './site.ts';

interface FetchEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate', listener: () => void): void;
  addEventListener(type: 'fetch', listener: (event: FetchEvent) => void): void;
};

const folder = self.registration.scope;
/** How long a bad connection may keep the saved page waiting. */
const patienceMilliseconds = 4000;

/** A copy holds its page only once it holds everything else. */
async function savedPage(): Promise<Response | undefined> {
  const copies = (await caches.keys()).filter((name) => name.startsWith(cachePrefixOf(folder)));
  for (const cacheName of copies.reverse()) {
    const page = await caches.match(folder, { cacheName, ignoreVary: true });
    if (page) return page;
  }
  return undefined;
}

async function page(request: Request): Promise<Response> {
  const fresh = fetch(request);
  const saved = await savedPage().catch(() => undefined);
  if (!saved) return fresh;
  return Promise.race([
    fresh.then((response) => (response.status >= 500 ? saved : response)).catch(() => saved),
    new Promise<Response>((resolve) => setTimeout(resolve, patienceMilliseconds, saved)),
  ]);
}

async function asset(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true }).catch(() => undefined)) ?? fetch(request);
}

function withSiteHeaders(response: Response): Response {
  if (response.type === 'opaqueredirect' || response.type === 'opaque') return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(siteHeaders)) {
    if (!headers.has(name)) headers.set(name, value);
  }
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

self.addEventListener('install', () => void self.skipWaiting());
self.addEventListener('activate', () => void self.clients.claim());
self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(folder)) return;
  // Other pages may live in or below the site's folder: they are left alone.
  const path = request.url.slice(folder.length);
  if (request.mode === 'navigate') {
    if (/^(?:index\.html)?(?:[?#]|$)/.test(path)) event.respondWith(page(request).then(withSiteHeaders));
  } else if (path.startsWith(assetFolder)) {
    event.respondWith(asset(request).then(withSiteHeaders));
  }
});
