/** The work on screen, as a link or a bundle. */
import type { Report } from '../../../wasm/api/report.ts';
import { writeBundle } from '../../../wasm/links/bundle.ts';
import { certificationOf, type ModelFiles, type ModelReference, sizeOf } from '../../../wasm/links/certification.ts';
import { tinyModelBytes, writeProofLink, writeWorkLink } from '../../../wasm/links/proof-link.ts';
import { findByHash } from '../../gallery/catalogue.ts';
import { site } from '../hosting/this-site.ts';
import type { Workbench } from '../state/workbench.ts';

export interface Shareable {
  document: Workbench;
  files: ModelFiles;
  /** Null while there is nothing to claim. */
  report: Report | null;
  engine: string;
}

export type ModelSource = 'gallery' | 'site' | 'inline' | 'url' | 'file';

/** Where a recipient will get the network, unless the user chooses otherwise. */
export function defaultSource({ document: { model }, files }: Shareable): ModelSource {
  if (findByHash(model.sha256)) return 'gallery';
  if (sizeOf(files) <= tinyModelBytes) return 'inline';
  if (site.models.some(({ sha256 }) => sha256 === model.sha256)) return 'site';
  return model.url ? 'url' : 'file';
}

export function referenceFor(
  work: Shareable,
  source = defaultSource(work),
  url = work.document.model.url,
): ModelReference {
  const { sha256, name } = work.document.model;
  if (source === 'inline') return { sha256, name, files: work.files };
  // With the path, the command line and other sites can find a site's own network too.
  const address = source === 'site' ? site.models.find((model) => model.sha256 === sha256)?.path : url;
  return address && (source === 'url' || source === 'site') ? { sha256, name, url: address } : { sha256, name };
}

/** Throws LinkError if it is too large for a link. */
export function linkFor({ document, report, engine }: Shareable, model: ModelReference, page: string): string {
  const { problem, options } = document;
  if (!report) return writeWorkLink({ model, problem, options }, page);
  return writeProofLink(certificationOf({ model, problem, seed: options.seed, report, engine }), page);
}

export function bundleFor(work: Shareable, report: Report): Uint8Array {
  const { problem, options } = work.document;
  const model = referenceFor(work, 'file');
  const certification = certificationOf({ model, problem, seed: options.seed, report, engine: work.engine });
  return writeBundle({ models: { [model.sha256]: work.files }, results: [{ title: model.name, certification }] });
}
