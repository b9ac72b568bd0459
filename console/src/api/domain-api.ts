import { request } from './request.js';
import type { Group, Inspection, Preset } from './shapes.js';

export interface Upload {
  /** The left file, then the right one if there is one. */
  files: File[];
  preset: Preset;
  idColumn: string;
  rightId?: string;
  duplicates?: string;
  model?: File;
  encoding?: string;
  header?: string;
  sheet?: string;
  rightSheet?: string;
  /** Given once the files have proved ambiguous. */
  order?: string;
  decimal?: string;
}

/** The domains that this visitor may open: the key's own, or all with the admin token. */
export async function readDomains(signal: AbortSignal): Promise<string[]> {
  return (await request<{ domains: string[] }>('console/session', { signal })).domains;
}

export async function readGroups(domain: string, signal?: AbortSignal): Promise<Group[]> {
  const groups: Group[] = [];
  let cursor: string | undefined;
  do {
    const path = `v1/domains/${encodeURIComponent(domain)}/groups`;
    const page = await request<{ groups: Group[]; next: string | null }>(path, {
      query: { cursor, limit: 1000 },
      signal,
    });
    groups.push(...page.groups);
    cursor = page.next ?? undefined;
  } while (cursor);
  return groups;
}

export function inspectUpload(domain: string, upload: Upload, signal: AbortSignal): Promise<Inspection> {
  const path = `console/domains/${encodeURIComponent(domain)}/inspect`;
  return request(path, { method: 'POST', body: formOf(upload), signal });
}

export function formOf({ files: [left, right], idColumn, ...others }: Upload): FormData {
  const form = new FormData();
  const parts = { left, right, id: idColumn.trim(), ...others };
  for (const [name, value] of Object.entries(parts)) if (value) form.set(name, value);
  return form;
}
