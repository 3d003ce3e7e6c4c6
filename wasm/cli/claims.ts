/** Finds the claims in what `polycert check` is given. */

import { existsSync } from 'node:fs';
import { InputError } from '../api/errors.ts';
import { sha256 } from '../api/hash.ts';
import { naming, readText } from '../inputs/file.ts';
import { type Bundle, certificationAt, readBundle, readHostedBundle, readHostedLink } from '../links/bundle.ts';
import type { Certification } from '../links/certification.ts';
import { download } from '../links/download.ts';
import { kindOf, sealedKindOf } from '../links/envelope.ts';
import { findLinks } from '../links/find-links.ts';
import { readProofLink } from '../links/proof-link.ts';
import { readFile } from './files.ts';

export interface FindingFlags {
  network?: string[];
  bundle?: string[];
  fetch?: boolean;
}

export interface FoundClaim {
  title: string;
  certification: Certification;
  /** What the claim's relative addresses are relative to. */
  link?: string;
}

export type Entry = FoundClaim | { title: string; error: InputError };

/** A link's author chooses the address, so nothing is fetched unless the user asks for that. */
export function agreedUrl(
  address: string,
  link: string | undefined,
  flags: FindingFlags,
  what: string,
  option: string,
): URL {
  const base = link && /^https?:/.test(link) ? link : undefined;
  if (!URL.canParse(address, base))
    throw new InputError(`${what} is at "${address}" on a site that the link does not name; give it with ${option}`);
  const url = new URL(address, base);
  if (!flags.fetch)
    throw new InputError(`${what} is at ${url.href}; allow the download with --fetch, or give a copy with ${option}`);
  return url;
}

function claimsOf(bundle: Bundle, source: string, indices = [...bundle.results.keys()]): FoundClaim[] {
  return indices.map((index) => ({
    certification: certificationAt(bundle, index),
    title: `${source}: ${bundle.results[index]?.title}`,
  }));
}

export class ClaimFinder {
  private readonly flags: FindingFlags;
  private readonly bundles = new Map<string, Bundle>();

  constructor(flags: FindingFlags) {
    this.flags = flags;
  }

  /** A link in a text that cannot be opened becomes an entry of its own, so that the others are still checked. */
  async find(source: string): Promise<Entry[]> {
    if (!existsSync(source) && /#|^https?:|^[a-z]+\d+\.[A-Z2-7]{8}/.test(source)) return this.open(source, 'link');
    const file = readFile(source);
    if (sealedKindOf(file.bytes)) return claimsOf(await naming(source, async () => readBundle(file.bytes)), source);
    const links = findLinks(await readText(file, 'a bundle or a text with links', 'html'), ['proof', 'hosted']);
    if (links.length === 0) throw new InputError(`${source} is not a bundle, and holds no link with a claim`);
    const entries: Entry[][] = [];
    for (const { link, line } of links) {
      const title = `${source}:${line}`;
      try {
        entries.push(await this.open(link, title));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        entries.push([{ title, error }]);
      }
    }
    return entries.flat();
  }

  private async open(link: string, title: string): Promise<FoundClaim[]> {
    if (kindOf(link) === 'work') throw new InputError('this link holds a problem, but no claim to check');
    if (kindOf(link) !== 'hosted') return [{ title, certification: readProofLink(link), link }];
    const hosted = readHostedLink(link);
    const bundle = this.bundles.get(hosted.sha256) ?? (await readHostedBundle(hosted, await this.bundleBytes(link)));
    this.bundles.set(hosted.sha256, bundle);
    return claimsOf(bundle, title, hosted.result === undefined ? undefined : [hosted.result]);
  }

  private async bundleBytes(link: string): Promise<Uint8Array> {
    const hosted = readHostedLink(link);
    let bytes: Uint8Array | undefined;
    for (const path of this.flags.bundle ?? []) {
      bytes = readFile(path).bytes;
      if ((await sha256(bytes)) === hosted.sha256) return bytes;
    }
    // A copy that does not match is passed on to be refused.
    if (bytes && !this.flags.fetch) return bytes;
    return download(agreedUrl(hosted.url, link, this.flags, 'the bundle', '--bundle'));
  }
}
