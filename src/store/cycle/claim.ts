import type { Database, Session } from '../connection/database.js';
import { DIFFERING_EXCLUSIONS, DIFFERING_NODES } from './differences.js';
import { fetchState, type GroupState } from './group-state.js';
import { underLease, type Lease } from './lease.js';

/** A group as a cycle took it, and how much of it differs from what is published. */
export interface Claim extends GroupState {
  nodesChanged: number;
  exclusionsChanged: number;
  /** Whether changes were left in the log, so that an interrupted cycle's chunks stay good. */
  isResumed: boolean;
}

type Counts = Pick<Claim, 'nodesChanged' | 'exclusionsChanged'>;

/** How many rows of the log the embedded database takes at a time: some tenths of a second of its one connection. */
const SLICE = 4000;

/** Takes in the changes that have been committed. Those of a transaction that commits later stay in the log. */
export async function claimChanges(database: Database, lease: Lease, mayResume: boolean): Promise<Claim> {
  if (database.driver.embedded) await claimSlices(database, lease);
  return underLease(database, lease, async (session, before) => {
    const logged = await scopeOfLog(session, before);
    const isResumed = mayResume && logged !== undefined && (await resume(session, lease));
    const scope = isResumed ? undefined : before.owed ? 'all' : logged;
    if (scope) await takeDifferences(session, before, scope);
    await session.query('update matchloom.group_states set claim_token = gen_random_uuid() where group_id = $1', [
      lease.groupId,
    ]);
    const state = await fetchState(session, lease.groupId);
    return { ...state, ...(await countUnpublished(session, state)), isResumed };
  });
}

/**
 * Takes most of a long log in short transactions, so that readers get their turn between. The claim that follows takes
 * the rest at one moment, so no cycle sees half of a writer's transaction. Staged work may be resumed, and is left be.
 */
async function claimSlices(database: Database, lease: Lease): Promise<void> {
  const { rows } = await database.query<{ logged: number }>(
    `select count(*) as logged from matchloom.changes
     where group_id = $1 and not exists (select from matchloom.staged_chunks where group_id = $1)`,
    [lease.groupId],
  );
  for (let left = rows[0].logged; left > SLICE; left -= SLICE) {
    await underLease(database, lease, (session, state) => takeDifferences(session, state, 'slice'));
  }
}

/** Work is resumed only while each try gets further, so that work which cannot be finished shuts out no change for good. */
async function resume(session: Session, { groupId }: Lease): Promise<boolean> {
  const { rowCount } = await session.query(
    `update matchloom.group_states set resumed_chunks = staged.chunks
     from (select count(distinct chunk) as chunks from matchloom.staged_chunks where group_id = $1) staged
     where group_id = $1 and staged.chunks > resumed_chunks`,
    [groupId],
  );
  return rowCount > 0;
}

/** Which keys to compare: none if the log is empty, and all after a TRUNCATE or where that is quicker. */
export async function scopeOfLog(session: Session, state: GroupState): Promise<'logged' | 'all' | undefined> {
  const { rows } = await session.query<{ logged: number; truncated: boolean }>(
    'select count(*) as logged, bool_or(reference_id is null) as truncated from matchloom.changes where group_id = $1',
    [state.groupId],
  );
  const { logged, truncated } = rows[0];
  if (logged === 0) return undefined;
  return truncated || logged > (state.leftCount + state.rightCount) / 4 ? 'all' : 'logged';
}

const TAKEN_FROM_LOG = {
  all: 'group_id = $1',
  logged: 'group_id = $1 and reference_id is not null returning *',
  slice: `ctid = any (array(
    select ctid from matchloom.changes where group_id = $1 and reference_id is not null limit ${SLICE})) returning *`,
};

/** One statement, so that it reads the values at the very moment at which it empties the log. */
async function takeDifferences(session: Session, state: GroupState, scope: keyof typeof TAKEN_FROM_LOG): Promise<void> {
  const keys = scope === 'all' ? 'all' : 'logged';
  const { groupId, firstSlot, nextKey, claimedRevision, publishedRevision } = state;
  const revision = claimedRevision + 1;
  const growthOf = (side: string): string => `
    (select count(metadata) - count(taken_metadata) from node_differences where side = '${side}')`;
  await session.query(
    `with logged as (
       delete from matchloom.changes where ${TAKEN_FROM_LOG[scope]}
     ), node_differences as (${DIFFERING_NODES[keys]}
     ), exclusion_differences as (${DIFFERING_EXCLUSIONS[keys]}
     ), new_nodes as (
       insert into matchloom.taken_nodes (slot, first_slot, revision, group_id, side, reference_id, metadata)
       select ${firstSlot + nextKey - 1} + row_number() over (),
              ${firstSlot}, ${revision}, $1, side, reference_id, metadata
       from node_differences where slot is null
     ), known_nodes as (
       -- Always a conflict. Unlike an UPDATE's join, it cannot be planned as a scan.
       insert into matchloom.taken_nodes as t (slot, first_slot, revision, group_id, side, reference_id, metadata)
       select slot, ${firstSlot}, ${revision}, $1, side, reference_id, metadata from node_differences where slot is not null
       on conflict (slot) do update set revision = excluded.revision, metadata = excluded.metadata,
         published_metadata = case when t.revision > ${publishedRevision} then t.published_metadata else t.metadata end
     ), pairs as (
       insert into matchloom.taken_exclusions as t
         (first_slot, revision, group_id, reference_id, matched_reference_id, barred, published_barred)
       select ${firstSlot}, ${revision}, $1, reference_id, matched_reference_id, barred, false from exclusion_differences
       on conflict (group_id, reference_id, matched_reference_id) do update
       set revision = excluded.revision, barred = excluded.barred,
           published_barred = case when t.revision > ${publishedRevision} then t.published_barred else t.barred end
     ), new_revision as (
       insert into matchloom.revisions (group_id, revision) select $1, ${revision}
       where exists (select from node_differences) or exists (select from exclusion_differences) returning revision
     )
     update matchloom.group_states
     set claimed_revision = ${revision},
         next_key = next_key + (select count(*) from node_differences where slot is null),
         left_count = left_count + ${growthOf('left')},
         right_count = right_count + ${growthOf('right')}
     where group_id = $1 and exists (select from new_revision)`,
    [groupId],
  );
}

async function countUnpublished(
  session: Session,
  { firstSlot, claimedRevision, publishedRevision }: GroupState,
): Promise<Counts> {
  if (claimedRevision === publishedRevision) return { nodesChanged: 0, exclusionsChanged: 0 };
  const { rows } = await session.query<Counts>(
    `select (select count(*) from matchloom.taken_nodes where first_slot = $1 and revision > $2
             and metadata is distinct from published_metadata) as "nodesChanged",
            (select count(*) from matchloom.taken_exclusions where first_slot = $1 and revision > $2
             and barred <> published_barred) as "exclusionsChanged"`,
    [firstSlot, publishedRevision],
  );
  return rows[0];
}
