import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { createEngine } from '../../dist/node.js';
import { scratch } from '../cli/polycert.ts';
import { staticHost } from './static-host.ts';

/** Every test has a fresh profile, and fails on an uncaught error or a breach of the Content-Security-Policy. */
export const test = base.extend({
  engine: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const engine = await createEngine({ threads: 1 });
      await use(engine);
      await engine.dispose();
    },
    { scope: 'worker' },
  ],
  async serve({ context }, use) {
    const faults = [];
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    const hosts = [];
    await use(async (...args) => hosts[hosts.push(await staticHost(...args)) - 1]);
    for (const host of hosts) host.close();
    expect(faults).toEqual([]);
  },
  host: async ({ serve }, use) => use(await serve()),
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  async files({}, use) {
    const files = scratch();
    await use(files);
    files.remove();
  },
});

export const claimCard = (page) => page.getByRole('region', { name: 'Claim' });
export const linkCard = (page) => page.getByRole('region', { name: 'Link' });
export const verdict = (page) => page.getByRole('region', { name: 'Verdict' });
export const epsField = (page) => page.getByRole('textbox', { name: /ε, exact value/ });

/** What the page's store holds. An edit can be on screen before it is written, so poll this before a reload. */
export const stored = (place, key: string) =>
  place.locator('html').evaluate(
    (_, key) =>
      new Promise((resolve) => {
        indexedDB.open('polycert').onsuccess = ({ target: { result: database } }) => {
          database.transaction('work').objectStore('work').get(key).onsuccess = ({ target }) => {
            database.close();
            resolve(target.result);
          };
        };
      }),
    key,
  );

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}
