/** From the files that were handed in to submissions, or to the reason that a file holds none. */
import { unzipSync } from 'fflate';
import { InputError } from '../../api/errors.ts';
import { decoding, hasSignature, MAX_FILE_BYTES } from '../../inputs/file.ts';
import { mostSubmissionBytes, oversized, readSubmissions, type Submission } from '../submission.ts';

/** Read only once its size has been found reasonable. */
export interface HandedIn {
  name: string;
  size: number;
  read(): Promise<Uint8Array> | Uint8Array;
}

export type Entry = { file: string } & ({ submission: Submission } | { reason: string });

const mostZipEntries = 10_000;
/** A platform's zip may hold a student's own. */
const deepestZip = 2;

/** What operating systems leave in folders and archives. */
export const isLitter = (path: string) => /(?:^|[\\/])(?:\.[^./\\]|__MACOSX|Thumbs\.db$|desktop\.ini$)/i.test(path);

const isZip = (name: string) => /\.zip$/i.test(name);

/** Each member is unpacked only if the archive says that it is small, and into no more room than it says. */
function membersOf(name: string, bytes: Uint8Array, room: number): HandedIn[] {
  const listed: { name: string; originalSize: number }[] = [];
  const unpacked = decoding('a zip', () =>
    unzipSync(bytes, {
      filter(member) {
        if (member.name.endsWith('/') || isLitter(member.name)) return false;
        const size = Math.max(member.originalSize, member.size);
        if (size <= mostSubmissionBytes) room -= size;
        if (listed.push(member) > mostZipEntries || room < 0) throw new RangeError('it holds too much');
        return size <= mostSubmissionBytes;
      },
    }),
  );
  if (listed.length === 0) throw new InputError('the zip is empty');
  return listed.map((member) => {
    const contents = unpacked[member.name];
    return {
      name: `${name}/${member.name}`,
      size: contents?.length ?? Infinity,
      read: () => contents ?? new Uint8Array(),
    };
  });
}

async function entriesOf({ name, size, read }: HandedIn, depth: number): Promise<Entry[]> {
  const isClassZip = depth === 0 && isZip(name);
  try {
    if (size > (isClassZip ? MAX_FILE_BYTES : mostSubmissionBytes)) throw new InputError(oversized);
    const bytes = await read();
    if (isZip(name) && hasSignature(bytes, 'PK') && depth < deepestZip) {
      return await takeIn(membersOf(name, bytes, isClassZip ? MAX_FILE_BYTES : 2 * mostSubmissionBytes), depth + 1);
    }
    return readSubmissions({ name, bytes }).map((submission) => ({ file: name, submission }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ file: name, reason: error.message }];
  }
}

export async function takeIn(files: HandedIn[], depth = 0): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const file of files) entries.push(...(await entriesOf(file, depth)));
  return entries;
}
