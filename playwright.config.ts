import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium.ts';

// A folder per run, so that two runs do not clear each other's files. Workers inherit the variable.
process.env.POLYCERT_TEST_RUN ??= String(process.pid);

// Each spec serves what it tests on a free port, since hosting (isolated or not) is part of what is tested.
export default defineConfig({
  testDir: 'tests',
  testMatch: '**/*.spec.ts',
  outputDir: `test-results/${process.env.POLYCERT_TEST_RUN}`,
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  // Generous, so that a slow or busy machine does not fail a test.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  reporter: 'list',
  use: { launchOptions: launchOptions(), screenshot: 'only-on-failure' },
});
