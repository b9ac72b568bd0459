// A cycle's reads and writes are fenced: each checks, in its own transaction, that the cycle's token still stands.
import { MatchloomError } from '../../core/errors.js';
import type { Database, Session } from '../connection/database.js';
import { sql, type Sql } from '../sql.js';
import { fetchState, SELECT_STATE, type GroupState } from './group-state.js';

/** The right to run a group's cycle. It ends when the group's lease token is cleared or replaced. */
export interface Lease {
  readonly groupId: string;
  readonly cycleId: string;
  readonly token: string;
}

/** A claim ends with its lease. A database that has gone back in time may hold the lease, and yet lack the claim. */
export type ClaimName = Pick<GroupState, 'groupId' | 'claimToken'>;

export class LeaseLostError extends MatchloomError {
  override readonly name: string = 'LeaseLostError';

  constructor() {
    super({
      code: 'lease-lost',
      problem:
        'This cycle has lost its lease: another took the group over, the group was dropped, or the database went back to an earlier copy.',
      fix: "The next cycle makes the lists. The group's status shows whether one has run.",
    });
  }
}

type Writes<Value> = (session: Session, state: GroupState) => Promise<Value>;

/** Runs `write` in a transaction during which the lease cannot be lost. */
export function underLease<Value>(database: Database, lease: Lease, write: Writes<Value>): Promise<Value> {
  return fenced(database, lease.groupId, (state) => state.leaseToken === lease.token, write);
}

/** Runs `write` in a transaction during which the claim cannot be lost. */
export function underClaim<Value>(database: Database, claim: ClaimName, write: Writes<Value>): Promise<Value> {
  return fenced(database, claim.groupId, (state) => state.claimToken === claim.claimToken, write);
}

/** A condition that takes no lock. */
export function claimHolds({ groupId, claimToken }: ClaimName): Sql {
  return sql`exists (select from matchloom.group_states where group_id = ${groupId} and claim_token = ${claimToken})`;
}

/** Runs `read` at a moment at which the claim holds, so that it sees the nodes and lists that the claim saw. */
export function readUnderClaim<Value>(
  database: Database,
  claim: ClaimName,
  read: (session: Session) => Promise<Value>,
): Promise<Value> {
  return database.transaction(async (session) => {
    if ((await sql`select where ${claimHolds(claim)}`.run(session)).rowCount === 0) throw new LeaseLostError();
    return read(session);
  }, 'repeatable read, read only');
}

function fenced<Value>(
  database: Database,
  groupId: string,
  holds: (state: GroupState) => boolean,
  write: Writes<Value>,
): Promise<Value> {
  return database.transaction(async (session) => {
    const state = await lockState(database, session, groupId);
    if (!holds(state)) throw new LeaseLostError();
    return write(session, state);
  });
}

/** A process that freezes while it holds the lock is cut off after this long, so that another can take over. */
const FROZEN_AFTER = '20s';

/** The weak lock on the group lets nodes be written, and makes a drop wait instead of deadlock. */
export async function lockState(database: Database, session: Session, groupId: string): Promise<GroupState> {
  // The embedded database has no other process to wait for, and could not survive being cut off.
  const timeout = database.driver.embedded ? '0' : FROZEN_AFTER;
  await session.query(`set local work_mem = '64MB'; set local idle_in_transaction_session_timeout = '${timeout}'`);
  return fetchState(session, groupId, `${SELECT_STATE} for key share of g for no key update of s`);
}
