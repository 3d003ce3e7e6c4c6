import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { assetFolder, type SiteContents, type SiteFile, siteBlockId } from '../../../web/src/hosting/site.ts';
import { finishSite } from '../../../web/src/hosting/write-site.ts';
import { InputError } from '../../api/errors.ts';
import { sha256 } from '../../api/hash.ts';
import { readAssignment, studentCopy, writeJson } from '../../course/documents.ts';
import { naming } from '../../inputs/file.ts';
import { readBundle, writeHostedLink } from '../../links/bundle.ts';
import { builtPage } from '../built-page.ts';
import { accessing, readFile } from '../files.ts';
import { linkBase } from '../link-base.ts';
import { loadModel, withEngine } from '../models.ts';
import { field } from '../output/layout.ts';
import { note, print } from '../output/streams.ts';

interface Flags {
  base?: string;
  model?: string[];
  assignment?: string[];
  bundle?: string[];
}

/** The user's files, by their paths in the site. All are read and checked before anything is written. */
class OwnFiles {
  readonly files = new Map<string, Uint8Array>();

  /** A folder is named after its contents, like every other asset, so that a cached file is never out of date. */
  add(hash: string, source: string, bytes: Uint8Array, beside: Record<string, Uint8Array> = {}): SiteFile {
    const folder = `${assetFolder}own/${hash.slice(0, 12)}/`;
    const name = basename(source);
    // Hosts unpack .gz files on the way, hide names with a leading dot, and disagree about other characters.
    const path = folder + name.replace(/\.gz$/, '').replace(/^\.|[^\w.-]/g, '-');
    this.files.set(path, bytes);
    for (const [other, contents] of Object.entries(beside)) this.files.set(folder + other, contents);
    return { name, path };
  }
}

async function addModels(own: OwnFiles, paths: string[]): Promise<SiteContents['models']> {
  if (paths.length === 0) return [];
  return withEngine(1, async (engine) => {
    const models = [];
    for (const path of paths) {
      const { model, files } = await loadModel(engine, path);
      await model.dispose();
      models.push({ ...own.add(model.info.sha256, path, files.onnx, files.weights), sha256: model.info.sha256 });
    }
    return models;
  });
}

async function addBundle(own: OwnFiles, path: string) {
  const { bytes } = readFile(path);
  await naming(path, async () => readBundle(bytes));
  const hash = await sha256(bytes);
  return { ...own.add(hash, path, bytes), sha256: hash };
}

async function addAssignment(own: OwnFiles, path: string) {
  const assignment = await readAssignment(readFile(path));
  const bytes = new TextEncoder().encode(writeJson(studentCopy(assignment)));
  return { ...own.add(await sha256(bytes), path, bytes), name: assignment.title };
}

/** The site replaces index.html and the whole of assets/, so they must be its own. */
function checkFolder(folder: string, sources: string[]): void {
  if (!existsSync(folder)) return;
  const index = join(folder, 'index.html');
  const names = accessing('write', folder, () => readdirSync(folder));
  const isSite = existsSync(index) && readFileSync(index, 'utf8').includes(siteBlockId);
  if (!isSite && names.some((name) => !name.startsWith('.') && name !== 'CNAME')) {
    throw new InputError(`${folder} is neither empty nor a polycert site; name another folder`);
  }
  const assets = join(realpathSync(folder), assetFolder);
  const doomed = [...sources, join(builtPage(), assetFolder)].find(
    (path) => existsSync(path) && (realpathSync(path) + sep).startsWith(assets),
  );
  if (doomed) throw new InputError(`${doomed} would be replaced by the new site; name another folder, or move it`);
}

export async function run(folder: string, { base, model = [], assignment = [], bundle = [] }: Flags): Promise<void> {
  checkFolder(folder, [...model, ...assignment, ...bundle]);
  const own = new OwnFiles();
  const contents: SiteContents = {
    address: base && linkBase(base),
    models: await addModels(own, model),
    assignments: await Promise.all(assignment.map((path) => addAssignment(own, path))),
    bundles: await Promise.all(bundle.map((path) => addBundle(own, path))),
  };
  accessing('write', folder, () => {
    rmSync(join(folder, assetFolder), { recursive: true, force: true });
    cpSync(builtPage(), folder, { recursive: true });
    for (const [path, bytes] of own.files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
  });
  await finishSite(folder, contents);
  note(field('Site', `${folder} is ready for any static host, at any path`));
  for (const { name, path, sha256 } of contents.bundles) {
    print(`${writeHostedLink({ sha256, url: path }, contents.address ?? '')}\t${name}`);
  }
  if (!base && bundle.length > 0) note(field('Note', 'put the site’s address in front of each link, or give --base'));
}
