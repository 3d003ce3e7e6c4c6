import { readFileSync } from 'node:fs';
import { readBundle, writeBundle } from '../../../wasm/links/bundle.ts';
import { readProofLink, writeProofLink } from '../../../wasm/links/proof-link.ts';
import { findById } from '../../../web/gallery/catalogue.ts';
import { certify, galleryPath, withEngine } from '../../links/claims.ts';
import { type Context, milliseconds } from '../context.ts';
import { median } from '../probes.ts';

const PAGE = 'https://example.org/polycert/';
const TABLE_ROWS = 1000;

function time(action: () => unknown): string {
  const seconds = Array.from({ length: 9 }, () => {
    const started = performance.now();
    action();
    return (performance.now() - started) / 1000;
  });
  return milliseconds(median(seconds));
}

export async function run(context: Context) {
  const row = context.table('Links: size, and median milliseconds in Node', [
    'Contents',
    'characters or bytes',
    'write',
    'read',
    '`polycert check`',
  ]);
  await withEngine(1, async (engine) => {
    for (const id of ['toy', 'mnist-dense', 'road-signs']) {
      const { problem, breaking } = findById(id);
      for (const region of breaking ? [problem.region, breaking] : [problem.region]) {
        const certification = await certify(engine, { id, problem: { ...problem, region } });
        const link = writeProofLink(certification, PAGE);
        row([
          `link, ${id}, ${certification.claim.verdict}`,
          link.length,
          time(() => writeProofLink(certification, PAGE)),
          time(() => readProofLink(link)),
          milliseconds(await context.timeCommand(['check', link], 3)),
        ]);
      }
    }
    const { problem, samples } = findById('mnist-dense');
    const results = [];
    for (let index = 0; index < TABLE_ROWS; index++) {
      const region = { noise: { kind: 'linf', eps: 1e-5 * index } };
      const asked = { ...problem, input: samples[index % samples.length].input, region };
      results.push({ title: `row ${index}`, certification: await certify(engine, { problem: asked }) });
    }
    const models = { [results[0].certification.model.sha256]: { onnx: readFileSync(galleryPath('mnist-dense')) } };
    const bytes = writeBundle({ models, results });
    row([
      `bundle, mnist-dense, ${TABLE_ROWS} results`,
      bytes.length,
      time(() => writeBundle({ models, results })),
      time(() => readBundle(bytes)),
      milliseconds(await context.timeCommand(['check', context.files.write('table.polycert', bytes)], 1)),
    ]);
  });
}
