/** The licences that have to travel with the built files. */
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';

export const noticesFile = 'NOTICES.md';

/** Their packages install no licence file, so they are named with where to find it. */
const UNPACKAGED = `The engine is compiled with Emscripten (MIT), musl (MIT), libc++ (Apache-2.0 WITH LLVM-exception),
xtensor, xtl and xsimd (BSD-3-Clause, copyright Johan Mabille, Sylvain Corlay, Wolf Vollprecht and QuantStack) and
fast_float (MIT, copyright The fast_float authors). JPEG files are read by libjpeg-turbo (IJG and BSD-3-Clause, copyright
The libjpeg-turbo Project and many others), so this software is based in part on the work of the Independent JPEG Group.
KaTeX's fonts are under the SIL Open Font License 1.1 (copyright Design Science, Inc. and Khan Academy).
Each project's source holds the text of its licence.

The gallery's networks are trained on MNIST (LeCun, Cortes and Burges) and Fashion-MNIST (MIT, copyright Zalando SE).`;

const packageHeading = /^## (\S+) \d+\.\d+\.\S+/gm;

async function notice(folder: string): Promise<string> {
  const { name, version, license } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const files = (await readdir(folder)).filter((entry) => /^(?:licen[cs]e|notice)/i.test(entry));
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  return [`## ${name} ${version}${license ? ` (${license})` : ''}`, ...texts.map((text) => text.trim())].join('\n\n');
}

/** polycert's own licence, the engine's, and those of the packages that `paths` lie in or that `others` lists. */
export async function writeNotices(root: string, paths: string[], others = ''): Promise<string> {
  const listed = ['protozero', ...[...others.matchAll(packageHeading)].map(([, name = '']) => name)];
  const all = [...paths, ...listed.map((name) => join(root, 'node_modules', name))];
  const folders = new Set(all.flatMap((path) => /^\/.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = await Promise.all([...folders].sort().map(notice));
  const own = (await readFile(join(root, 'LICENSE'), 'utf8')).trim();
  return `${['# polycert', own, '# Software included in polycert', UNPACKAGED, ...notices].join('\n\n')}\n`;
}

/** Vite's own `build.license` leaves out what only workers import, and fonts. `collect` is for the workers' builds. */
export function pageNotices(page: string): { collect(): Plugin; write(): Plugin } {
  const paths: string[] = [];
  const root = resolve(page, '..');
  return {
    collect: () => ({
      name: 'polycert-collect-notices',
      generateBundle(_, bundle) {
        for (const file of Object.values(bundle)) {
          paths.push(
            ...(file.type === 'chunk' ? file.moduleIds : file.originalFileNames.map((name) => resolve(page, name))),
          );
        }
      },
    }),
    write: () => ({
      name: 'polycert-write-notices',
      async generateBundle() {
        this.emitFile({ type: 'asset', fileName: noticesFile, source: await writeNotices(root, paths) });
      },
    }),
  };
}
