import type { Side } from '../../core/node-table.js';
import type { Note } from '../../core/notes.js';
import { isDaily } from '../../model/model.js';
import type { Database, Session } from '../connection/database.js';
import { CYCLE_COLUMNS, type CycleKind, type CycleRecord } from '../cycle-record.js';
import { finishErasures } from '../erasures.js';
import { forgetHidings } from '../hidings.js';
import { raw, sql } from '../sql.js';
import { type Allowances, saveAllowances } from './allowances.js';
import type { Claim } from './claim.js';
import { storedWords } from './cycle-words.js';
import { REVISIONS_KEPT } from './fetch-taken.js';
import { LeaseLostError, underClaim } from './fence.js';
import { forgetKeptAllowances, keepOutgoingFit } from './kept-fits.js';
import { clearStaging, fetchStaged, truncateStaging, type StagedChunk } from './staging.js';
import { writeFeed } from './write-feed.js';

export interface Fit {
  text: string;
  hash: string;
  bipartite: boolean;
  inference?: unknown;
  allowances?: Allowances;
  /** The nodes that it was fitted to, if not the claimed ones. */
  counts?: Record<Side, number>;
}

export interface Publication {
  kind: CycleKind;
  notes: Note[];
  /** Nodes that the claim did not count, and whose derived values the day has moved. */
  nodesMoved?: number;
  /** Absent from an idle cycle. */
  lists?: { chunkSet: string; chunkCount: number; searched: number; unreadableValues: number };
  /** From a full cycle. An incremental one keeps the recall, since it searches exactly. */
  search?: { method: 'exact' | 'lsh'; recall: number; margin: number };
  fit?: Fit;
}

interface Written {
  lists: number;
  matches: number;
}

/** From this many staged lists on, emptying the tables beats deleting the rows. */
const TRUNCATE_FROM = 5000;

/**
 * The one transaction that changes what readers see. Gives undefined, and changes nothing, if a chunk is not staged.
 * It can be repeated when the answer to its commit was lost.
 */
export async function publish(
  database: Database,
  claim: Claim,
  publication: Publication,
): Promise<CycleRecord | undefined> {
  const { lists, fit } = publication;
  try {
    return await underClaim(database, claim, async (session) => {
      const staged = lists ? await fetchStaged(session, claim.groupId, lists.chunkSet) : [];
      if (staged.length < (lists?.chunkCount ?? 0)) return undefined;

      const dropsRightLists = claim.bipartite === true && fit?.bipartite === false;
      if (lists) await writeFeed(session, claim, { staged, dropsRightLists });
      const written = staged.length > 0 ? await writeLists(session, claim, staged) : { lists: 0, matches: 0 };
      if (dropsRightLists) await deleteRightLists(session, claim);
      if (fit) await keepOutgoingFit(session, claim);
      if (claim.claimedRevision > claim.publishedRevision) {
        await forgetKeptAllowances(session, claim);
        await settleTaken(session, claim, fit?.bipartite ?? claim.bipartite ?? false);
        await forgetOldRevisions(session, claim);
      }
      await forgetHidings(session, claim.groupId);
      if (fit) await keepFit(session, claim, fit);
      if (claim.isErasing) await finishErasures(session, claim);
      const record = await finishCycle(session, claim, publication, written);

      if (staged.reduce((sum, chunk) => sum + chunk.lists, 0) >= TRUNCATE_FROM)
        await truncateStaging(session, claim.groupId);
      await clearStaging(session, claim.groupId);
      return record;
    });
  } catch (error) {
    if (!(error instanceof LeaseLostError)) throw error;
    const [record] = await sql<CycleRecord>`
      select ${raw(CYCLE_COLUMNS)} from matchloom.cycles c
      where id = ${claim.cycleId} and status = 'published'`.rows(database);
    if (!record) throw error;
    return record;
  }
}

/** Writes the lists that differ. One whose spares or floor alone differ keeps its cycle and time, and is not counted. */
async function writeLists(session: Session, { cycleId, listsToken }: Claim, staged: StagedChunk[]): Promise<Written> {
  const onceEach = staged.some(({ copies }) => copies > 1) ? 'distinct on (slot)' : '';
  const overPublished = `
    and (select (l.floor, l.listed, l.spares) = (s.floor, s.listed, s.spares)
         from matchloom.lists l where l.slot = s.slot) is not true
    on conflict (slot) do update set floor = excluded.floor, listed = excluded.listed, spares = excluded.spares,
      cycle_id = case when old_list.listed = excluded.listed then old_list.cycle_id else excluded.cycle_id end,
      matched_at = case when old_list.listed = excluded.listed then old_list.matched_at else excluded.matched_at end`;
  const [written] = await sql<Written>`
    with written as (
      insert into matchloom.lists as old_list (slot, floor, listed, spares, cycle_id, matched_at)
      select ${raw(onceEach)} slot, floor, listed, spares, ${cycleId}::uuid, now() from matchloom.staged_lists s
      where batch = any (${staged.map(({ batch }) => batch)}::bigint[]) ${raw(listsToken ? overPublished : '')}
      returning cycle_id, length(listed) / 8 as matches
    )
    select count(*) as lists, coalesce(sum(matches), 0) as matches from written where cycle_id = ${cycleId}`.rows(
    session,
  );
  return written;
}

