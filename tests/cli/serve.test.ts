import { once } from 'node:events';
import { afterAll, expect, test } from 'vitest';
import { polycert, start } from './polycert.ts';

const server = start(['serve', '--port', '0']);
afterAll(() => server.kill());
const address = new URL(`${await once(server.stdout, 'data')}`.trim());

test('the page is served on loopback, cross-origin isolated', async () => {
  const response = await fetch(address);
  expect([address.hostname, response.status]).toEqual(['127.0.0.1', 200]);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': expect.stringContaining('text/html'),
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  });
});

test('nothing outside the page is served, and a malformed address does no harm', async () => {
  for (const path of ['..%2fcli.js', '%2e%2e%2f%2e%2e%2fpackage.json', '%zz', '%00']) {
    expect((await fetch(address + path)).status).toBe(404);
  }
});

test('a port that is in use is named', async () => {
  expect(await polycert(['serve', '--port', address.port])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('in use'),
  });
});
