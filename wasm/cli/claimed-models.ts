/** Finds the models that claims are about. */

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Engine, Model } from '../api/engine.ts';
import { InputError } from '../api/errors.ts';
import { download } from '../links/download.ts';
import { hashMismatch } from '../links/link-error.ts';
import { fetchNamedModel, loadNamedModel } from '../links/named-model.ts';
import { agreedUrl, type FindingFlags, type FoundClaim } from './claims.ts';
import { isFolder } from './files.ts';
import { galleryFile } from './gallery-file.ts';
import { loadModel } from './models.ts';

export class ModelFinder {
  private readonly engine: Engine;
  private readonly flags: FindingFlags;
  private readonly paths = new Map<string, string>();
  private current?: Model;

  constructor(engine: Engine, flags: FindingFlags) {
    this.engine = engine;
    this.flags = flags;
  }

  /** A file that no claim is about is refused: whoever gives it believes that it is what gets checked. */
  async learnNetworks(wanted: string[]): Promise<void> {
    for (const path of this.flags.network ?? []) {
      if (isFolder(path)) {
        const names = readdirSync(path, { recursive: true, encoding: 'utf8' });
        // A folder may hold models that polycert cannot read, and no claim can be about those.
        for (const name of names.filter((name) => /\.onnx(?:\.gz)?$/i.test(name))) {
          await this.learn(join(path, name)).catch((error) =>
            error instanceof InputError ? '' : Promise.reject(error),
          );
        }
        continue;
      }
      const found = await this.learn(path);
      if (wanted[0] && !wanted.includes(found)) {
        throw new InputError(
          `${path}: ${hashMismatch('model', [...new Set(wanted)].slice(0, 3).join(' or '), found).message}`,
        );
      }
    }
  }

  private async learn(path: string): Promise<string> {
    const { model } = await loadModel(this.engine, path);
    await model.dispose();
    this.paths.set(model.info.sha256, path);
    return model.info.sha256;
  }

  /** Keeps the last model, for the next claim that names it. */
  async modelFor(claim: FoundClaim): Promise<Model> {
    if (this.current?.info.sha256 === claim.certification.model.sha256) return this.current;
    await this.current?.dispose();
    this.current = undefined;
    this.current = await this.load(claim);
    return this.current;
  }

  private async load({ certification, link }: FoundClaim): Promise<Model> {
    const { sha256, name, url, files } = certification.model;
    if (files) return loadNamedModel(this.engine, sha256, files);
    const path = this.paths.get(sha256) ?? galleryFile(sha256);
    if (path) {
      const { model } = await loadModel(this.engine, path);
      if (model.info.sha256 !== sha256) throw hashMismatch('model', sha256, model.info.sha256);
      return model;
    }
    if (!url)
      throw new InputError(`the link does not hold its model, "${name}" (SHA-256 ${sha256}); give it with --network`);
    const address = agreedUrl(url, link, this.flags, `the model "${name}"`, '--network');
    return (await fetchNamedModel(this.engine, sha256, address, download)).model;
  }
}
