import { LIMITS } from '../core/limits.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import type { Side } from '../core/node-table.js';
import type { Session } from './connection/database.js';
import { prepared } from './connection/prepared.js';
import type { GroupName, GroupRow } from './groups.js';
import { entryCount, keyAt, scoreAt } from './list-entries.js';
import type { PartnerIds } from './partner-ids.js';

export interface ListEntry {
  referenceId: string;
  score: number;
  rank: number;
}

/** The metadata that the published lists were made with, from a row of taken_nodes; null if they lack the node. */
export function publishedMetadata({ publishedRevision }: GroupRow): string {
  return `(case when revision > ${publishedRevision} then published_metadata else metadata end)`;
}

const READ_LIST = prepared('select * from matchloom.read_list($1, $2, $3, $4, $5, $6, $7, $8)');

interface ListRow {
  entries: Uint8Array;
  pending: boolean;
  /** Null if it is the one that the reader knew. */
  revision: Parameters<PartnerIds['moveTo']>[2] | null;
}

/** A read starts again if a node was erased, or the database went back, between its two statements. */
const READ_TRIES = 5;

/** One list as readers see it, and whether its node or the model has changed since. Undefined for no such node. */
export async function readVisibleList(
  session: Session,
  partnerIds: PartnerIds,
  group: GroupName,
  { side, id, offset = 0, limit = LIMITS.topK }: { side: Side; id: string; offset?: number; limit?: number },
): Promise<{ matches: ListEntry[]; pending: boolean } | undefined> {
  for (let tries = 0; tries < READ_TRIES; tries++) {
    const known = partnerIds.of(group);
    const { number = null, token = null } = known?.revision ?? {};
    const { rows } = await session.query<ListRow>(READ_LIST, [
      group.domain,
      group.name,
      side,
      id,
      offset,
      limit,
      number,
      token,
    ]);
    if (rows.length === 0) return undefined;
    const [{ entries, pending, revision }] = rows;
    if (entries.length === 0) return { matches: [], pending };

    const keys: number[] = [];
    for (let at = 0; at < entryCount(entries); at++) keys.push(keyAt(entries, at));
    const ids = await partnerIds.idsOf(
      session,
      group,
      revision ? partnerIds.moveTo(group, known, revision) : known!,
      keys,
    );
    const matches = ids?.map((referenceId, at) => ({
      referenceId,
      score: scoreAt(entries, at) / SCORE_UNIT,
      rank: offset + at + 1,
    }));
    if (matches) return { matches, pending };
  }
  throw new Error('A stored list names a key that no node has.');
}

/** Of these owners, those whose lists show the node with this key, and at which rank. */
export async function readRanksOf(
  session: Session,
  group: GroupRow,
  key: number,
  owners: { side: Side; ids: string[] },
): Promise<Map<string, number>> {
  const { rows } = await session.query<{ id: string; listed: Uint8Array }>(
    `select id, listed from unnest($3::text[]) id, lateral (
       select listed from matchloom.visible_lists where (group_id, side, reference_id) = ($1::uuid, $2::text, id) offset 0) list`,
    [group.id, owners.side, owners.ids],
  );
  const ranks = new Map<string, number>();
  for (const { id, listed } of rows)
    for (let at = 0; at < entryCount(listed); at++) if (keyAt(listed, at) === key) ranks.set(id, at + 1);
  return ranks;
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