async function deleteRightLists(session: Session, { groupId }: Claim): Promise<void> {
  await sql`
    delete from matchloom.lists
    where slot = any (array(select slot from matchloom.taken_nodes where group_id = ${groupId} and side = 'right'))`.run(
    session,
  );
}

/** Records who took part, and forgets what only the last lists needed: old values, and deleted nodes' lists and allowances. */
async function settleTaken(session: Session, claim: Claim, bipartite: boolean): Promise<void> {
  const isNew = sql`first_slot = ${claim.firstSlot} and revision > ${claim.publishedRevision}`;
  await sql`
    with history as (
      insert into matchloom.participants (cycle_id, side, reference_ids)
      select ${claim.cycleId}, side, array_agg(reference_id) from matchloom.taken_nodes
      where ${isNew} and metadata is not null and metadata is distinct from published_metadata
        and (${bipartite} or side = 'left')
      group by side, slot / 4096
    ), old_values as (
      update matchloom.taken_nodes set published_metadata = null,
        allowance = case when metadata is not null then allowance end
      where ${isNew} and published_metadata is not null returning slot, metadata is null as is_gone
    )
    delete from matchloom.lists where slot = any (array(select slot from old_values where is_gone))`.run(session);
}

/** Drops the revisions that no snapshot can still be caught up from, and their marks of deletions. */
async function forgetOldRevisions(session: Session, claim: Claim): Promise<void> {
  const oldest = claim.claimedRevision - REVISIONS_KEPT;
  if (oldest <= 0) return;
  const isOld = sql`
    first_slot = ${claim.firstSlot} and revision > ${claim.publishedRevision - REVISIONS_KEPT} and revision <= ${oldest}`;
  await sql`
    with old_nodes as (delete from matchloom.taken_nodes where ${isOld} and metadata is null),
         old_pairs as (delete from matchloom.taken_exclusions where ${isOld} and barred = 0)
    delete from matchloom.revisions where group_id = ${claim.groupId} and revision < ${oldest}`.run(session);
}

async function keepFit(session: Session, claim: Claim, fit: Fit): Promise<void> {
  await saveAllowances(session, claim.groupId, 'allowance', fit.allowances);
  await sql`
    update matchloom.group_states
    set fitted = ${fit.text}, fit_hash = ${fit.hash}, bipartite = ${fit.bipartite},
        inference = coalesce(${JSON.stringify(fit.inference)}::text::json, inference),
        fitted_model_version = ${claim.modelVersion},
        fitted_left_count = coalesce(${fit.counts?.left}, left_count),
        fitted_right_count = coalesce(${fit.counts?.right}, right_count)
    where group_id = ${claim.groupId}`.run(session);
}

async function finishCycle(
  session: Session,
  claim: Claim,
  { kind, notes, nodesMoved = 0, lists, search }: Publication,
  written: Written,
): Promise<CycleRecord> {
  const [record] = await sql<CycleRecord>`
    with s as (
      update matchloom.group_states
      set lease_token = null, claim_token = null, running_cycle_id = null, owed = null, draft_fit = null,
          resumed_chunks = 0, published_at = clock_timestamp(), published_revision = claimed_revision,
          due_at = least(
            (${isDaily(claim.model) ? claim.claimedDay : null}::text::date + 1)::timestamp at time zone 'utc',
            (select min(expires_at) from matchloom.exclusions
             where group_id = ${claim.groupId} and expires_at > expired_until and expires_at < 'infinity')),
          restored_bipartite = (
            select restored_bipartite from matchloom.groups where id = group_id and model_version <> ${claim.modelVersion}),
          lists_token = ${lists ? claim.claimToken : claim.listsToken},
          search = coalesce(${search?.method}, search), recall = coalesce(${search?.recall}, recall),
          recall_margin = coalesce(${search?.margin}, recall_margin),
          unreadable_values = coalesce(${lists?.unreadableValues}, unreadable_values)
      where group_id = ${claim.groupId} returning *
    )
    update matchloom.cycles c
    set kind = ${kind}, status = 'published', finished_at = s.published_at, progress = null,
        search = s.search, recall = s.recall, recall_margin = s.recall_margin, unreadable_values = s.unreadable_values,
        nodes = s.left_count + case when s.bipartite then s.right_count else 0 end,
        nodes_left_out = case when s.bipartite then 0 else s.right_count end,
        nodes_changed = ${claim.nodesChanged + nodesMoved}, exclusions_changed = ${claim.exclusionsChanged},
        lists_searched = ${lists?.searched ?? 0}, lists_written = ${written.lists}, matches_written = ${written.matches},
        ${storedWords(notes)}
    from s where c.id = ${claim.cycleId} returning ${raw(CYCLE_COLUMNS)}`.rows(session);
  return record;
}
