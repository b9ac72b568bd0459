import { isDaily } from '../../model/model.js';
import { redactAssignments } from '../assignment/redact.js';
import type { Database, Session } from '../connection/database.js';
import { claimErasures } from '../erasures.js';
import { claimHidings } from '../hidings.js';
import { raw, sql, type Sql } from '../sql.js';
import { redactCycles } from './cycle-words.js';
import { differingExclusions, differingNodes, type Keys } from './differences.js';
import { fetchState, type GroupState } from './group-state.js';
import { underLease, type Lease } from './fence.js';

/** A group as a cycle took it, and how much of it differs from what is published. */
export interface Claim extends GroupState {
  cycleId: string;
  nodesChanged: number;
  exclusionsChanged: number;
  /** Whether changes were left in the log, so that an interrupted cycle's chunks stay good. */
  isResumed: boolean;
  /** Whether it took the deletion of a node that is to be erased. */
  isErasing: boolean;
}

/** Which keys of nodes, and which of exclusions, a claim compares. */
interface Scope {
  nodes: Keys;
  exclusions: Keys;
}

const EVERYTHING: Scope = { nodes: 'all', exclusions: 'all' };

type Counts = Pick<Claim, 'nodesChanged' | 'exclusionsChanged'>;

/** How many rows of the log the embedded database takes at a time: some tenths of a second of its one connection. */
const SLICE = 4000;

/** Takes in the changes that have been committed. Those of a transaction that commits later stay in the log. */
export async function claimChanges(database: Database, lease: Lease, mayResume: boolean): Promise<Claim> {
  const { groupId, cycleId } = lease;
  if (database.driver.embedded) await claimSlices(database, lease);
  return underLease(database, lease, async (session, before) => {
    await logExpired(session, groupId);
    const erasures = await claimErasures(session, groupId);
    const logged = await scopeOfLog(session, before);
    const isResumed = mayResume && !erasures.anyNew && logged !== undefined && (await resume(session, lease));
    const scope = isResumed ? undefined : before.owed ? EVERYTHING : logged;
    if (scope) await takeDifferences(session, before, scope);
    if (isDaily(before.model) && !isResumed) await takeNewDay(session, groupId);
    await sql`update matchloom.group_states set claim_token = gen_random_uuid() where group_id = ${groupId}`.run(
      session,
    );
    const state = await fetchState(session, groupId);
    return { ...state, ...(await countUnpublished(session, state)), cycleId, isResumed, isErasing: erasures.any };
  });
}

/**
 * Takes most of a long log in short transactions, so that readers are served between. The claim that follows takes
 * the rest at one moment, so no cycle sees half of a writer's transaction. Staged chunks may be resumed, and are left be.
 */
async function claimSlices(database: Database, lease: Lease): Promise<void> {
  const [{ logged }] = await sql<{ logged: number }>`
    select count(*) as logged from matchloom.changes where group_id = ${lease.groupId}
      and not exists (select from matchloom.staged_chunks where group_id = ${lease.groupId})`.rows(database);
  for (let left = logged; left > SLICE; left -= SLICE) {
    await underLease(database, lease, (session, state) => takeDifferences(session, state, 'slice'));
  }
}

/** A cycle is resumed only while each try gets further, so that one which cannot finish shuts out no change for good. */
async function resume(session: Session, { groupId }: Lease): Promise<boolean> {
  const { rowCount } = await sql`
    update matchloom.group_states set resumed_chunks = staged.chunks
    from (select count(distinct chunk) as chunks from matchloom.staged_chunks where group_id = ${groupId}) staged
    where group_id = ${groupId} and staged.chunks > resumed_chunks`.run(session);
  return rowCount > 0;
}

/** Time fires no trigger, so the exclusions that have expired since the last claim are logged here. */
async function logExpired(session: Session, groupId: string): Promise<void> {
  const last = sql`(select expired_until from matchloom.group_states where group_id = ${groupId})`;
  await sql`
    with logged as (
      insert into matchloom.changes (group_id, reference_id, matched_reference_id, logged_at)
      select group_id, reference_id, matched_reference_id, least(expires_at, now()) from matchloom.exclusions
      -- If the clock was put back, some are in force again.
      where group_id = ${groupId} and expires_at > least(${last}, now()) and expires_at <= greatest(${last}, now())
    )
    update matchloom.group_states set expired_until = now() where group_id = ${groupId}`.run(session);
}

/** Which keys to compare: none if the log is empty, and all after a TRUNCATE or where that is quicker. */
export async function scopeOfLog(session: Session, state: GroupState): Promise<Scope | undefined> {
  const [{ logged, nodes, pairs, truncated }] = await sql<
    Record<'logged' | 'nodes' | 'pairs', number> & { truncated: boolean }
  >`
    select count(*) as logged, count(side) as nodes, count(matched_reference_id) as pairs,
           bool_or(reference_id is null) as truncated
    from matchloom.changes where group_id = ${state.groupId}`.rows(session);
  if (logged === 0) return undefined;
  if (truncated) return EVERYTHING;
  return {
    nodes: nodes > (state.leftCount + state.rightCount) / 4 ? 'all' : 'logged',
    exclusions: pairs > SLICE && !(await hasTakenPairs(session, state, 4 * pairs)) ? 'all' : 'logged',
  };
}

/** It counts no further than it must. */
async function hasTakenPairs(session: Session, { firstSlot }: GroupState, atLeast: number): Promise<boolean> {
  const beyond = sql`select from matchloom.taken_exclusions where first_slot = ${firstSlot} offset ${atLeast} limit 1`;
  return (await beyond.run(session)).rowCount > 0;
}

