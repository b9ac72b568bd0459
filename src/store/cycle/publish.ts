import type { Note } from '../../core/notes.js';
import type { Database, Session } from '../connection/database.js';
import { CYCLE_COLUMNS, type CycleKind, type CycleRecord } from '../cycle-record.js';
import type { Claim } from './claim.js';
import { REVISIONS_KEPT } from './fetch-taken.js';
import { LeaseLostError, underLease, type Lease } from './lease.js';
import { clearStaging, fetchStaged, truncateStaging, type StagedChunk } from './staging.js';

export interface Publication {
  kind: CycleKind;
  claim: Claim;
  notes: Note[];
  /** Absent from an idle cycle. */
  lists?: { work: string; chunkCount: number; searched: number; unreadableValues: number };
  /** From a full cycle. An incremental one keeps the recall, since it searches exactly. */
  search?: { method: 'exact' | 'lsh'; recall: number; margin: number };
  fit?: { text: string; hash: string; bipartite: boolean; inference?: unknown };
}

/** From this many staged lists on, emptying the tables beats deleting the rows. */
const TRUNCATE_FROM = 5000;

/**
 * The one transaction that changes what readers see. Gives undefined, and changes nothing, if a chunk is not staged.
 * It can be repeated when the answer to its commit was lost.
 */
export async function publish(
  database: Database,
  lease: Lease,
  publication: Publication,
  signal: AbortSignal,
): Promise<CycleRecord | undefined> {
  const { claim, lists, fit } = publication;
  try {
    return await underLease(database, lease, async (session, state) => {
      if (state.claimToken !== claim.claimToken) throw new LeaseLostError();
      const staged = lists ? await fetchStaged(session, lease.groupId, lists.work) : [];
      if (staged.length < (lists?.chunkCount ?? 0)) return undefined;

      const written = staged.length > 0 ? await writeLists(session, lease, claim, staged) : { lists: 0, matches: 0 };
      if (claim.bipartite && fit?.bipartite === false) await deleteRightLists(session, claim);
      if (claim.claimedRevision > claim.publishedRevision) {
        await settleTaken(session, lease, claim, fit?.bipartite ?? claim.bipartite ?? false);
        await forgetDeletions(session, claim);
      }
      if (fit) await keepFit(session, claim, fit);
      const record = await finishCycle(session, lease, publication, written);

      if (staged.reduce((sum, chunk) => sum + chunk.lists, 0) >= TRUNCATE_FROM)
        await truncateStaging(session, lease.groupId);
      await clearStaging(session, lease.groupId);
      signal.throwIfAborted();
      return record;
    });
  } catch (error) {
    if (!(error instanceof LeaseLostError)) throw error;
    const { rows } = await database.query<CycleRecord>(
      `select ${CYCLE_COLUMNS} from matchloom.cycles c where id = $1 and status = 'published'`,
      [lease.cycleId],
    );
    if (rows.length === 0) throw error;
    return rows[0];
  }
}

interface Written {
  lists: number;
  matches: number;
}

/** Writes the lists that differ. One whose spares or floor alone differ keeps its cycle and time, and is not counted. */
async function writeLists(session: Session, lease: Lease, claim: Claim, staged: StagedChunk[]): Promise<Written> {
  const onceEach = staged.some(({ copies }) => copies > 1) ? 'distinct on (slot)' : '';
  const overPublished = `
    and (select (l.floor, l.listed, l.spares) = (s.floor, s.listed, s.spares)
         from matchloom.lists l where l.slot = s.slot) is not true
    on conflict (slot) do update set floor = excluded.floor, listed = excluded.listed, spares = excluded.spares,
      cycle_id = case when old_list.listed = excluded.listed then old_list.cycle_id else excluded.cycle_id end,
      matched_at = case when old_list.listed = excluded.listed then old_list.matched_at else excluded.matched_at end`;
  const { rows } = await session.query<Written>(
    `with written as (
       insert into matchloom.lists as old_list (slot, floor, listed, spares, cycle_id, matched_at)
       select ${onceEach} slot, floor, listed, spares, $1::uuid, now() from matchloom.staged_lists s
       where batch = any ($2::bigint[]) ${claim.listsToken ? overPublished : ''}
       returning cycle_id, length(listed) / 8 as matches
     )
     select count(*) as lists, coalesce(sum(matches), 0) as matches from written where cycle_id = $1`,
    [lease.cycleId, staged.map(({ batch }) => batch)],
  );
  return rows[0];
}

