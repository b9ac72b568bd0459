import { request } from './request.js';
import type { Group } from './shapes.js';

export type GroupName = Pick<Group, 'domain' | 'name'>;

/** Under `v1/`, or under `console/`. */
export function groupPath({ domain, name }: GroupName): string {
  return `domains/${encodeURIComponent(domain)}/groups/${encodeURIComponent(name)}`;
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
