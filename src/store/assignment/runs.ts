// A run is one try at a group's assignment. A group has one at a time, and only its publish changes what readers see.
import type { Note, Progress } from '../../core/notes.js';
import type { Session } from '../connection/database.js';
import { mayQuoteValues, REDACTED, redactedNote } from '../cycle/cycle-words.js';
import { raw, type Sql, sql } from '../sql.js';
import { type ErrorCode } from '../../core/codes/codes.js';
import { MatchloomError } from '../../core/errors.js';
import { redactAssignments } from './redact.js';

export interface RunName {
  readonly id: string;
  readonly groupId: string;
}

export interface RunRecord {
  id: string;
  status: 'running' | 'published' | 'failed';
  startedAt: Date;
  finishedAt: Date | null;
  progress: Progress | null;
  error: { code: ErrorCode; message: string; fix: string } | null;
  notes: Note[];
}

export interface RunRequest extends RunName {
  round: string | undefined;
  /** An advisory lock that the caller holds, by which others can tell that its process lives. */
  lock: number;
  timeoutSeconds: number;
}

const IS_DEAD = raw(`(status = 'running' and (alive_until < clock_timestamp() or not exists (
  select from pg_catalog.pg_locks
  where locktype = 'advisory' and objsubid = 1 and (classid::bigint << 32 | objid::bigint) = lock)))`);

export const AFTER_FAILURE = 'The last assignment stands. Assign again.';
const DIED: RunRecord['error'] = {
  code: 'assignment-stopped',
  message: 'Its process died or stopped answering.',
  fix: AFTER_FAILURE,
};

export function runStopped(problem: string): MatchloomError {
  return new MatchloomError({ code: 'assignment-stopped', problem, fix: AFTER_FAILURE });
}

/** False if another run is under way, or has taken the round's name. */
export async function beginRun(session: Session, request: RunRequest): Promise<boolean> {
  const { id, groupId, round, lock, timeoutSeconds } = request;
  await sql`delete from matchloom.assignment_runs where group_id = ${groupId} and (status = 'failed' or ${IS_DEAD})`.run(
    session,
  );
  const { rowCount } = await sql`
    insert into matchloom.assignment_runs (id, group_id, round, lock, alive_until)
    values (${id}, ${groupId}, ${round}, ${lock}, clock_timestamp() + make_interval(secs => ${timeoutSeconds}))
    on conflict do nothing`.run(session);
  return rowCount > 0;
}

/** Says that the run lives, and how far it is. False if it is gone. It never waits for a publish. */
export async function renewRun(
  session: Session,
  { id, timeoutSeconds }: RunRequest,
  progress: Progress | undefined,
): Promise<boolean> {
  const { rowCount } = await sql`
    with renewed as (
      update matchloom.assignment_runs
      set alive_until = clock_timestamp() + make_interval(secs => ${timeoutSeconds}),
          progress = ${JSON.stringify(progress)}::text::json
      where id = (select id from matchloom.assignment_runs where id = ${id} and status = 'running' for update skip locked)
    )
    select from matchloom.assignment_runs where id = ${id}`.run(session);
  return rowCount > 0;
}

/** Sets `columns` too. False if the run is no longer running. */
export async function finishRun(
  session: Session,
  { id, groupId }: RunName,
  { notes, error }: { notes: Note[]; error?: MatchloomError },
  columns: Sql,
): Promise<boolean> {
  const said = error ? { code: error.code, message: error.problem, fix: error.fix } : null;
  const unsaid = error && mayQuoteValues(error) ? { code: error.code, message: REDACTED, fix: AFTER_FAILURE } : said;
  const { rowCount } = await sql`
    update matchloom.assignment_runs
    set ${columns}, finished_at = clock_timestamp(), progress = null,
        words = ${JSON.stringify({ notes, error: said })}::text::json,
        redacted_words = ${JSON.stringify({ notes: notes.map(redactedNote), error: unsaid })}::text::json
    where id = ${id} and status = 'running'`.run(session);
  // A cycle may have seen that deletion already, and would not come back for these words.
  await redactAssignments(groupId, sql`exists (select from matchloom.assignment_departures where run_id = ${id})`).run(
    session,
  );
  return rowCount > 0;
}

export function failRun(session: Session, run: RunName, notes: Note[], error: MatchloomError): Promise<boolean> {
  return finishRun(session, run, { notes, error }, raw(`status = 'failed'`));
}

/** The group's latest run, or the one that published a round. */
export async function findRun(session: Session, groupId: string, round?: string): Promise<RunRecord | undefined> {
  type Stored = Omit<RunRecord, 'notes' | 'error'> & { words: Pick<RunRecord, 'notes' | 'error'>; isDead: boolean };
  const [found] = await sql<Stored>`
    select id, status, started_at as "startedAt", finished_at as "finishedAt", progress, words, ${IS_DEAD} as "isDead"
    from matchloom.assignment_runs
    where group_id = ${groupId} and ${round === undefined ? raw('true') : sql`round = ${round} and status = 'published'`}
    order by started_at desc limit 1`.rows(session);
  if (!found) return undefined;
  const { words, isDead, ...run } = found;
  return { ...run, ...words, ...(isDead && { status: 'failed', progress: null, error: DIED }) };
}