async function deleteRightLists(session: Session, { groupId }: Claim): Promise<void> {
  await session.query(
    `delete from matchloom.lists
     where slot = any (array(select slot from matchloom.taken_nodes where group_id = $1 and side = 'right'))`,
    [groupId],
  );
}

/** Records who took part, and forgets what only the last lists needed: old values, and the lists of deleted nodes. */
async function settleTaken(session: Session, lease: Lease, claim: Claim, bipartite: boolean): Promise<void> {
  const isNew = 'first_slot = $1 and revision > $2';
  await session.query(
    `with history as (
       insert into matchloom.participants (cycle_id, side, reference_ids)
       select $3, side, array_agg(reference_id) from matchloom.taken_nodes
       where ${isNew} and metadata is not null and metadata is distinct from published_metadata and ($4 or side = 'left')
       group by side, slot / 4096
     ), old_values as (
       update matchloom.taken_nodes set published_metadata = null
       where ${isNew} and published_metadata is not null returning slot, metadata is null as is_gone
     )
     delete from matchloom.lists where slot = any (array(select slot from old_values where is_gone))`,
    [claim.firstSlot, claim.publishedRevision, lease.cycleId, bipartite],
  );
}

/** Drops the marks of deletions that no snapshot can still catch up on. */
async function forgetDeletions(session: Session, claim: Claim): Promise<void> {
  if (claim.claimedRevision <= REVISIONS_KEPT) return;
  const isOld = 'first_slot = $1 and revision > $2 and revision <= $3';
  await session.query(
    `with old_nodes as (delete from matchloom.taken_nodes where ${isOld} and metadata is null),
     old_revisions as (delete from matchloom.revisions where group_id = $4 and revision < $3)
     delete from matchloom.taken_exclusions where ${isOld} and not barred`,
    [claim.firstSlot, claim.publishedRevision - REVISIONS_KEPT, claim.claimedRevision - REVISIONS_KEPT, claim.groupId],
  );
}

async function keepFit(session: Session, claim: Claim, fit: NonNullable<Publication['fit']>): Promise<void> {
  await session.query(
    `update matchloom.group_states
     set fitted = $2, fit_hash = $3, bipartite = $4, inference = coalesce($5::text::json, inference),
         fitted_model_version = $6, fitted_left_count = left_count, fitted_right_count = right_count
     where group_id = $1`,
    [claim.groupId, fit.text, fit.hash, fit.bipartite, JSON.stringify(fit.inference) ?? null, claim.modelVersion],
  );
}

async function finishCycle(
  session: Session,
  lease: Lease,
  { kind, claim, notes, lists, search }: Publication,
  written: Written,
): Promise<CycleRecord> {
  const { rows } = await session.query<CycleRecord>(
    `with s as (
       update matchloom.group_states
       set lease_token = null, claim_token = null, running_cycle_id = null, owed = null, draft_fit = null, resumed_chunks = 0,
           published_at = clock_timestamp(),
           published_revision = claimed_revision, lists_token = case when $3 = 'idle' then lists_token else claim_token end,
           search = coalesce($4, search), recall = coalesce($5, recall), recall_margin = coalesce($6, recall_margin),
           unreadable_values = coalesce($7, unreadable_values)
       where group_id = $1 returning *
     )
     update matchloom.cycles c
     set kind = $3, status = 'published', finished_at = s.published_at, progress = null,
         search = s.search, recall = s.recall, recall_margin = s.recall_margin, unreadable_values = s.unreadable_values,
         nodes = s.left_count + case when s.bipartite then s.right_count else 0 end,
         nodes_left_out = case when s.bipartite then 0 else s.right_count end,
         nodes_changed = $8, exclusions_changed = $9, lists_searched = $10, lists_written = $11, matches_written = $12,
         notes = $13::text::json
     from s where c.id = $2 returning ${CYCLE_COLUMNS}`,
    [
      lease.groupId,
      lease.cycleId,
      kind,
      search?.method ?? null,
      search?.recall ?? null,
      search?.margin ?? null,
      lists?.unreadableValues ?? null,
      claim.nodesChanged,
      claim.exclusionsChanged,
      lists?.searched ?? 0,
      written.lists,
      written.matches,
      JSON.stringify(notes),
    ],
  );
  return rows[0];
}
