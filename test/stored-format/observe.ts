import type { Matchloom } from '../../src/index.js';
import type { Session } from '../../src/store/connection/database.js';

// Each kept fixture holds what these gave when it was made, so their output must never change.

export async function groupsOf(loom: Matchloom) {
  const statuses = await Promise.all((await loom.domains.list()).map(({ name }) => loom.groups({ domain: name })));
  return statuses.flat().map(({ name, domain }) => ({ name, group: loom.group(name, { domain }) }));
}

/** A line for each list of each group and side. */
export async function exportedLists(loom: Matchloom) {
  let text = '';
  for (const { name, group } of await groupsOf(loom)) {
    const isBipartite = (await group.status()).matchType === 'bipartite';
    for (const side of isBipartite ? (['left', 'right'] as const) : (['left'] as const)) {
      for await (const { referenceId, matches } of group.export({ side })) {
        const entries = matches.map((match) => ` ${match.rank}:${match.referenceId}=${match.score}`);
        text += `${name} ${side} ${referenceId}${entries.join('')}\n`;
      }
    }
  }
  return text;
}

const PUBLIC_COLUMNS = {
  domains: 'id, name, active',
  groups: 'id, domain_id, name',
  nodes: 'group_id, side, reference_id, metadata, extract(epoch from created_at)',
  exclusions: 'group_id, reference_id, matched_reference_id',
  potential_matches: `id, group_id, domain_id, processing_cycle_id, side, reference_id, matched_reference_id,
    compatibility_score, rank, extract(epoch from matched_at)`,
  cycles: 'id, group_id, kind, status, extract(epoch from finished_at), recall, error',
  participation_history: 'group_id, side, reference_id, processing_cycle_id, extract(epoch from participated_at)',
};

/** The size and a checksum of each public relation. */
export async function publicRelations(session: Session) {
  const relations: Record<string, unknown> = {};
  for (const [name, columns] of Object.entries(PUBLIC_COLUMNS)) {
    const { rows } = await session.query(`
      select count(*) as rows, md5(string_agg(line, '' order by line collate "C")) as checksum
      from (select row(${columns})::text as line from matchloom.${name}) lines`);
    relations[name] = rows[0];
  }
  return relations;
}
