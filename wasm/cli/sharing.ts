import { renameSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { findByHash } from '../../web/gallery/catalogue.ts';
import { InputError } from '../api/errors.ts';
import { fileAddress } from '../links/address.ts';
import { GrowingBundle, writeBundle } from '../links/bundle.ts';
import { certificationOf, type ModelReference, type Result, sizeOf } from '../links/certification.ts';
import { sealedKindOf } from '../links/envelope.ts';
import { LinkError } from '../links/link-error.ts';
import { comfortableLinkLength, tinyModelBytes, writeProofLink } from '../links/proof-link.ts';
import { BAD_INPUT } from './exit.ts';
import { accessing, checkOutput } from './files.ts';
import { linkBase } from './link-base.ts';
import type { LoadedModel } from './models.ts';
import type { SharingFlags } from './options/sharing.ts';
import { counted, field, integer } from './output/layout.ts';
import { note } from './output/streams.ts';

/** Turns a command's results into links, and gathers them into a bundle. */
export class Sharing {
  private readonly flags: SharingFlags;
  private readonly base?: string;
  private readonly gathered = new GrowingBundle();
  private isFull = false;
  private readonly noted = new Set<string>();
  /** The model that a `--model-url` which names one file is for. */
  private firstModel?: string;

  constructor(flags: SharingFlags & { output?: string }) {
    this.flags = flags;
    if (flags.modelUrl) fileAddress(flags.modelUrl);
    if (flags.bundle && flags.output) {
      throw new InputError('a resumed batch would leave results out of its bundle; use --bundle without --output');
    }
    if (flags.bundle) checkOutput(flags.bundle, 'a bundle', (bytes) => sealedKindOf(bytes) === 'bundle');
    if (flags.link) this.base = linkBase(flags.base);
  }

  /** Returns the result's link, if links were asked for. */
  add(title: string, loaded: LoadedModel, result: Omit<Result, 'model'>): string | undefined {
    const model = { sha256: loaded.model.info.sha256, name: basename(loaded.path) };
    const certification = certificationOf({ ...result, model });
    if (this.flags.bundle && !this.isFull && !this.gathered.add(title, certification, loaded.files)) {
      this.isFull = true;
      note(
        `polycert: ${this.flags.bundle} has no room for ${title} or later results; divide the run among several bundles`,
      );
      process.exitCode ??= BAD_INPUT;
    }
    if (!this.base) return undefined;
    try {
      const link = writeProofLink({ ...certification, model: this.findable(model, loaded) }, this.base);
      if (link.length >= comfortableLinkLength) {
        this.noteOnce(
          `a link of ${integer(comfortableLinkLength)} characters or more may be cut in chat or mail; --bundle and \`polycert link\` give a short one`,
        );
      }
      return link;
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      // The verdict is still worth printing.
      note(`polycert: no link for ${title}. ${error.message} Use --bundle.`);
      process.exitCode ??= BAD_INPUT;
      return undefined;
    }
  }

  private findable(model: ModelReference, { files }: LoadedModel): ModelReference {
    const { modelUrl } = this.flags;
    this.firstModel ??= model.sha256;
    if (modelUrl?.endsWith('/')) return { ...model, url: modelUrl + encodeURIComponent(model.name) };
    if (modelUrl && model.sha256 === this.firstModel) return { ...model, url: modelUrl };
    if (findByHash(model.sha256)) return model;
    if (sizeOf(files) <= tinyModelBytes) return { ...model, files };
    const advice = modelUrl ? 'for several models, end --model-url with /' : '--model-url or a bundle spares them that';
    this.noteOnce(`a link does not hold its model, so readers will be asked for the file; ${advice}`);
    return model;
  }

  private noteOnce(text: string): void {
    if (!this.noted.has(text)) note(field('Note', text));
    this.noted.add(text);
  }

  finish(): void {
    const { bundle: path } = this.flags;
    const { bundle } = this.gathered;
    if (!path || bundle.results.length === 0) return;
    const bytes = writeBundle(bundle);
    const partial = `${path}.${process.pid}.part`;
    accessing('write', path, () => {
      writeFileSync(partial, bytes);
      renameSync(partial, path);
    });
    note(field('Bundle', `${counted(bundle.results.length, 'result')} in ${path}`));
  }
}
