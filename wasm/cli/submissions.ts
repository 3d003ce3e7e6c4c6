/** Finds what was handed in to `polycert grade`, and by whom. */

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { InputError } from '../api/errors.ts';
import { parse } from '../api/schema.ts';
import { type HandedIn, isLitter } from '../course/grading/intake.ts';
import { foldId, spellingsOf } from '../course/student.ts';
import { decoding, naming, readText } from '../inputs/file.ts';
import { accessing, readFile } from './files.ts';

const metadataSchema = z.object({
  users: z
    .array(z.object({ email: z.string(), sid: z.nullish(z.union([z.string(), z.number()])) }))
    .check(z.minLength(1)),
});

/** The address of anyone in the submitting group, its first part, or their number on the roster. */
export function idsInMetadata(path: string): Promise<string[]> {
  return naming(path, async () => {
    const text = await readText(readFile(path), 'JSON');
    const { users } = parse(
      metadataSchema,
      decoding('JSON', () => JSON.parse(text)),
      'metadata',
    );
    return users.flatMap(({ email, sid }) => [...spellingsOf(email), ...(sid ? [foldId(String(sid))] : [])]);
  });
}

function fileAt(name: string, size: number): HandedIn {
  return { name, size, read: () => accessing('read', name, () => readFileSync(name)) };
}

/** Links in a folder are not followed: a student's upload must not make the grader read the teacher's files. */
function filesUnder(folder: string): HandedIn[] {
  const entries = accessing('read', folder, () => readdirSync(folder, { withFileTypes: true }));
  return entries
    .filter(({ name }) => !isLitter(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const name = join(folder, entry.name);
      if (entry.isDirectory()) return filesUnder(name);
      if (entry.isFile()) return [fileAt(name, statSync(name).size)];
      return [{ name, size: 0, read: () => Promise.reject(new InputError('it is not a plain file')) }];
    });
}

export function handedIn(source: string, index: number): HandedIn[] {
  if (/#submission\d+\./.test(source)) {
    return [{ name: `link ${index + 1}`, size: source.length, read: () => new TextEncoder().encode(source) }];
  }
  const status = accessing('read', source, () => statSync(source));
  return status.isDirectory() ? filesUnder(source) : [fileAt(source, status.size)];
}
