import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { siteHeaders } from '../../../web/src/hosting/policy.ts';
import { InputError } from '../../api/errors.ts';
import { builtPage } from '../built-page.ts';
import { note, print } from '../output/streams.ts';

const LOOPBACK = '127.0.0.1';
/** The browser keeps a user's work by address, so the port is the same from day to day if it can be. */
const USUAL_PORT = 4173;
const PORTS_TRIED = 20;

async function listen(server: Server, ports: number[]): Promise<number> {
  let cause = '';
  for (const port of ports) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      cause = code === 'EADDRINUSE' ? 'it is in use' : message;
    }
  }
  throw new InputError(`cannot listen on port ${ports[0]}: ${cause}; choose another with --port`);
}

export async function run({ port }: { port?: number }): Promise<void> {
  const files = sirv(builtPage(), { dev: true, etag: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(siteHeaders)) response.setHeader(name, value);
    files(request, response);
  });
  const ports = port === undefined ? Array.from({ length: PORTS_TRIED }, (_, index) => USUAL_PORT + index) : [port];
  print(`http://${LOOPBACK}:${await listen(server, ports)}/`);
  note('Open this address in a browser. Ctrl-C stops the server.');
}
