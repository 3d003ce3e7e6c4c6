import { existsSync } from 'node:fs';
import { chromium, type LaunchOptions } from '@playwright/test';
import { findProgram, run } from './programs.ts';

function findChromium(): string | undefined {
  const known = [chromium.executablePath(), '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'];
  return (
    process.env.CHROMIUM ??
    findProgram('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable') ??
    known.find((path) => existsSync(path))
  );
}

export function launchOptions(): LaunchOptions {
  return { executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] };
}

/** Playwright's download if no Chromium is found, else the system's package when root. */
export async function installChromium(): Promise<void> {
  if (findChromium()) return;
  const root = process.getuid?.() === 0;
  try {
    await run('playwright', ['install', '--no-shell', ...(root ? ['--with-deps'] : []), 'chromium']);
  } catch {
    if (!root || !findProgram('apt-get')) {
      throw new Error('The tests need Chromium: install it, or set CHROMIUM to the path of one.');
    }
    await run('apt-get', ['update']);
    await run('apt-get', ['install', '--yes', 'chromium'], { DEBIAN_FRONTEND: 'noninteractive' });
  }
}
