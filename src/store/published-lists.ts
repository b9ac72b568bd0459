import { SCORE_UNIT } from '../tables/list-chunk.js';
import type { Side } from '../tables/node-table.js';
import type { Session } from './connection/database.js';
import type { GroupRow } from './groups.js';
import { entryCount, keyAt, scoreAt } from './list-entries.js';

export interface ListEntry {
  referenceId: string;
  score: number;
  rank: number;
}

/** The metadata that the published lists were made with, from a row of taken_nodes; null if they lack the node. */
export function publishedMetadata({ publishedRevision }: GroupRow): string {
  return `(case when revision > ${publishedRevision} then published_metadata else metadata end)`;
}

/** One list as readers see it, and whether the node differs from what it was made with. Undefined for no such node. */
export async function readVisibleList(
  session: Session,
  group: GroupRow,
  node: { side: Side; id: string },
): Promise<{ matches: ListEntry[]; changed: boolean } | undefined> {
  const isNode = '(group_id, side, reference_id) = ($1::uuid, $2::text, $3::text)';
  const { rows } = await session.query<{ matches: ListEntry[]; changed: boolean }>(
    `select
       (select coalesce(json_agg(json_build_object(
                 'referenceId', matched_reference_id, 'score', compatibility_score, 'rank', rank) order by rank), '[]')
        from matchloom.potential_matches where ${isNode}) as matches,
       n.metadata::text is distinct from (
         select case when revision > published_revision then published_metadata else metadata end
         from matchloom.taken_nodes, (select published_revision from matchloom.group_states where group_id = $1) s
         where ${isNode}) as changed
     from matchloom.nodes n where ${isNode}`,
    [group.id, node.side, node.id],
  );
  return rows[0];
}

/** The metadata of nodes as the published lists were made with it, in the order of `ids`. */
export async function readPublishedMetadata(
  session: Session,
  group: GroupRow,
  side: Side,
  ids: string[],
): Promise<(string | null)[]> {
  const { rows } = await session.query<{ json: string | null }>(
    `select (select ${publishedMetadata(group)} from matchloom.taken_nodes
             where (group_id, side, reference_id) = ($1::uuid, $2::text, id)) as json
     from unnest($3::text[]) id`,
    [group.id, side, ids],
  );
  return rows.map(({ json }) => json);
}

/** Lists as they were published, with nothing hidden, in the order of `ids`. */
export async function readWholeLists(
  session: Session,
  group: GroupRow,
  side: Side,
  ids: string[],
): Promise<ListEntry[][]> {
  const { rows } = await session.query<{ listed: Uint8Array }>(
    `select coalesce((select listed from matchloom.lists where slot = (
              select slot from matchloom.taken_nodes where (group_id, side, reference_id) = ($1::uuid, $2::text, id)
            )), '') as listed
     from unnest($3::text[]) id`,
    [group.id, side, ids],
  );
  const keys = rows.map(({ listed }) => Array.from({ length: entryCount(listed) }, (_, at) => keyAt(listed, at)));
  const named = await session.query<{ key: number; id: string }>(
    `select key, coalesce((select reference_id from matchloom.taken_nodes where slot = $1::bigint + key), '') as id
     from unnest($2::integer[]) key`,
    [group.firstSlot, [...new Set(keys.flat())]],
  );
  const idOfKey = new Map(named.rows.map(({ key, id }) => [key, id]));
  return rows.map(({ listed }, list) =>
    keys[list].map((key, at) => ({
      referenceId: idOfKey.get(key)!,
      score: scoreAt(listed, at) / SCORE_UNIT,
      rank: at + 1,
    })),
  );
}
