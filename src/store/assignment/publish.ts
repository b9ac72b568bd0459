import type { Note } from '../../core/notes.js';
import type { Database, Session } from '../connection/database.js';
import { sql } from '../sql.js';
import { finishRun, type RunRequest, runStopped } from './runs.js';

/** A row of `assignment_rows`. */
export interface RowToStore {
  referenceId: string;
  place: number;
  matchedReferenceId: string | null;
  score: number | null;
  status: string;
  reason: string | null;
  wasNamed: boolean;
  overridden: string[];
}

/** It is text, which passes between threads at little cost. */
export interface AssignmentToStore {
  /** Each is the JSON of some `RowToStore`s. */
  batches: string[];
  summary: string;
  fit: string;
  bipartite: boolean;
}

export function roundReason(round: string): string {
  return `round:${round}`;
}

/** The one transaction that shows a run's rows, and bars a round's pairs. */
export function publishAssignment(
  database: Database,
  run: RunRequest,
  { batches, summary, fit, bipartite }: AssignmentToStore,
  { settings, notes }: { settings: object; notes: Note[] },
): Promise<void> {
  const { id, groupId, round } = run;
  return database.transaction(async (session) => {
    // So that a drop waits, and does not deadlock.
    await sql`select from matchloom.groups where id = ${groupId} for key share`.run(session);
    for (const batch of batches) await insertRows(session, id, batch);
    await sql`delete from matchloom.assignment_runs where group_id = ${groupId} and is_current and round is null`.run(
      session,
    );
    await sql`update matchloom.assignment_runs set is_current = false where group_id = ${groupId} and is_current`.run(
      session,
    );
    const columns = sql`status = 'published', is_current = true, bipartite = ${bipartite}, fit = ${fit},
      settings = ${JSON.stringify(settings)}::text::json, summary = ${summary}::text::jsonb`;
    if (!(await finishRun(session, run, { notes }, columns))) throw runLost();
    if (round !== undefined) await barPairs(session, run, roundReason(round));
  });
}

export function runLost(): Error {
  return runStopped('This run was taken for dead and another took its place, or the group was dropped.');
}

function insertRows(session: Session, runId: string, batch: string): Promise<unknown> {
  return sql`
    insert into matchloom.assignment_rows
      (run_id, reference_id, place, matched_reference_id, score, status, reason, was_named, overridden)
    select ${runId}::uuid, * from json_to_recordset(${batch}::text::json) as given (
      "referenceId" text, place integer, "matchedReferenceId" text, score integer, status text, reason text,
      "wasNamed" boolean, overridden text[])`.run(session);
}

/** A pair that was lost while the run worked never met. */
function barPairs(session: Session, { id }: RunRequest, reason: string): Promise<unknown> {
  return sql`
    insert into matchloom.exclusions (group_id, reference_id, matched_reference_id, reason)
    select group_id, reference_id, matched_reference_id, ${reason}::text from matchloom.checked_assignment_rows
    where run_id = ${id} and matched_reference_id is not null and loss is null
      and (bipartite or reference_id < matched_reference_id)
    on conflict do nothing`.run(session);
}
