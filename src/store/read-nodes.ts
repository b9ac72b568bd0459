import { NotFoundError } from '../core/errors.js';
import type { Side } from '../core/node-table.js';
import type { Session } from './connection/database.js';
import type { GroupRow } from './groups.js';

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

const SELECT_NODES = `select reference_id as "referenceId", side, metadata::text as "metadataJson",
  created_at as "createdAt" from matchloom.nodes where group_id = $1 and side = $2`;

export async function getNode(session: Session, group: GroupRow, side: Side, id: string): Promise<NodeRow> {
  const { rows } = await session.query<NodeRow>(`${SELECT_NODES} and reference_id = $3`, [group.id, side, id]);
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

/** In the order of their ids. Times are compared in milliseconds, which is all that a caller was ever told of them. */
export async function readNodePage(session: Session, groupId: string, query: NodeQuery): Promise<NodeRow[]> {
  const { rows } = await session.query<NodeRow>(
    `${SELECT_NODES} and reference_id > $3
       and ($4::bigint is null or floor(extract(epoch from created_at) * 1000) > $4)
       and ($5::text is null or starts_with(lower(reference_id collate "default"), lower($5))
            or exists (select from jsonb_each_text(metadata) where strpos(lower(value), lower($5)) > 0))
     order by reference_id limit $6`,
    [groupId, query.side, query.after ?? '', query.createdAfter?.getTime() ?? null, query.find ?? null, query.limit],
  );
  return rows;
}
