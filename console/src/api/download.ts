import { send } from './request.js';

export interface FileChoice {
  format: 'xlsx' | 'csv';
  /** To give beside the ids. */
  columns: string[];
}

/** A link cannot carry a key, so the browser gathers the file first. Only a whole one is saved. */
export async function download(
  { path, query = {}, name }: { path: string; query?: Record<string, string>; name: string },
  { format, columns }: FileChoice,
  signal: AbortSignal,
): Promise<void> {
  const all = new URLSearchParams([
    ...Object.entries({ ...query, format }),
    ...columns.map((column) => ['with', column]),
  ]);
  const file = await (await send(`${path}?${all.toString()}`, { signal })).blob().catch(() => {
    throw new Error('The connection broke before the file was whole, so nothing was saved.\nTry again.');
  });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
