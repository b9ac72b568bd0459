// Selects of a group's nodes on the sides where a cycle would take them, with the columns `side`, `reference_id` and `metadata`.
import { isDeepStrictEqual } from 'node:util';
import type { Side } from '../core/node-table.js';
import type { Model } from '../model/model.js';
import type { Session } from './connection/database.js';
import { withAllowance } from './cycle/allowances.js';
import type { GroupRow } from './groups.js';
import { raw, type Sql, sql } from './sql.js';

export function placedNodes(groupId: string): Sql {
  return sql`select side, side as stored_side, reference_id, metadata from matchloom.placed_nodes where group_id = ${groupId}`;
}

export function movesNodes(group: GroupRow, draft: Model): boolean {
  return draft.partition !== undefined && !isDeepStrictEqual(draft.partition, group.model.partition);
}

/** As saving the model would place them. Where two of one id would share a side, the one that is there stays. */
export function placedUnder(group: GroupRow, draft: Model): Sql {
  const stored = sql`select side, side as stored_side, reference_id, metadata from matchloom.nodes where group_id = ${group.id}`;
  if (!movesNodes(group, draft)) return draft.partition ? placedNodes(group.id) : stored;
  return sql`
    select distinct on (placed, reference_id) placed as side, stored_side, reference_id, metadata
    from (${stored}) n, matchloom.side_of_role(${JSON.stringify(draft.partition)}::text::jsonb, metadata) placed
    where placed is not null order by placed, reference_id, placed <> stored_side`;
}

/** With `metadata` as text that holds each node's allowance: under the kept fit, or else under the published one. */
export function placedWithAllowances(groupId: string, keptFitId?: string): Sql {
  return sql`
    select side, reference_id, ${raw(withAllowance('metadata::text', 'allowance'))} as metadata
    from (${placedNodes(groupId)}) n left join (${allowancesOf(groupId, keptFitId)}) a using (side, reference_id)`;
}

export function allowancesOf(groupId: string, keptFitId?: string): Sql {
  return keptFitId
    ? sql`select side, reference_id, allowance from matchloom.kept_allowances where fit_id = ${keptFitId}`
    : sql`select side, reference_id, allowance from matchloom.taken_nodes where group_id = ${groupId} and allowance is not null`;
}

/** The same nodes each time, spread evenly whatever their ids are like. `of` counts the whole side. */
export function sampleNodes(
  session: Session,
  placed: Sql,
  side: Side,
  size: number,
): Promise<{ id: string; storedSide: Side; of: number }[]> {
  return sql<{ id: string; storedSide: Side; of: number }>`
    select reference_id as id, stored_side as "storedSide", count(*) over () as of from (${placed}) n
    where side = ${side} order by sha256(textsend(reference_id)) limit ${size}`.rows(session);
}
