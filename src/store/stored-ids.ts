// What a write needs to know of the nodes that are there, short of their values.
import type { Side } from '../core/node-table.js';
import { foldId, IdIndex } from '../model/id-index.js';
import type { Session } from './connection/database.js';
import { cursorPages } from './cursor-pages.js';
import { placedNodes } from './placed-nodes.js';
import { type Sql, sql } from './sql.js';

export type StoredIds = Record<Side, IdIndex>;

const IDS_PER_STATEMENT = 10_000;

export async function sidesWithNodes(session: Session, groupId: string): Promise<Side[]> {
  const rows = await sql<{ side: Side }>`
    select side from (values ('left'), ('right')) sides (side)
    where (select true from matchloom.nodes n where (n.group_id, n.side) = (${groupId}::uuid, sides.side)
           order by reference_id limit 1)`.rows(session);
  return rows.map(({ side }) => side);
}

export async function countNodes(session: Session, groupId: string, side: Side): Promise<number> {
  const select = sql<{
    count: number;
  }>`select count(*) from matchloom.nodes where group_id = ${groupId} and side = ${side}`;
  return (await select.rows(session))[0].count;
}

/** The stored ids that are among `ids` or, with `anyCase`, may be one of them in other capitals. Needs a transaction. */
export async function findStoredIds(
  session: Session,
  groupId: string,
  ids: readonly string[],
  { anyCase }: { anyCase: boolean },
): Promise<StoredIds> {
  const found = { left: new IdIndex(), right: new IdIndex() };
  const unknown = new Set<string>();
  for (let start = 0; start < ids.length; start += IDS_PER_STATEMENT) {
    const batch = ids.slice(start, start + IDS_PER_STATEMENT);
    const rows = await sql<{ side: Side; id: string }>`
      select side, id from unnest(${batch}::text[]) id, (values ('left'), ('right')) sides (side)
      where (select true from matchloom.nodes n
             where (n.group_id, n.side, n.reference_id) = (${groupId}::uuid, sides.side, id))`.rows(session);
    for (const { side, id } of rows) found[side].add(id);
    if (anyCase) for (const id of batch) if (!found.left.has(id) && !found.right.has(id)) unknown.add(foldId(id));
  }
  if (unknown.size === 0) return found;

  // Under the ids' collation, lower() knows only ASCII. So any other id is folded here.
  const mayBeOne = sql`lower(reference_id) = any (${[...unknown]}::text[]) or octet_length(reference_id) > length(reference_id)`;
  const { text, values } = sql`select side, reference_id as id from matchloom.nodes
    where group_id = ${groupId} and (${unknown.size > IDS_PER_STATEMENT ? sql`true` : mayBeOne})`.compile();
  for await (const page of cursorPages<{ side: Side; id: string }>(session, text, values)) {
    for (const { side, id } of page) if (unknown.has(foldId(id))) found[side].add(id);
  }
  return found;
}

/** The stored ids of a side that `ids` lacks, and how many there are in all. Needs a transaction. */
export async function idsLackingFrom(
  session: Session,
  groupId: string,
  side: Side,
  ids: ReadonlySet<string>,
): Promise<{ lacking: string[]; stored: number }> {
  const select = 'select reference_id as id from matchloom.nodes where group_id = $1 and side = $2';
  const lacking: string[] = [];
  let stored = 0;
  for await (const page of cursorPages<{ id: string }>(session, select, [groupId, side])) {
    stored += page.length;
    for (const { id } of page) if (!ids.has(id)) lacking.push(id);
  }
  return { lacking, stored };
}

/** The keys in the metadata of the nodes that a cycle would take; undefined if there is no such node. */
export async function columnsOfSide(
  session: Session,
  groupId: string,
  side: Side,
  placed: Sql = placedNodes(groupId),
): Promise<string[] | undefined> {
  const rows = await sql<{ key: string | null }>`
    select distinct key from (${placed}) n left join lateral jsonb_object_keys(metadata) key on true
    where side = ${side}`.rows(session);
  return rows.length === 0 ? undefined : rows.flatMap(({ key }) => key ?? []);
}
