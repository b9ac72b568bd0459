import type { Side } from '../core/node-table.js';
import type { Session } from './connection/database.js';
import { sql } from './sql.js';

/** Differs after each write to the log, and after each claim that empties it. */
export async function readChangeMark(session: Session, groupId: string): Promise<string> {
  const [{ mark }] = await sql<{ mark: string }>`
    select concat(count(*), ' ', max(logged_at)) as mark from matchloom.changes where group_id = ${groupId}`.rows(
    session,
  );
  return mark;
}

/** Those of the nodes whose values differ from the published ones, or that are not published yet. */
export async function changedAmong(session: Session, groupId: string, side: Side, ids: string[]): Promise<string[]> {
  const isNode = sql`(n.group_id, n.side, n.reference_id) = (s.group_id, ${side}, id)`;
  const rows = await sql<{ id: string }>`
    select id from matchloom.group_states s, unnest(${ids}::text[]) id
    where s.group_id = ${groupId} and (select metadata::text from matchloom.placed_nodes n where ${isNode}) is distinct from (
      select case when n.revision > s.published_revision then n.published_metadata else n.metadata end
      from matchloom.taken_nodes n where ${isNode})`.rows(session);
  return rows.map(({ id }) => id);
}
