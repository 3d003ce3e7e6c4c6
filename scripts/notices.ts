import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Their packages install no licence file, so they are named with where to find it. */
const ENGINE = `The engine is compiled with Emscripten (MIT), musl (MIT), libc++ (Apache-2.0 WITH LLVM-exception),
xtensor, xtl and xsimd (BSD-3-Clause, copyright Johan Mabille, Sylvain Corlay, Wolf Vollprecht and QuantStack) and
fast_float (MIT, copyright The fast_float authors). JPEG files are read by libjpeg-turbo (IJG and BSD-3-Clause, copyright
The libjpeg-turbo Project and many others), so this software is based in part on the work of the Independent JPEG Group.
Each project's source holds the text of its licence.`;

async function notice(folder: string): Promise<string> {
  const { name, version, license } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
  return `## ${name} ${version} (${license})\n\n${file ? await readFile(join(folder, file), 'utf8') : ''}`.trim();
}

/** The licences of the packages that `paths` lie in. */
export async function writeNotices(paths: string[]): Promise<string> {
  const folders = new Set(paths.flatMap((path) => /^\/.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = await Promise.all([...folders].sort().map(notice));
  return `${['# Software included in polycert', ENGINE, ...notices].join('\n\n')}\n`;
}
