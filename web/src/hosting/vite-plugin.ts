import { join, resolve } from 'node:path';
import { build } from 'rolldown';
import type { Plugin } from 'vite';
import { contentSecurityPolicy } from './policy.ts';
import { emptySite, serviceWorkerFile, siteBlockId } from './site.ts';
import { finishSite } from './write-site.ts';

/** Makes the built page a site for any static host. */
export function hosting(): Plugin {
  let root = '';
  return {
    name: 'polycert-hosting',
    apply: 'build',
    configResolved(config) {
      root = config.root;
    },
    transformIndexHtml: (html) => ({
      // A policy governs only what follows it, and the character set has to come first.
      html: html.replace(
        /<meta charset[^>]*>/i,
        `$&\n    <meta http-equiv="Content-Security-Policy" content="${contentSecurityPolicy}">`,
      ),
      tags: [{ tag: 'script', attrs: { type: 'application/json', id: siteBlockId }, injectTo: 'head' }],
    }),
    async writeBundle({ dir = '' }) {
      await build({
        input: resolve(root, 'src/hosting/service-worker.ts'),
        output: { file: join(dir, serviceWorkerFile), format: 'iife', minify: true },
      });
      await finishSite(dir, emptySite);
    },
  };
}
