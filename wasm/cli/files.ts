import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { InputError } from '../api/errors.ts';
import type { InputFile } from '../inputs/dataset.ts';
import { checkFileSize } from '../inputs/file.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'a file stands where a folder is needed',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

/** Runs a file operation whose failure is the user's to mend. */
export function accessing<T>(verb: 'read' | 'write', path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code ? new InputError(`cannot ${verb} ${path}: ${CAUSES[code] ?? message}`) : error;
  }
}

export const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

/** VNN-COMP ships `a.onnx.gz` under the name `a.onnx`, and its set-up script leaves only the latter. */
function locate(path: string): string {
  const other = path.endsWith('.gz') ? path.slice(0, -'.gz'.length) : `${path}.gz`;
  return !existsSync(path) && existsSync(other) ? other : path;
}

export function readFile(path: string): InputFile {
  const name = locate(path);
  return accessing('read', name, () => {
    checkFileSize(name, statSync(name).size);
    return { name, bytes: readFileSync(name) };
  });
}

/** A model is someone else's file, and what it names may end up in a shared bundle: it stays in its folder. */
export function readWeights(modelPath: string, name: string): Uint8Array {
  const folder = dirname(modelPath);
  const path = resolve(folder, name);
  const isInside = (parent: string, child: string) => {
    const route = relative(parent, child);
    return route.split(sep)[0] !== '..' && !isAbsolute(route);
  };
  if (isInside(folder, path) && !existsSync(path)) {
    throw new InputError(`it keeps its weights in ${JSON.stringify(name)}, which is not beside it`);
  }
  if (!isInside(folder, path) || !isInside(realpathSync(folder), realpathSync(path))) {
    throw new InputError(`it names weights in ${JSON.stringify(name)}, outside its own folder; move them beside it`);
  }
  return readFile(path).bytes;
}

/** Finds out before the work is done. An existing file is replaced only if it is empty or an earlier `what`. */
export function checkOutput(path: string, what: string, isEarlier: (bytes: Buffer) => boolean): void {
  const earlier = accessing('write', path, () => {
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
    return isFolder(path) || statSync(path, { throwIfNoEntry: false })?.size ? readFileSync(path) : undefined;
  });
  if (earlier && !isEarlier(earlier)) throw new InputError(`${path} exists and is not ${what}; name another file`);
}
