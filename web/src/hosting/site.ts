/** What a built site says about itself, in a JSON block of its index.html. */

export interface SiteFile {
  name: string;
  /** Relative to the page. */
  path: string;
}

export interface HashedSiteFile extends SiteFile {
  sha256: string;
}

export interface SiteContents {
  /** Where others reach the site, if it was given. */
  address?: string;
  models: HashedSiteFile[];
  assignments: SiteFile[];
  bundles: HashedSiteFile[];
}

export interface Site extends SiteContents {
  /** A hash of every file. Empty under the development server. */
  version: string;
}

/** Each file but the page and the service worker is in this folder, under a name that changes when it does. */
export const assetFolder = 'assets/';
export const serviceWorkerFile = 'service-worker.js';
export const siteBlockId = 'polycert-site';
export const emptySite: Site = { version: '', models: [], assignments: [], bundles: [] };

/** Lists what to keep for offline use: paths with their subresource-integrity hashes. */
export const offlineListOf = (version: string) => `${assetFolder}offline-${version}.json`;

/** Sites on one origin share its caches, so a cache's name holds its site's folder. */
export const cachePrefixOf = (folder: string) => `polycert ${folder} `;
