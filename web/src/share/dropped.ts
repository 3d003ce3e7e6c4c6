import { InputError } from '../../../wasm/api/errors.ts';
import { isLocked } from '../state/restrictions.ts';
import { wantedFile } from './visit.ts';

const bundleStart = 'polycert bundle';

/** Takes a bundle, an assignment, or the files that a link is waiting for. False for anything else. */
export async function takeSharedFiles(files: File[]): Promise<boolean> {
  const wanted = wantedFile.peek();
  if (wanted) {
    wanted.give(files);
    return true;
  }
  const [file] = files;
  if (file && !isLocked('model') && (await file.slice(0, 2 ** 12).text()).includes('"polycert-assignment"')) {
    await (await import('../course/opening.tsx')).openAssignmentFile(files);
    return true;
  }
  if (!file || (await file.slice(0, bundleStart.length).text()) !== bundleStart) return false;
  if (files.length > 1) throw new InputError('Open a bundle by itself: it holds everything that it needs.');
  if (isLocked('model')) throw new InputError('The network cannot be changed here.');
  await (await import('./opening.ts')).openBundleFile(file);
  return true;
}
