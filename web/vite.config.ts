import { defineConfig } from 'vite';
import { katexWoff2Only } from './src/explain/vite-plugin.ts';
import { hosting } from './src/hosting/vite-plugin.ts';

const isolation = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  plugins: [katexWoff2Only(), hosting()],
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  worker: { format: 'es' },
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
