import { expect } from '@playwright/test';
import { sha256 } from '../../wasm/api/hash.ts';
import { writeBundle, writeHostedLink } from '../../wasm/links/bundle.ts';
import { readProofLink } from '../../wasm/links/proof-link.ts';
import { opening, toy } from '../../web/gallery/catalogue.ts';
import { claimCard, epsField, expectAccessible, linkCard, test, verdict } from './browser.ts';
import { certify, digitIn, fragmentOf, ownNetwork, withClaim } from './claims.ts';
import { fragmentAround } from './examples.ts';

test.use({ serviceWorkers: 'block' });

const broken = { problem: digitIn(opening.breaking) };
const cors = { headers: { 'Access-Control-Allow-Origin': '*' } };

async function ownClaim(engine, reference = {}) {
  const onnx = await ownNetwork(engine, 400);
  const certification = await certify(engine, { onnx, problem: toy.problem });
  return { onnx, certification: { ...certification, model: { ...certification.model, ...reference } } };
}

test('a forged claim never displays as certified, at any moment', async ({ page, host, engine }) => {
  await page.addInitScript(() => {
    window.seen = new Set();
    new MutationObserver(() => {
      for (const heading of document.querySelectorAll('h2, .claim-outcome'))
        window.seen.add(heading.textContent.trim());
    }).observe(document, { subtree: true, childList: true, characterData: true });
  });
  const forged = withClaim(await certify(engine, broken), { verdict: 'certified', margin: 3, engine: '0.0.1' });
  await page.goto(host.url + fragmentOf(forged));
  await expect(claimCard(page).getByRole('heading')).toHaveText('Not reproduced');
  await expect(claimCard(page).getByRole('row', { name: 'verdict certified falsified' })).toBeVisible();
  const seen = await page.evaluate(() => [...window.seen]);
  expect(seen).toContain('Checking the claim…');
  expect(seen.filter((text) => /^(Certified|Reproduced)/.test(text))).toEqual([]);
  await expectAccessible(page);
});

test('a claim may be reproduced by its verdict, improved, or continued', async ({ page, host, engine }) => {
  const honest = await certify(engine, broken);
  await page.goto(
    host.url + fragmentOf(withClaim(honest, { engine: '0.0.1', digest: '00'.repeat(32) }, { budget: 0 })),
  );
  await expect(claimCard(page)).toContainText(/Reproduced.*another engine/);
  await page.goto(
    host.url + fragmentOf(withClaim(honest, { engine: '0.0.1', verdict: 'unknown', reason: 'imprecise' })),
  );
  await expect(claimCard(page)).toContainText('Improved');
  await page.goto(host.url + fragmentOf(withClaim(honest, {}, { budget: 0 })));
  await expect(claimCard(page)).toContainText('Not finished');
  await claimCard(page).getByRole('button', { name: 'Continue' }).click();
  await expect(claimCard(page)).toContainText('bit for bit');
});

test('a damaged link is explained, and neither an example nor an earlier verdict stands in', async ({
  page,
  host,
  engine,
}) => {
  const good = fragmentOf(await certify(engine));
  const cases = [
    [good.slice(0, 300), /cut short/],
    [good.slice(0, 4), /cut short/],
    [good.slice(0, 99) + (good[99] === 'A' ? 'B' : 'A') + good.slice(100), /altered/],
    [good.replace('proof1', 'proof2'), /newer polycert/],
    [`#${fragmentAround('proof1', new Uint8Array(20 * 2 ** 20))}`, /too large/],
    ['#chapter-2', /not a polycert link/],
  ];
  for (const [fragment, message] of cases) {
    await page.goto(host.url + fragment);
    await expect(linkCard(page)).toContainText(message);
    await expect(verdict(page)).toHaveCount(0);
    await page.goto(host.url + good);
    await expect(claimCard(page)).toContainText('Reproduced');
  }
  await page.goBack();
  await expect(linkCard(page)).toContainText('cannot be opened');
  await expectAccessible(page);
});

test('a model on another origin is fetched only once the user agrees', async ({ page, host, serve, engine, files }) => {
  const other = await serve(files.folder, cors);
  const { onnx, certification } = await ownClaim(engine, { url: `${other.url}own.onnx` });
  files.write('own.onnx', await ownNetwork(engine, 3));
  await page.goto(host.url + fragmentOf(certification));
  await expect(linkCard(page)).toContainText(new URL(other.url).host);
  expect(other.requests).toEqual([]);
  await page.getByRole('button', { name: 'Fetch the network' }).click();
  await expect(linkCard(page).getByRole('alert')).toContainText('not the model');
  await expectAccessible(page);
  files.write('own.onnx', onnx);
  await page.getByRole('button', { name: 'Fetch the network' }).click();
  await expect(claimCard(page)).toContainText('bit for bit');
});

