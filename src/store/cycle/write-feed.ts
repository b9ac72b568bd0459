import type { Session } from '../connection/database.js';
import { entrySql } from '../list-entries.js';
import { raw, type Sql, sql } from '../sql.js';
import type { Claim } from './claim.js';
import type { StagedChunk } from './staging.js';

/** Keeps each statement well within its timeout, at the longest lists too. */
const LISTS_A_STATEMENT = 2000;

/**
 * Tells the group's feed, if it is on, how the lists are about to change. For the publishing transaction, before it
 * writes or deletes any list.
 */
export async function writeFeed(
  session: Session,
  claim: Claim,
  { staged, dropsRightLists }: { staged: StagedChunk[]; dropsRightLists: boolean },
): Promise<void> {
  const { groupId, firstSlot, publishedRevision } = claim;
  const feed = await sql`select from matchloom.feeds where group_id = ${groupId} and active`.run(session);
  if (feed.rowCount === 0) return;

  let written = 0;
  for (const batches of inStatements(staged)) {
    const lists = sql`select distinct on (slot) slot, listed from matchloom.staged_lists where batch = any (${batches}::bigint[])`;
    written += await writeChanges(session, claim, lists);
  }
  const deleted = sql`select slot, ''::bytea as listed from matchloom.taken_nodes
                      where first_slot = ${firstSlot} and revision > ${publishedRevision} and metadata is null`;
  const right = sql`select slot, '' from matchloom.taken_nodes where group_id = ${groupId} and side = 'right'`;
  written += await writeChanges(session, claim, dropsRightLists ? sql`${deleted} union ${right}` : deleted);
  if (written > 0) await sql`select pg_notify('matchloom_lists', ${groupId})`.run(session);
}

function inStatements(staged: StagedChunk[]): number[][] {
  const statements: number[][] = [];
  let lists = Infinity;
  for (const chunk of staged) {
    if (lists + chunk.lists > LISTS_A_STATEMENT) {
      statements.push([]);
      lists = 0;
    }
    statements.at(-1)!.push(chunk.batch);
    lists += chunk.lists;
  }
  return statements;
}

/** `lists` gives each `slot` with what will be `listed` there. Returns how many gained or lost a partner. */
async function writeChanges(session: Session, { groupId, firstSlot, cycleId }: Claim, lists: Sql): Promise<number> {
  const entriesOf = (list: string): Sql =>
    raw(`select ${entrySql(list, 'at').key} as key, at, ${list === 'coming'} as is_added
         from generate_series(0, length(${list}) - 8, 8) at`);
  const [{ count }] = await sql<{ count: number }>`
    with written as (
      insert into matchloom.list_changes (group_id, position, side, reference_id, added, removed, processing_cycle_id)
      select ${groupId}::uuid, (select latest_position from matchloom.feeds where group_id = ${groupId}) + row_number() over (),
             owner.side, owner.reference_id, coalesce(added, '{}'), coalesce(removed, '{}'), ${cycleId}::uuid
      from (
        -- The concatenation fetches a long list once, not once for each byte read.
        select slot, listed || ''::bytea as coming,
               coalesce((select listed || ''::bytea from matchloom.lists l where l.slot = given.slot), '') as published
        from (${lists}) given offset 0
      ) list
      cross join lateral (
        select array_agg(id order by at) filter (where is_added) as added,
               array_agg(id order by at) filter (where not is_added) as removed
        from (
          select (select reference_id from matchloom.taken_nodes where slot = ${firstSlot}::bigint + key) as id,
                 min(at) as at, bool_or(is_added) as is_added
          from (${entriesOf('coming')} union all ${entriesOf('published')}) entries group by key having count(*) = 1
        ) in_one_alone
      ) difference
      cross join lateral (select side, reference_id from matchloom.taken_nodes where slot = list.slot offset 0) owner
      where coming <> published and coalesce(added, removed) is not null
      returning 1
    )
    update matchloom.feeds set latest_position = latest_position + count
    from (select count(*) from written) counted where group_id = ${groupId} returning count`.rows(session);
  return count;
}
