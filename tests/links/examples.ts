import { deflateRawSync } from 'node:zlib';
import { sha256 } from '@noble/hashes/sha2.js';
import { base32nopad } from '@scure/base';
import type { Report } from '../../wasm/api/report.ts';
import { certificationOf } from '../../wasm/links/certification.ts';
import { dictionary } from '../../wasm/links/dictionary.ts';

export const page = 'https://example.org/polycert/';
export const someHash = '5feceb66ffc86f38d952786c6d696c79c2dbc239dd4e91b46729d73a27fb57e9';

export function reportWith(changes: Partial<Report> = {}): Report {
  return {
    verdict: 'certified',
    reason: null,
    method: 'complete',
    arithmetic: 'float32',
    margin: 0.9999871253967285,
    bounds: null,
    margins: [],
    scoresBefore: null,
    prediction: { output: [1, 0], class: 0 },
    counterexample: null,
    work: { subproblems: 1, units: 12.5, settled: 1 },
    seconds: { load: 0, analysis: 0 },
    digest: '6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b',
    ...changes,
  };
}

export const smallProblem = {
  version: 1,
  kind: 'local',
  input: { values: [0, 0] },
  region: { noise: { kind: 'linf', eps: 1 } },
  property: { kind: 'class' },
};

export function certificationWith(report: Partial<Report> = {}, rest = {}) {
  const model = { sha256: someHash, name: 'model.onnx' };
  return certificationOf({ model, problem: smallProblem, report: reportWith(report), engine: '0.1.0', ...rest });
}

/** A fragment made from docs/links.md alone, with Node's zlib, around any body and any stated size. */
export function fragmentAround(tag: string, body: Uint8Array | string, stated = Buffer.from(body).length) {
  const compressed = deflateRawSync(body, { dictionary });
  const header = Buffer.alloc(8);
  header.writeUInt32LE(8 + compressed.length + 6, 0);
  header.writeUInt32LE(stated, 4);
  const checksum = sha256(Buffer.concat([Buffer.from(tag), header, compressed])).subarray(0, 6);
  return `${tag}.${base32nopad.encode(Buffer.concat([header, compressed, checksum]))}`;
}

export function refusal(action: () => unknown) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('It was not refused.');
}
