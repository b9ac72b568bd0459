// To *erase* a node is to delete it, and then to remove its id and values from all that the schema keeps. Every table
// that can hold either must be reached from `finishErasures`: test/cycle/erasure.test.ts searches a whole dump.
import type { IdPair, Side } from '../core/node-table.js';
import type { Note } from '../core/notes.js';
import type { Model } from '../model/model.js';
import { eraseFromAssignments } from './assignment/erase.js';
import type { Database, Session } from './connection/database.js';
import type { Claim } from './cycle/claim.js';
import { redactCycles, withoutJudgements } from './cycle/cycle-words.js';
import { REVISIONS_KEPT } from './cycle/fetch-taken.js';
import { raw, type Sql, sql } from './sql.js';

/** Returns the ids that were there. */
export async function eraseNodes(session: Session, groupId: string, side: Side, ids: string[]): Promise<string[]> {
  const rows = await sql<{ id: string }>`
    select id from unnest(${ids}::text[]) id where matchloom.erase(${groupId}, ${side}, id)`.rows(session);
  return rows.map(({ id }) => id);
}

/** The claim that follows must take the changes. Says whether there is any erasure, and whether one is new. */
export async function claimErasures(session: Session, groupId: string): Promise<{ any: boolean; anyNew: boolean }> {
  const { rowCount } = await sql`
    update matchloom.erasures set is_claimed = true where group_id = ${groupId} and not is_claimed`.run(session);
  const [{ any }] = await sql<{ any: boolean }>`select exists (${claimed(groupId)}) as any`.rows(session);
  if (rowCount > 0) {
    // Those of transactions that overlapped with the erasure.
    await sql`
      select matchloom.erase_exclusions(${groupId}, id, ends) from (${claimed(groupId)}) erased where not exists (
        select from matchloom.nodes where (group_id, reference_id) = (${groupId}, id) and side = any (ends))`.run(
      session,
    );
    await forgetKeptFits(session, groupId);
  }
  return { any, anyNew: rowCount > 0 };
}

function claimed(groupId: string): Sql {
  return sql`select reference_id as id, ends from matchloom.erasures where group_id = ${groupId} and is_claimed`;
}

/** A model that comes back is then fitted anew. */
function forgetKeptFits(session: Session, groupId: string): Promise<unknown> {
  return sql`delete from matchloom.kept_fits where group_id = ${groupId}`.run(session);
}

/** The last step of a publication, whose lists and fit were made without the erased nodes. */
export async function finishErasures(session: Session, claim: Claim): Promise<void> {
  const { groupId } = claim;
  const erased = sql`select id, unnest(ends) as side from (${claimed(groupId)}) erasures`;
  // An id that was written again since is another node's, and that one's lists must still replay.
  const gone = sql`
    select id, unnest(ends) as side from (${claimed(groupId)}) erasures where not exists (
      select from matchloom.taken_nodes
      where (group_id, reference_id) = (${groupId}, id) and side = any (ends) and metadata is not null)`;

  await eraseFromTaken(session, claim);
  await eraseFromHistory(session, claim, erased);
  await eraseFromFeed(session, groupId, gone);
  await eraseFromAssignments(session, groupId, erased);
  await eraseFromModels(session, groupId, await sql<Erased>`${gone}`.rows(session));
  await forgetKeptFits(session, groupId);
  await sql`
    delete from matchloom.rejected_keys k using matchloom.follows f
    where f.group_id = ${groupId} and k.follow = f.name and k.key in (select id from (${erased}) erased)`.run(session);
  // A key that was queued after this cycle read the followed tables leaves the erasure to the next.
  await sql`
    delete from matchloom.erasures where group_id = ${groupId} and is_claimed and reference_id not in (
      select id from (${gone}) gone intersect
      select unnest(array[reference_id, matched_reference_id]) from matchloom.followed_changes where group_id = ${groupId})`.run(
    session,
  );
}

/** Finishes the part of each pending erasure that a dump would show, which needs no cycle. */
export async function eraseBeforeDump(database: Database, groupId: string): Promise<void> {
  const erased = sql`select reference_id as id, unnest(ends) as side from matchloom.erasures where group_id = ${groupId}`;
  const pending = await sql<Erased & { isBack: boolean }>`
    select id, side, exists (
      select from matchloom.nodes n where (n.group_id, n.side, n.reference_id) = (${groupId}, erased.side, id)) as "isBack"
    from (${erased}) erased`.rows(database);
  if (pending.length === 0) return;
  const gone = pending.filter(({ isBack }) => !isBack);
  // Apart, since a drop takes their locks in the other order.
  await database.transaction((session) => eraseFromAssignments(session, groupId, erased));
  await database.transaction((session) => eraseFromModels(session, groupId, gone));
}

