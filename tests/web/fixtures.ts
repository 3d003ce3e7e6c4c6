import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { encode } from 'fast-png';
import { findById } from '../../web/gallery/catalogue.ts';
import { siteHeaders } from '../../web/src/hosting/policy.ts';
import { test as base } from '../links/browser.ts';
import { builtSite } from '../links/static-host.ts';
import { Workbench } from './workbench.ts';

export { expectAccessible } from '../links/browser.ts';
export { expect };

/** `bench` is the built page with its first verdict on show, in a fresh profile, under the site's real policy. */
export const test = base.extend({
  serviceWorkers: 'block',
  viewport: { width: 1440, height: 900 },
  isolated: [true, { option: true }],
  site: async ({ serve, isolated }, use) => use(await serve(builtSite, { headers: isolated ? siteHeaders : {} })),
  async bench({ page, site }, use) {
    const bench = new Workbench(page);
    await page.goto(site.url);
    await bench.expectVerdict('certified');
    await use(bench);
  },
});

export const file = (name: string, content: string | Uint8Array) => ({ name, bytes: Buffer.from(content) });

export const fixture = (path: string, name = path.split('/').at(-1)) =>
  file(name, readFileSync(join(import.meta.dirname, '../fixtures', path)));

/** A gallery network with other bytes, and so the user's own: an ONNX `doc_string` is appended. */
export function ownCopy(id: string, name = 'mine.onnx') {
  const bytes = readFileSync(join(import.meta.dirname, '../../web/gallery/models', `${id}.onnx`));
  return file(name, Buffer.concat([bytes, Buffer.from([0x32, 3]), Buffer.from('own')]));
}

export const digitBytes = (digit: number) =>
  findById('mnist-dense').samples[digit].input.values.map((value) => Math.round(255 * value));

/** A grey PNG whose pixel at (x, y) is `level(x, y)`. */
export function png(name: string, width: number, height: number, level: (x: number, y: number) => number) {
  const data = Uint8Array.from({ length: width * height }, (_, at) => level(at % width, Math.floor(at / width)));
  return file(name, encode({ width, height, data, channels: 1 }));
}

export const digitPng = (digit: number) => png(`${digit}.png`, 28, 28, (x, y) => digitBytes(digit)[28 * y + x]);

/** Rows of a label and a digit's pixels. */
export const digitsCsv = (rows: [label: number, digit: number][]) =>
  file('digits.csv', rows.map(([label, digit]) => [label, ...digitBytes(digit)].join(',')).join('\n'));
