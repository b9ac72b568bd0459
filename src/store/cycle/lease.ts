import { randomUUID } from 'node:crypto';
import type { Note, Progress } from '../../core/notes.js';
import type { Database, Session } from '../connection/database.js';
import type { CycleKind } from '../cycle-record.js';
import { sql } from '../sql.js';
import { saveAllowances } from './allowances.js';
import { storedWords } from './cycle-words.js';
import { lockState, underClaim, underLease, type ClaimName, type Lease } from './fence.js';
import type { GroupState } from './group-state.js';
import type { Fit } from './publish.js';

export interface LeaseRequest {
  groupId: string;
  cycleId: string;
  /** An advisory lock that the caller holds, by which others can tell that its process lives. */
  lock: number;
  owed: GroupState['owed'];
  timeoutSeconds: number;
}

/** Begins a cycle, unless another is running in a process that lives and, by the database's clock, was heard lately. */
export function takeLease(database: Database, request: LeaseRequest): Promise<Lease | undefined> {
  const { groupId, lock, owed, timeoutSeconds } = request;
  return database.transaction(async (session) => {
    await lockState(database, session, groupId);
    const [{ hasRival, isDone }] = await sql<{ hasRival: boolean; isDone: boolean }>`
      select exists (
          select from matchloom.group_states s join matchloom.cycles c on c.id = s.running_cycle_id
          where s.group_id = ${groupId} and s.running_lock <> ${lock}
            and c.heartbeat_at > clock_timestamp() - make_interval(secs => ${timeoutSeconds})
            and exists (select from pg_catalog.pg_locks where locktype = 'advisory' and objsubid = 1
                        and (classid::bigint << 32 | objid::bigint) = s.running_lock)
        ) as "hasRival",
        exists (select from matchloom.cycles where id = ${request.cycleId} and status = 'published') as "isDone"`.rows(
      session,
    );
    if (hasRival) return undefined;
    // A job may be run again after its cycle has published, and that record must stand.
    const [cycleId, token] = [isDone ? randomUUID() : request.cycleId, randomUUID()];
    await sql`
      with abandoned as (
        update matchloom.cycles set status = 'failed', finished_at = clock_timestamp(), progress = null,
          error = 'Its process died or stopped answering. The next cycle took up the work.'
        where id = (select running_cycle_id from matchloom.group_states where group_id = ${groupId}) and id <> ${cycleId}
      ), begun as (
        insert into matchloom.cycles (id, group_id) values (${cycleId}, ${groupId})
        on conflict (id) do update
        set status = 'running', finished_at = null, error = null, notes = '[]', redacted_notes = null,
            heartbeat_at = clock_timestamp()
      )
      update matchloom.group_states
      set lease_token = ${token}, claim_token = null, running_cycle_id = ${cycleId}, running_lock = ${lock},
          owed = greatest(owed, ${owed}) -- an upgrade is also a refit, which is also full
      where group_id = ${groupId}`.run(session);
    return { groupId, cycleId, token };
  });
}

/** Says that the cycle lives, and how far it is. False if it has lost its lease, other than by publishing. */
export async function renewLease(
  session: Session,
  { cycleId, token }: Lease,
  { kind, progress }: { kind: CycleKind | undefined; progress: Progress | undefined },
): Promise<boolean> {
  const { rowCount } = await sql`
    with renewed as (
      update matchloom.cycles
      set heartbeat_at = clock_timestamp(), kind = ${kind}, progress = ${JSON.stringify(progress)}::text::json
      where id = ${cycleId} and status = 'running'
    )
    select from matchloom.cycles c join matchloom.group_states s using (group_id)
    where c.id = ${cycleId} and (s.lease_token = ${token} or c.status = 'published')`.run(session);
  return rowCount > 0;
}

export interface Failure {
  kind: CycleKind | undefined;
  error: Error | 'stopped';
  notes: Note[];
  /** Whether the next cycle should still do the full cycle or refit that was asked of this one. */
  stillOwed: boolean;
}

export function failCycle(
  database: Database,
  lease: Lease,
  { kind, error, notes, stillOwed }: Failure,
): Promise<unknown> {
  return underLease(database, lease, (session) =>
    sql`
      with failed as (
        update matchloom.cycles
        set status = 'failed', finished_at = clock_timestamp(), progress = null, kind = ${kind}, ${storedWords(notes, error)}
        where id = ${lease.cycleId}
      )
      update matchloom.group_states
      set lease_token = null, claim_token = null, running_cycle_id = null, draft_fit = null,
          owed = case when ${stillOwed} or owed = 'upgrade' then owed end
      where group_id = ${lease.groupId}`.run(session),
  );
}

/** Shows the running cycle's fitted model to the workers that share it. */
export function shareFit(database: Database, claim: ClaimName, { text, allowances }: Fit): Promise<void> {
  return underClaim(database, claim, async (session) => {
    await sql`update matchloom.group_states set draft_fit = ${text} where group_id = ${claim.groupId}`.run(session);
    if (allowances) await saveAllowances(session, claim.groupId, 'draft_allowance', allowances);
  });
}