interface Erased {
  id: string;
  side: Side;
}

/** Caches are caught up by the marks of deletions. Some go here, so none may be caught up from an earlier revision. */
function eraseFromTaken(session: Session, claim: Claim): Promise<unknown> {
  const { groupId, firstSlot, claimedRevision, publishedRevision } = claim;
  const ids = sql`any (array(select id from (${claimed(groupId)}) erasures))`;
  return sql`
    with nodes as (
      delete from matchloom.taken_nodes
      where group_id = ${groupId} and side in ('left', 'right') and reference_id = ${ids} and metadata is null
    ), pairs as (
      delete from matchloom.taken_exclusions
      where first_slot = ${firstSlot} and revision > ${publishedRevision - REVISIONS_KEPT} and barred = 0
    )
    delete from matchloom.revisions where group_id = ${groupId} and revision < ${claimedRevision}`.run(session);
}

async function eraseFromHistory(session: Session, { groupId, cycleId }: Claim, erased: Sql): Promise<void> {
  const isEarlier = sql`group_id = ${groupId} and id <> ${cycleId}`;
  await sql`
    update matchloom.participants p set reference_ids = ${without(raw('reference_ids'), raw('gone.ids'))}
    from (${bySide(erased)}) gone
    where cycle_id in (select id from matchloom.cycles where ${isEarlier}) and p.side = gone.side and reference_ids && gone.ids`.run(
    session,
  );
  await redactCycles(groupId, isEarlier).run(session);
  const cycles = await sql<{ id: string; notes: Note[] }>`
    select id, notes from matchloom.cycles where ${isEarlier} and notes::text like '%"column-judged"%'`.rows(session);
  for (const { id, notes } of cycles) {
    const kept = JSON.stringify(withoutJudgements(notes));
    await sql`update matchloom.cycles set notes = ${kept}::text::json where id = ${id}`.run(session);
  }
}

async function eraseFromFeed(session: Session, groupId: string, gone: Sql): Promise<void> {
  await sql`
    update matchloom.list_changes c
    set added = ${without(raw('added'), raw('gone.ids'))}, removed = ${without(raw('removed'), raw('gone.ids'))}
    from (${bySide(gone)}) gone
    where group_id = ${groupId} and c.side <> gone.side and (added && gone.ids or removed && gone.ids)`.run(session);
  await sql`
    delete from matchloom.list_changes
    where group_id = ${groupId} and ((reference_id, side) in (${gone}) or added = '{}' and removed = '{}')`.run(
    session,
  );
}

/** A model may name pairs that its assignments keep. */
async function eraseFromModels(session: Session, groupId: string, gone: Erased[]): Promise<void> {
  const names = new Set(gone.map(({ id, side }) => `${side} ${id}`));
  const stands = ([left, right]: IdPair): boolean => !names.has(`left ${left}`) && !names.has(`right ${right}`);
  const cleared = (model: Model): Model => {
    const keep = model.assign?.keep;
    return Array.isArray(keep) ? { ...model, assign: { ...model.assign, keep: keep.filter(stands) } } : model;
  };
  const { rowCount } = await sql`
    select from matchloom.groups g where id = ${groupId} and (model #> '{assign,keep}' is not null or exists (
      select from matchloom.previous_models where group_id = g.id and model #> '{assign,keep}' is not null))
    for no key update`.run(session);
  if (rowCount === 0) return;
  const [{ model, previous }] = await sql<{ model: Model; previous: { model: Model } | null }>`
    select model, (select to_json(p) from matchloom.previous_models p where group_id = id) as previous
    from matchloom.groups where id = ${groupId}`.rows(session);
  await sql`update matchloom.groups set model = ${JSON.stringify(cleared(model))}::text::json where id = ${groupId}`.run(
    session,
  );
  // That was no change for a rollback to undo.
  await sql`delete from matchloom.previous_models where group_id = ${groupId}`.run(session);
  if (!previous) return;
  await sql`
    insert into matchloom.previous_models select * from json_populate_record(null::matchloom.previous_models,
      ${JSON.stringify({ ...previous, model: cleared(previous.model) })}::text::json)`.run(session);
}

function bySide(erased: Sql): Sql {
  return sql`select side, array_agg(id collate "default") as ids from (${erased}) erased group by side`;
}

/** In the order that they had. */
function without(ids: Sql, gone: Sql): Sql {
  return sql`array(select id from unnest(${ids}) with ordinality kept (id, nth) where id <> all (${gone}) order by nth)`;
}
