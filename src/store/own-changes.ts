// What a transaction has done to a group's nodes, as the change log tells it.
import { LIMITS } from '../core/limits.js';
import type { Side } from '../core/node-table.js';
import type { Session } from './connection/database.js';
import { sql } from './sql.js';

export interface NodeKey {
  side: Side;
  referenceId: string;
}

export interface NodeValues extends NodeKey {
  /** `null` if there is no such node. */
  metadataJson: string | null;
}

/** The first `most` each of the nodes that were added, updated and deleted. The log's time is that of the transaction. */
export function readOwnChanges(session: Session, groupId: string, most: number): Promise<NodeKey[]> {
  return sql<NodeKey>`
    select side, reference_id as "referenceId" from (
      select side, reference_id, row_number() over (
        partition by (select created_at = now() from matchloom.nodes n
                      where (n.group_id, n.side, n.reference_id) = (${groupId}::uuid, own.side, own.reference_id))
        order by side, reference_id) as place
      from (select distinct side, reference_id from matchloom.changes
            where group_id = ${groupId} and logged_at = now() and side is not null) own
    ) numbered where place <= ${most} order by place, side, reference_id`.rows(session);
}

/** In the order of `keys`, up to the first node that starts past a page's bytes. */
export function readValues(session: Session, groupId: string, keys: NodeKey[]): Promise<NodeValues[]> {
  const [sides, ids] = [keys.map(({ side }) => side), keys.map(({ referenceId }) => referenceId)];
  return sql<NodeValues>`
    with recursive page as (
      select 0 as place, null::text as json, 0 as bytes
      union all
      select place + 1, node.json, bytes + coalesce(octet_length(node.json), 0)
      from page left join lateral (
        select metadata::text as json from matchloom.nodes
        where (group_id, side, reference_id) = (${groupId}::uuid, (${sides}::text[])[place + 1], (${ids}::text[])[place + 1])
        limit 1) node on true
      where place < ${keys.length} and bytes < ${LIMITS.pageBytes}
    )
    select json as "metadataJson" from page where place > 0 order by place`
    .rows(session)
    .then((rows) => rows.map((row, at) => ({ ...keys[at], ...row })));
}
