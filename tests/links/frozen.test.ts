import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bundleFormat, hostedFormat } from '../../wasm/links/bundle.ts';
import { kindOf, readFragment, readSealedFile } from '../../wasm/links/envelope.ts';
import { proofFormat, workFormat } from '../../wasm/links/proof-link.ts';
import { polycert } from '../cli/polycert.ts';

const frozen = join(import.meta.dirname, '../fixtures/links');
const linkFormats = [proofFormat, workFormat, hostedFormat];

/** Of every value in a document, whatever the order of its keys. */
function fingerprint(document: unknown): string {
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return createHash('sha256').update(JSON.stringify(document, sorted)).digest('hex').slice(0, 16);
}

test('the current version of each format has been frozen', () => {
  for (const { kind, version } of linkFormats) {
    expect(readFileSync(join(frozen, `format-${version}`, 'links.json'), 'utf8')).toContain(`#${kind}${version}.`);
  }
  expect(readdirSync(join(frozen, `format-${bundleFormat.version}`))).toContain('table.polycert');
});

describe.each(readdirSync(frozen))('%s', (name) => {
  const folder = join(frozen, name);
  const { links, bundle } = JSON.parse(readFileSync(join(folder, 'links.json'), 'utf8'));

  test('opens whole', () => {
    for (const { title, link, contents } of links) {
      const format = linkFormats.find(({ kind }) => kind === kindOf(link));
      expect([title, fingerprint(readFragment(format, link))]).toEqual([title, contents]);
    }
    expect(fingerprint(readSealedFile(bundleFormat, readFileSync(join(folder, 'table.polycert'))))).toBe(
      bundle.contents,
    );
  });

  test('gives the same verdicts', async () => {
    const asked = ['check', 'links.json', 'table.polycert', '--bundle', 'table.polycert', '--json'];
    const { lines } = await polycert(asked, { cwd: folder });
    const verdicts = [...links.flatMap((link) => link.verdicts), ...bundle.verdicts];
    expect(lines.map(({ claim }) => claim?.verdict)).toEqual(verdicts);
    for (const { claim, verdict, outcome, source } of lines) {
      // A later engine may decide what was unknown.
      const expected = claim.verdict === 'unknown' && verdict !== 'unknown' ? 'improved' : 'reproduced';
      expect([source, outcome]).toEqual([source, expected]);
    }
  });
});