function takenFromLog(groupId: string, scope: Scope | 'slice'): Sql {
  if (scope === EVERYTHING) return sql`delete from matchloom.changes where group_id = ${groupId}`;
  const isKey = sql`group_id = ${groupId} and reference_id is not null`;
  const isInSlice = sql`ctid = any (array(select ctid from matchloom.changes where ${isKey} limit ${SLICE}))`;
  return sql`delete from matchloom.changes where ${scope === 'slice' ? isInSlice : isKey} returning *`;
}

/** One statement, so that it reads the values at the very moment at which it empties the log. */
async function takeDifferences(session: Session, state: GroupState, scope: Scope | 'slice'): Promise<void> {
  const keys: Scope = scope === 'slice' ? { nodes: 'logged', exclusions: 'logged' } : scope;
  const { groupId, firstSlot, nextKey, claimedRevision, publishedRevision } = state;
  const revision = claimedRevision + 1;
  const common = sql`${firstSlot}::bigint, ${revision}::integer, ${groupId}::uuid`;
  const growthOf = (side: string): Sql =>
    sql`(select count(metadata) - count(taken_metadata) from node_differences where side = ${side})`;
  const isValueGone = raw(
    state.owed === 'upgrade' ? 'true' : 'exists (select from node_differences where slot is not null)',
  );
  const leavesNothing =
    scope === EVERYTHING || scope === 'slice'
      ? raw(String(scope === EVERYTHING))
      : sql`not exists (select from matchloom.changes where group_id = ${groupId} and reference_id is null)`;
  await sql`
    with logged as (${takenFromLog(groupId, scope)}
    ), hidings as (${claimHidings(groupId, leavesNothing)}
    ), node_differences as (${differingNodes(groupId, keys.nodes)}
    ), exclusion_differences as (${differingExclusions(groupId, keys.exclusions)}
    ), new_nodes as (
      insert into matchloom.taken_nodes (slot, first_slot, revision, group_id, side, reference_id, metadata)
      select ${firstSlot + nextKey - 1} + row_number() over (), ${common}, side, reference_id, metadata
      from node_differences where slot is null
    ), known_nodes as (
      -- Always a conflict. Unlike an UPDATE's join, it cannot be planned as a scan.
      insert into matchloom.taken_nodes as t (slot, first_slot, revision, group_id, side, reference_id, metadata)
      select slot, ${common}, side, reference_id, metadata from node_differences where slot is not null
      on conflict (slot) do update set revision = excluded.revision, metadata = excluded.metadata,
        published_metadata = case when t.revision > ${publishedRevision} then t.published_metadata else t.metadata end
    ), pairs as (
      insert into matchloom.taken_exclusions as t
        (first_slot, revision, group_id, reference_id, matched_reference_id, barred, published_barred)
      select ${common}, reference_id, matched_reference_id, barred, 0 from exclusion_differences
      on conflict (group_id, reference_id, matched_reference_id) do update
      set revision = excluded.revision, barred = excluded.barred,
          published_barred = case when t.revision > ${publishedRevision} then t.published_barred else t.barred end
    ), redacted as (${redactCycles(groupId, isValueGone)}
    ), redacted_assignments as (${redactAssignments(groupId, isValueGone)}
    ), new_revision as (
      insert into matchloom.revisions (group_id, revision) select ${groupId}::uuid, ${revision}::integer
      where exists (select from node_differences) or exists (select from exclusion_differences) returning revision
    )
    update matchloom.group_states
    set claimed_revision = new_revision.revision,
        next_key = next_key + (select count(*) from node_differences where slot is null),
        left_count = left_count + ${growthOf('left')},
        right_count = right_count + ${growthOf('right')}
    from new_revision where group_id = ${groupId}`.run(session);
}

/** A new day makes a revision, unless the changes have made one today. */
async function takeNewDay(session: Session, groupId: string): Promise<void> {
  await sql`
    with new_revision as (
      insert into matchloom.revisions (group_id, revision)
      select group_id, revision + 1 from matchloom.group_states join matchloom.revisions using (group_id)
      where group_id = ${groupId} and revision = claimed_revision and day <> matchloom.utc_date() returning revision
    )
    update matchloom.group_states set claimed_revision = revision from new_revision where group_id = ${groupId}`.run(
    session,
  );
}

/** The keys of the nodes that `nodesChanged` counts. */
export async function fetchChangedKeys(session: Session, state: GroupState): Promise<number[]> {
  const rows = await sql<{ key: number }>`
    select (slot - first_slot)::integer as key from matchloom.taken_nodes
    where first_slot = ${state.firstSlot} and revision > ${state.publishedRevision}
      and metadata is distinct from published_metadata`.rows(session);
  return rows.map(({ key }) => key);
}

async function countUnpublished(session: Session, state: GroupState): Promise<Counts> {
  if (state.claimedRevision === state.publishedRevision) return { nodesChanged: 0, exclusionsChanged: 0 };
  const isNew = sql`first_slot = ${state.firstSlot} and revision > ${state.publishedRevision}`;
  const [counts] = await sql<Counts>`
    select (select count(*) from matchloom.taken_nodes
            where ${isNew} and metadata is distinct from published_metadata) as "nodesChanged",
           (select count(*) from matchloom.taken_exclusions
            where ${isNew} and barred <> published_barred) as "exclusionsChanged"`.rows(session);
  return counts;
}
