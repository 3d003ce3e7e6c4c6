import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.{ts,tsx}'],
    // Generous, so that a slow or busy machine does not fail a test.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The engine finds its WebAssembly and starts its threads by its own address, so Node must load it as it is.
    server: { deps: { external: [/\/dist\//] } },
  },
});
