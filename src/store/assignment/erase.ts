import type { Note } from '../../core/notes.js';
import type { Session } from '../connection/database.js';
import { withoutJudgements } from '../cycle/cycle-words.js';
import { raw, type Sql, sql } from '../sql.js';
import { AFTER_FAILURE, type RunRecord } from './runs.js';

const STOPPED: RunRecord['error'] = {
  code: 'assignment-stopped',
  message: 'It was stopped, since a node that it may have read was erased.',
  fix: AFTER_FAILURE,
};

/** `erased` selects each `id` with the `side`, or end of a pair, at which it stands. */
export async function eraseFromAssignments(session: Session, groupId: string, erased: Sql): Promise<void> {
  // This comes first, and so waits for a run that is publishing. One that never read the node may hold a fit that did.
  await sql`
    update matchloom.assignment_runs run
    set status = 'failed', finished_at = clock_timestamp(), progress = null,
        words = ${JSON.stringify({ notes: [], error: STOPPED })}::text::json
    where group_id = ${groupId} and status = 'running' and (
      exists (select from matchloom.assignment_departures where run_id = run.id and (reference_id, side) in (${erased}))
      or exists (select from matchloom.erasures where group_id = run.group_id and asked_at > run.started_at))`.run(
    session,
  );
  const runs = await sql<{ id: string; words: { notes: Note[] } }>`
    select id, coalesce(redacted_words, words) as words from matchloom.assignment_runs
    where group_id = ${groupId} and status <> 'running' for no key update`.rows(session);
  if (runs.length === 0) return;

  const at = (side: string): Sql => sql`(select id from (${erased}) erased where side = ${side})`;
  const isOfRuns = sql`run_id = any (${runs.map(({ id }) => id)}::uuid[])`;
  // A later run may have placed another node that came with the same id.
  const namesErased = (id: Sql, side: string): Sql => sql`${id} in ${at(side)} and (
    exists (select from matchloom.assignment_departures d where (d.run_id, d.reference_id) = (r.run_id, ${id}))
    or not exists (
      select from matchloom.nodes n where (n.group_id, n.reference_id) = (${groupId}::uuid, ${id})
        and n.side in (select side from (${erased}) erased where id = ${id})))`;
  await sql`
    delete from matchloom.assignment_rows r where ${isOfRuns} and ${namesErased(raw('r.reference_id'), 'left')}`.run(
    session,
  );
  // No node has a blank id, so the place reads as one whose partner was removed.
  await sql`
    update matchloom.assignment_rows r set matched_reference_id = '', score = null, overridden = '{}'
    where ${isOfRuns} and ${namesErased(raw('r.matched_reference_id'), 'right')}`.run(session);
  await sql`delete from matchloom.assignment_departures where ${isOfRuns} and (reference_id, side) in (${erased})`.run(
    session,
  );

  const kept = (key: string, condition: Sql): Sql => sql`${key}::text, (
    select coalesce(jsonb_agg(item order by nth), '[]')
    from jsonb_array_elements(summary -> ${key}::text) with ordinality items (item, nth) where ${condition})`;
  const isKept = (key: string, side: string): Sql => sql`item ->> ${raw(`'${key}'`)} not in ${at(side)}`;
  for (const { id, words } of runs) {
    await sql`
      update matchloom.assignment_runs
      set fit = null, redacted_words = null,
          words = ${JSON.stringify({ ...words, notes: withoutJudgements(words.notes) })}::text::json,
          summary = summary || jsonb_build_object(
            ${kept('lowest', sql`${isKept('referenceId', 'left')} and ${isKept('matchedReferenceId', 'right')}`)},
            ${kept('unmetMinimums', isKept('referenceId', 'right'))})
      where id = ${id}`.run(session);
  }
}
