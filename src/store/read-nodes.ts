import { NotFoundError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { Side } from '../core/node-table.js';
import { searchPatterns } from '../core/search-patterns.js';
import type { Session } from './connection/database.js';
import type { GroupRow } from './groups.js';
import { type Sql, sql } from './sql.js';

export interface NodeRow {
  referenceId: string;
  side: Side;
  metadataJson: string;
  createdAt: Date;
}

export interface NodeQuery {
  side: Side;
  limit: number;
  after?: string;
  createdAfter?: Date;
  find?: string;
}

export async function getNode(session: Session, group: GroupRow, side: Side, id: string): Promise<NodeRow> {
  const rows = await sql<NodeRow>`
    select reference_id as "referenceId", side, metadata::text as "metadataJson", created_at as "createdAt"
    from matchloom.nodes where group_id = ${group.id} and side = ${side} and reference_id = ${id}`.rows(session);
  if (rows.length === 0) throw noSuchNode(group, side, id);
  return rows[0];
}

export function noSuchNode(group: GroupRow, side: Side, id: string): NotFoundError {
  return new NotFoundError({
    code: 'no-such-node',
    problem: `The group ${JSON.stringify(group.name)} has no ${side} node ${JSON.stringify(id)}.`,
    fix: `Check the id${group.bipartite || side === 'right' ? ', and the side' : ''}. Ids are compared exactly.`,
  });
}

/**
 * In the order of their ids, up to the first that starts past the page's bytes. Each is looked up after the last, so that
 * the database too spells no more than that. Times are compared in milliseconds, which is all that a caller was ever told.
 */
export function readNodePage(session: Session, groupId: string, query: NodeQuery): Promise<NodeRow[]> {
  const { side, limit, after = '', createdAfter, find } = query;
  const isCreated = sql`floor(extract(epoch from created_at) * 1000) > ${createdAfter?.getTime()}::bigint`;
  const isFound = sql`(to_json(reference_id)::text || jsonb_path_query_array(metadata, 'strict $.*')::text) collate "C"
    ~ all (${find && searchPatterns(find)}::text[])`;
  const nextAfter = (id: Sql | string): Sql => sql`
    select reference_id, side, metadata::text, created_at from matchloom.nodes
    where group_id = ${groupId} and side = ${side} and reference_id > ${id}
      and ${createdAfter ? isCreated : sql`true`} and ${find ? isFound : sql`true`}
    order by reference_id limit 1`;
  return sql<NodeRow>`
    with recursive page as (
      select *, 1 as place, 0 as bytes_before from (${nextAfter(after)}) node
      union all
      select node.*, place + 1, bytes_before + octet_length(page.metadata)
      from page cross join lateral (${nextAfter(sql`page.reference_id`)}) node
      where place < ${limit} and bytes_before < ${LIMITS.pageBytes}
    )
    select reference_id as "referenceId", side, metadata as "metadataJson", created_at as "createdAt"
    from page order by place`.rows(session);
}
