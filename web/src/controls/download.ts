export function download(name: string, content: string | Uint8Array | Blob, type = 'application/octet-stream') {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  link.download = name;
  link.click();
  // The browser reads the address after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

export type Cell = string | number | null;

/** The first row is the header. */
export async function downloadCsv(name: string, rows: Cell[][]) {
  const { writeCsv } = await import('../../../wasm/inputs/write-csv.ts');
  download(name, writeCsv(rows), 'text/csv');
}