test('a redirect does not get round that question', async ({ page, host, serve, engine, files }) => {
  const other = await serve(files.folder, cors);
  host.redirects.set('/some/course/own.onnx', `${other.url}own.onnx`);
  await page.goto(host.url + fragmentOf((await ownClaim(engine, { url: 'own.onnx' })).certification));
  await expect(linkCard(page).getByRole('alert')).toContainText('could not be fetched');
  expect(other.requests).toEqual([]);
});

test('a missing model is asked for, and found in the store from then on', async ({ page, host, engine, files }) => {
  const { onnx, certification } = await ownClaim(engine, { name: '<img src=x>.onnx' });
  await page.goto(host.url + fragmentOf(certification));
  await expect(linkCard(page).getByRole('heading')).toContainText('<img src=x>.onnx');
  const picker = linkCard(page).locator('input[type=file]');
  await picker.setInputFiles(files.write('other.onnx', await ownNetwork(engine, 3)));
  await expect(linkCard(page).getByRole('alert')).toContainText('not the model');
  await picker.setInputFiles(files.write('renamed.onnx', onnx));
  await expect(claimCard(page)).toContainText('bit for bit');
  await page.reload();
  await expect(claimCard(page)).toContainText('bit for bit');
});

test('a bundle is a table whose rows are each run again, from a link or a file', async ({
  page,
  serve,
  host,
  engine,
  files,
}) => {
  const { onnx, certification } = await ownClaim(engine);
  const results = [
    { title: 'honest', certification },
    { title: 'forged', certification: withClaim(certification, { verdict: 'falsified' }) },
    { title: 'starved', certification: withClaim(certification, {}, { budget: 0 }) },
  ];
  const bytes = writeBundle({ models: { [certification.model.sha256]: { onnx } }, results });
  const path = files.write('table.polycert', bytes);
  const hosted = { sha256: await sha256(bytes), url: `${(await serve(files.folder, cors)).url}table.polycert` };
  await page.goto(writeHostedLink(hosted, host.url));
  await page.getByRole('button', { name: 'Fetch the bundle' }).click();
  const table = page.getByRole('region', { name: 'Results in the bundle' });
  await expect(table.getByRole('status')).toContainText('1 reproduced, 1 not finished, 1 not reproduced');
  await table.getByRole('button', { name: 'Continue' }).click();
  await expect(table.getByRole('status')).toContainText('2 reproduced, 1 not reproduced');
  await table.getByRole('button', { name: 'forged' }).click();
  await expect(claimCard(page)).toContainText('Not reproduced');
  await expectAccessible(page);

  await page.goto(host.url);
  await page.locator('.question input[type=file]').first().setInputFiles(path);
  await expect(table.getByRole('status')).toContainText('1 reproduced, 1 not finished, 1 not reproduced');
});

test('the address follows the work, and Back returns to the link', async ({ page, host, engine }) => {
  const link = host.url + fragmentOf(await certify(engine));
  const epsInAddress = () => page.url().includes('#proof') && readProofLink(page.url()).problem.region.noise.eps;
  await page.goto(link);
  await expect(claimCard(page)).toContainText('Reproduced');
  for (const eps of [0.002, 0.003, 0.004]) {
    await epsField(page).fill(String(eps));
    await expect.poll(epsInAddress).toBe(eps);
  }
  await expect(claimCard(page)).toHaveCount(0);
  await page.goBack();
  await expect(claimCard(page)).toContainText('Reproduced');
  expect(page.url()).toBe(link);
  await page.goForward();
  await expect(epsField(page)).toHaveValue('0.004');
  await page.reload();
  await expect(epsField(page)).toHaveValue('0.004');
  await expect(claimCard(page)).toHaveCount(0);
});

test('opening a link does not replace the work that was saved', async ({ page, context, host, engine }) => {
  await page.goto(host.url);
  await epsField(page).fill('0.007');
  await expect
    .poll(() => page.url().includes('#proof') && readProofLink(page.url()).problem.region.noise.eps)
    .toBe(0.007);
  await page.goto(host.url + fragmentOf(await certify(engine, { id: 'toy' })));
  await expect(claimCard(page)).toContainText('Reproduced');
  const later = await context.newPage();
  await later.goto(host.url);
  await expect(epsField(later)).toHaveValue('0.007');
});
