import { defineConfig } from 'vite';
import { pageNotices } from '../scripts/notices.ts';
import { katexWoff2Only } from './src/explain/vite-plugin.ts';
import { hosting } from './src/hosting/vite-plugin.ts';

const isolation = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const notices = pageNotices(import.meta.dirname);

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  plugins: [katexWoff2Only(), notices.collect(), notices.write(), hosting()],
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  worker: { format: 'es', plugins: () => [notices.collect()] },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    target: 'es2023',
    // The Content-Security-Policy admits files, not data: addresses.
    assetsInlineLimit: 0,
  },
  server: { headers: isolation },
  preview: { headers: isolation },
});
