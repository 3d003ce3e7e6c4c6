import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';

export const builtSite = process.env.POLYCERT_SITE ?? join(import.meta.dirname, '../../dist/web');

/** A loopback host like GitHub Pages: a sub-path, and no headers unless they are given. It logs what it is asked for. */
export async function staticHost(
  folder = builtSite,
  { path = '/some/course/', headers = {}, name = '127.0.0.1' } = {},
) {
  const requests: string[] = [];
  const redirects = new Map<string, string>();
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    const { url } = request;
    requests.push(url);
    for (const [header, value] of Object.entries(headers)) response.setHeader(header, value);
    if (redirects.has(url)) return response.writeHead(302, { location: redirects.get(url) }).end();
    if (!url.startsWith(path)) return response.writeHead(404).end();
    request.url = url.slice(path.length - 1);
    files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://${name}:${server.address().port}${path}`,
    requests,
    redirects,
    /** Which build of the engine was asked for first. */
    engineBuild: () => requests.map((url) => /(single|threaded)[^/]*\.wasm$/.exec(url)?.[1]).find(Boolean),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export type StaticHost = Awaited<ReturnType<typeof staticHost>>;
