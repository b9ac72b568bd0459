import type { IdPair, Side } from '../core/node-table.js';
import type { Session } from './connection/database.js';

const PAIRS_PER_STATEMENT = 20_000;
const PAIRS = 'unnest($2::text[], $3::text[]) pair (one, other)';

/** Returns how many were new. */
export function insertExclusions(session: Session, groupId: string, pairs: IdPair[]): Promise<number> {
  const sql = `insert into matchloom.exclusions (group_id, reference_id, matched_reference_id)
    select $1::uuid, one, other from ${PAIRS} on conflict do nothing`;
  return countInBatches(pairs, async (ids) => (await session.query(sql, [groupId, ...ids])).rowCount);
}

/** Returns how many were there. */
export function deleteExclusions(session: Session, groupId: string, pairs: IdPair[]): Promise<number> {
  const sql = `delete from matchloom.exclusions where ctid = any (array(
    select (select ctid from matchloom.exclusions
            where (group_id, reference_id, matched_reference_id) = ($1::uuid, one, other))
    from ${PAIRS}))`;
  return countInBatches(pairs, async (ids) => (await session.query(sql, [groupId, ...ids])).rowCount);
}

/** How many pairs name a node that is not stored. */
export function countStrayPairs(session: Session, groupId: string, pairs: IdPair[], otherSide: Side): Promise<number> {
  const lacks = (key: string): string =>
    `(select true from matchloom.nodes where (group_id, side, reference_id) = ($1::uuid, ${key})) is null`;
  const sql = `select count(*) from ${PAIRS} where ${lacks("'left', one")} or ${lacks('$4::text, other')}`;
  return countInBatches(
    pairs,
    async (ids) => (await session.query<{ count: number }>(sql, [groupId, ...ids, otherSide])).rows[0].count,
  );
}

/** The exclusions that hold this id in either place. */
export async function exclusionsNaming(session: Session, groupId: string, id: string): Promise<IdPair[]> {
  const { rows } = await session.query<{ one: string; other: string }>(
    `select reference_id as one, matched_reference_id as other from matchloom.exclusions
     where group_id = $1 and $2 in (reference_id, matched_reference_id)`,
    [groupId, id],
  );
  return rows.map(({ one, other }) => [one, other]);
}

async function countInBatches(pairs: IdPair[], count: (ids: [string[], string[]]) => Promise<number>): Promise<number> {
  let total = 0;
  for (let start = 0; start < pairs.length; start += PAIRS_PER_STATEMENT) {
    const batch = pairs.slice(start, start + PAIRS_PER_STATEMENT);
    total += await count([batch.map(([one]) => one), batch.map(([, other]) => other)]);
  }
  return total;
}
