/** One file with any number of certifications and their models, and the short link that names a hosted one. */
import * as z from 'zod/mini';
import { sha256 } from '../api/hash.ts';
import {
  type Certification,
  certificationSchema,
  fileAddressSchema,
  type ModelFiles,
  modelFilesSchema,
  sha256Schema,
} from './certification.ts';
import { Room } from './document.ts';
import { mostFileBytes, readFragment, readSealedFile, writeFragment, writeSealedFile } from './envelope.ts';
import type { Format } from './frame.ts';
import { hashMismatch, LinkError } from './link-error.ts';

export const bundleExtension = '.polycert';

const bundleSchema = z
  .object({
    /** By `ModelInfo.sha256`. */
    models: z.record(sha256Schema, modelFilesSchema),
    results: z.array(z.object({ title: z.string(), certification: certificationSchema })).check(z.minLength(1)),
  })
  .check(
    z.refine(({ models, results }) => results.every(({ certification }) => certification.model.sha256 in models), {
      error: 'a model is missing',
    }),
  );

export type Bundle = z.infer<typeof bundleSchema>;

export const bundleFormat: Format<Bundle> = { kind: 'bundle', version: 1, schema: bundleSchema };

export const writeBundle = (bundle: Bundle): Uint8Array => writeSealedFile(bundleFormat, bundle);
export const readBundle = (bytes: Uint8Array): Bundle => readSealedFile(bundleFormat, bytes);

/** Gathers results for as long as they fit one file, so that a long run does not lose them all at its end. */
export class GrowingBundle {
  readonly bundle: Bundle = { models: {}, results: [] };
  private readonly room: Room;

  constructor(mostBytes = mostFileBytes) {
    this.room = new Room(mostBytes);
    this.room.take(this.bundle);
  }

  /** False from the first result that does not fit. */
  add(title: string, certification: Certification, files: ModelFiles): boolean {
    const { models, results } = this.bundle;
    const { sha256 } = certification.model;
    const result = { title, certification };
    if (!(sha256 in models || this.room.take({ [sha256]: files })) || !this.room.take(result)) return false;
    models[sha256] = files;
    results.push(result);
    return true;
  }
}

/** A result with its model put back into it. */
export function certificationAt(bundle: Bundle, index: number): Certification & { model: { files: ModelFiles } } {
  const certification = bundle.results[index]?.certification;
  const files = certification && bundle.models[certification.model.sha256];
  if (!certification || !files) {
    const message = `There is no result ${index + 1} in this bundle, which holds ${bundle.results.length}.`;
    throw new LinkError('malformed', message);
  }
  return { ...certification, model: { ...certification.model, files } };
}

const hostedBundleSchema = z.object({
  /** Of the whole file. */
  sha256: sha256Schema,
  url: fileAddressSchema,
  /** One result, counted from 0, rather than the table of all. */
  result: z.optional(z.int().check(z.nonnegative())),
});

export type HostedBundle = z.infer<typeof hostedBundleSchema>;

export const hostedFormat: Format<HostedBundle> = { kind: 'hosted', version: 1, schema: hostedBundleSchema };

export const writeHostedLink = (hosted: HostedBundle, page: string): string =>
  `${page}#${writeFragment(hostedFormat, hosted)}`;
export const readHostedLink = (address: string): HostedBundle => readFragment(hostedFormat, address);

/** Refuses any file but the one that the link names. */
export async function readHostedBundle(hosted: HostedBundle, bytes: Uint8Array): Promise<Bundle> {
  const found = await sha256(bytes);
  if (found !== hosted.sha256) throw hashMismatch('bundle', hosted.sha256, found);
  return readBundle(bytes);
}
