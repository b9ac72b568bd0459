import { randomUUID } from 'node:crypto';
import { MatchloomError } from '../../core/errors.js';
import type { Progress } from '../../core/notes.js';
import type { Database, Session } from '../connection/database.js';
import type { CycleKind } from '../cycle-record.js';
import { fetchState, SELECT_STATE, type GroupState } from './group-state.js';

/** The right to write a group's lists. It ends when the group's lease token is cleared or replaced. */
export interface Lease {
  readonly groupId: string;
  readonly cycleId: string;
  readonly token: string;
}

export class LeaseLostError extends MatchloomError {
  override readonly name: string = 'LeaseLostError';

  constructor() {
    super({
      code: 'lease-lost',
      problem: 'This cycle has lost its turn: another took the group over, or the group was dropped.',
      fix: 'Nothing is lost. Its status shows the cycle that took over.',
    });
  }
}

export interface LeaseRequest {
  groupId: string;
  cycleId: string;
  /** An advisory lock that the caller holds, by which others can tell that its process lives. */
  lock: number;
  owed: GroupState['owed'];
  timeoutSeconds: number;
}

/** Begins a cycle, unless another is running in a process that lives and has been heard from lately. */
export function takeLease(database: Database, request: LeaseRequest): Promise<Lease | undefined> {
  const { groupId, lock, owed, timeoutSeconds } = request;
  return database.transaction(async (session) => {
    await lockState(database, session, groupId);
    const token = randomUUID();
    const rival = await session.query(
      `select from matchloom.group_states s join matchloom.cycles c on c.id = s.running_cycle_id
       where s.group_id = $1 and s.running_lock <> $2 and c.heartbeat_at > clock_timestamp() - make_interval(secs => $3)
         and exists (select from pg_catalog.pg_locks where locktype = 'advisory' and objsubid = 1
                     and (classid::bigint << 32 | objid::bigint) = s.running_lock)`,
      [groupId, lock, timeoutSeconds],
    );
    if (rival.rowCount > 0) return undefined;
    // A job may be run again after its cycle has published, and that record must stand.
    const done = await session.query(`select from matchloom.cycles where id = $1 and status = 'published'`, [
      request.cycleId,
    ]);
    const cycleId = done.rowCount > 0 ? randomUUID() : request.cycleId;
    await session.query(
      `with abandoned as (
         update matchloom.cycles set status = 'failed', finished_at = clock_timestamp(), progress = null,
           error = 'Its process died or stopped answering. The next cycle took up the work.'
         where id = (select running_cycle_id from matchloom.group_states where group_id = $1) and id <> $2
       ), begun as (
         insert into matchloom.cycles (id, group_id) values ($2, $1)
         on conflict (id) do update
         set status = 'running', finished_at = null, error = null, heartbeat_at = clock_timestamp()
       )
       update matchloom.group_states
       set lease_token = $3, claim_token = null, running_cycle_id = $2, running_lock = $4, owed = greatest(owed, $5) -- a refit is also full
       where group_id = $1`,
      [groupId, cycleId, token, lock, owed],
    );
    return { groupId, cycleId, token };
  });
}

/** Runs `work` in a transaction during which the lease cannot be lost. */
export function underLease<Value>(
  database: Database,
  lease: Lease,
  work: (session: Session, state: GroupState) => Promise<Value>,
): Promise<Value> {
  return database.transaction(async (session) => {
    const state = await lockState(database, session, lease.groupId);
    if (state.leaseToken !== lease.token) throw new LeaseLostError();
    return work(session, state);
  });
}

/** Says that the cycle lives, and how far it is. False if it has lost its lease, other than by publishing. */
export async function renewLease(
  session: Session,
  lease: Lease,
  kind: CycleKind | undefined,
  progress: Progress | undefined,
): Promise<boolean> {
  const { rowCount } = await session.query(
    `with renewed as (
       update matchloom.cycles set heartbeat_at = clock_timestamp(), kind = $2, progress = $3::text::json
       where id = $1 and status = 'running'
     )
     select from matchloom.cycles c join matchloom.group_states s using (group_id)
     where c.id = $1 and (s.lease_token = $4 or c.status = 'published')`,
    [lease.cycleId, kind ?? null, progress ? JSON.stringify(progress) : null, lease.token],
  );
  return rowCount > 0;
}

export interface Failure {
  kind: CycleKind | undefined;
  error: string;
  notes: string;
  /** Whether the next cycle should still do the full cycle or refit that was asked of this one. */
  stillOwed: boolean;
}

export function failCycle(database: Database, lease: Lease, failure: Failure): Promise<unknown> {
  return underLease(database, lease, (session) =>
    session.query(
      `with failed as (
         update matchloom.cycles set status = 'failed', finished_at = clock_timestamp(), progress = null,
           kind = $3, error = $4, notes = $5::text::json
         where id = $2
       )
       update matchloom.group_states
       set lease_token = null, claim_token = null, running_cycle_id = null, draft_fit = null,
           owed = case when $6 or owed = 'upgrade' then owed end
       where group_id = $1`,
      [lease.groupId, lease.cycleId, failure.kind ?? null, failure.error, failure.notes, failure.stillOwed],
    ),
  );
}

/** Shows the running cycle's fitted model to the workers that share it. */
export function shareFit(database: Database, lease: Lease, fit: string): Promise<unknown> {
  return underLease(database, lease, (session) =>
    session.query('update matchloom.group_states set draft_fit = $2 where group_id = $1', [lease.groupId, fit]),
  );
}

/** A process that freezes while it holds the lock is cut off after this long, so that another can take over. */
const FROZEN_AFTER = '20s';

/** The weak lock on the group lets nodes be written, and makes a drop wait instead of deadlock. */
async function lockState(database: Database, session: Session, groupId: string): Promise<GroupState> {
  // The embedded database has no other process to wait for, and could not survive being cut off.
  const patience = database.driver.embedded ? '0' : FROZEN_AFTER;
  await session.query(`set local work_mem = '64MB'; set local idle_in_transaction_session_timeout = '${patience}'`);
  return fetchState(session, groupId, `${SELECT_STATE} for key share of g for no key update of s`);
}
