import { type HandedIn, isLitter } from '../../../../wasm/course/grading/intake.ts';

export function handedIn(file: File, name = file.webkitRelativePath || file.name): HandedIn[] {
  return isLitter(name) ? [] : [{ name, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) }];
}

async function filesUnder(entry: FileSystemEntry): Promise<HandedIn[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return handedIn(file, entry.fullPath.slice(1));
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: HandedIn[] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

/** Call it during the event: a transfer is emptied afterwards. */
export async function droppedFiles({ items }: DataTransfer): Promise<HandedIn[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : file ? handedIn(file) : [];
  });
  return (await Promise.all(found)).flat();
}
