/** The last step in making a site, for the build and for `polycert site`. It runs in Node. */
import { createHash } from 'node:crypto';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { siteHeaders } from './policy.ts';
import { assetFolder, offlineListOf, type Site, type SiteContents, siteBlockId } from './site.ts';

/** A larger file is fetched when it is wanted, rather than by every visitor. */
const mostOfflineBytes = 25 * 2 ** 20;
/** Browsers ask for none of these: old font formats, source maps, and copies that only a server reads. */
const neverRequested = /\.(?:ttf|woff|map|br|gz)$/;
const siteBlock = new RegExp(`(<script type="application/json" id="${siteBlockId}">).*?(</script>)`, 's');

/** In the format of Netlify and Cloudflare Pages. */
function headersFile(): string {
  const rule = (path: string, headers: Record<string, string>) =>
    `${path}\n${Object.entries(headers)
      .map(([name, value]) => `  ${name}: ${value}\n`)
      .join('')}`;
  return [
    rule('/*', siteHeaders),
    rule(`/${assetFolder}*`, {
      'Cache-Control': 'public, max-age=31536000, immutable',
      'Access-Control-Allow-Origin': '*',
    }),
  ].join('\n');
}

async function offlineList(folder: string): Promise<[string, string][]> {
  const list: [string, string][] = [];
  for (const entry of await readdir(join(folder, assetFolder), { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    if (/^offline-\w+\.json/.test(entry.name)) await rm(file);
    else if (entry.isFile() && !neverRequested.test(entry.name)) {
      const bytes = await readFile(file);
      const path = file.slice(join(folder, sep).length).split(sep).map(encodeURIComponent).join('/');
      if (bytes.length <= mostOfflineBytes)
        list.push([path, `sha256-${createHash('sha256').update(bytes).digest('base64')}`]);
    }
  }
  return list.sort();
}

/** Stamps the site in `folder` with its contents and version, and writes what hosts and the offline copy need. */
export async function finishSite(folder: string, contents: SiteContents): Promise<void> {
  const index = join(folder, 'index.html');
  const template = await readFile(index, 'utf8');
  const pageFor = (site: Site) =>
    template.replace(siteBlock, (_, open, close) => open + JSON.stringify(site).replaceAll('<', '\\u003c') + close);
  const list = JSON.stringify(await offlineList(folder));
  const version = createHash('sha256')
    .update(pageFor({ ...contents, version: '' }) + list)
    .digest('hex')
    .slice(0, 16);
  await writeFile(index, pageFor({ ...contents, version }));
  await writeFile(join(folder, offlineListOf(version)), list);
  await writeFile(join(folder, '_headers'), headersFile());
  // Otherwise GitHub Pages drops files whose names begin with an underscore.
  await writeFile(join(folder, '.nojekyll'), '');
}
