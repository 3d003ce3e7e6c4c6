/** `npm run test:browsers [BROWSER...]`: links made in Node give the same digests there, with threads and without. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { findProgram } from '../../scripts/programs.ts';
import { siteHeaders } from '../../web/src/hosting/policy.ts';
import { allClaims, fragmentOf, openInPage } from './claims.ts';
import { builtSite, staticHost } from './static-host.ts';

const patience = 180_000;

function need(debianPackage: string, ...names: string[]): string {
  const path = findProgram(...names);
  if (!path) throw new Error(`${names[0]} is not installed; on Debian it is in ${debianPackage}`);
  return path;
}

async function firefox() {
  const executablePath = need('firefox-esr', 'firefox-esr', 'firefox');
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    timeout: patience,
    protocolTimeout: patience,
  });
  const page = await browser.newPage();
  return {
    version: await browser.version(),
    goto: (url: string) => page.goto(url, { timeout: patience }),
    evaluate: (expression: string) => page.evaluate(expression),
    close: () => browser.close(),
  };
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function until<T>(attempt: () => Promise<T>): Promise<T> {
  for (const deadline = Date.now() + patience; ; await sleep(100)) {
    const result = await attempt().catch(() => undefined);
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${attempt}`);
  }
}

async function webkit(environment = {}) {
  const port = await freePort();
  const command = ['-a', need('webkit2gtk-driver', 'WebKitWebDriver'), `--port=${port}`];
  const driver = spawn(need('xvfb', 'xvfb-run'), command, {
    detached: true,
    stdio: 'ignore',
    env: { ...process.env, ...environment },
  });
  process.on('exit', () => process.kill(-driver.pid));
  driver.unref();
  async function send(method: string, path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebDriver: ${value.error} ${value.message}`);
    return value;
  }
  await until(() => send('GET', '/status'));
  const { sessionId, capabilities } = await send('POST', '/session', {
    capabilities: { alwaysMatch: { timeouts: { script: patience } } },
  });
  const session = `/session/${sessionId}`;
  return {
    version: `WebKitGTK ${capabilities.browserVersion}`,
    goto: (url: string) => send('POST', `${session}/url`, { url }),
    evaluate: (expression: string) =>
      send('POST', `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    close: () => send('DELETE', session),
  };
}

async function check(browser, claims, isolation: string) {
  const isolating = isolation !== 'nothing';
  const host = await staticHost(builtSite, { headers: isolation === 'headers' ? siteHeaders : {} });
  // Without its service worker, a plain host cannot give threads.
  if (!isolating) host.redirects.set('/some/course/service-worker.js', '/missing');
  try {
    const entries = Object.entries(claims);
    await browser.goto(host.url + fragmentOf(entries[0][1]));
    await until(() => browser.evaluate(`document.querySelector('.claim, .visit-card') !== null`));
    let same = 0;
    for (const [name, certification] of entries) {
      const found = await browser.evaluate(`(${openInPage})(${JSON.stringify(fragmentOf(certification))})`);
      if (found === certification.claim.digest) same++;
      else console.error(`${name}: ${found}`);
    }
    const shared = await browser.evaluate(
      `typeof SharedArrayBuffer === 'function' && navigator.hardwareConcurrency > 1`,
    );
    const isolated = await browser.evaluate('crossOriginIsolated');
    const build = host.engineBuild();
    console.log(
      `${browser.version}, isolated by ${isolated ? isolation : 'nothing'}, ${build} build: ${same} of ${entries.length} digests are Node's`,
    );
    if (same < entries.length || isolated !== isolating || build !== (shared && isolated ? 'threaded' : 'single'))
      process.exitCode = 1;
  } finally {
    host.close();
  }
}

// Unlike Safari, WebKitGTK has SharedArrayBuffer only on request.
const browsers = { firefox, webkit, 'webkit-threads': () => webkit({ JSC_useSharedArrayBuffer: '1' }) };
const claims = await allClaims(1);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(browsers)) {
  const browser = await browsers[name]();
  try {
    for (const isolation of ['the service worker', 'headers', 'nothing']) await check(browser, claims, isolation);
  } finally {
    await browser.close();
  }
}
