import { type HeldFile, readSheets } from '../api/upload-api.js';

/** The server's limit on a request. A browser that is cut off while it sends would not show the server's reason. */
const MOST_BYTES = 64 * 2 ** 20;
const ZIP = 'PK\x03\x04';

export function checkSize(files: (File | undefined)[]): void {
  if (files.reduce((bytes, file) => bytes + (file?.size ?? 0), 0) < MOST_BYTES) return;
  throw new Error('The console takes up to 64 MiB at once.\nCompress the file with gzip, or use matchloom import.');
}

/** Copies a file, since a browser refuses to send one that has been saved again since it was chosen. */
export async function holdFile(domain: string, dropped: File, signal: AbortSignal): Promise<HeldFile> {
  checkSize([dropped]);
  const bytes = await dropped.arrayBuffer().catch(() => {
    throw new Error(`${dropped.name} cannot be opened.\nDrop a file that is saved on this computer, and not a folder.`);
  });
  const file = new File([bytes], dropped.name);
  const isZip = (await file.slice(0, ZIP.length).text()) === ZIP;
  return { file, sheets: isZip ? await readSheets(domain, file, signal) : [] };
}

/** A name without what a form tool or a browser adds: "Mentees (Responses) - Form Responses 1 (2).csv" is "Mentees". */
export function stemOf({ name }: File): string {
  const bare = name.replace(/\.\w+(\.gz)?$/, '');
  return bare.replace(/\s*\(responses\).*$|(?:\s*\([\d-]+\))+$/i, '') || bare;
}
