import type { Session } from '../connection/database.js';
import type { GroupState } from './group-state.js';

/** The nodes that the published lists were made from, or those that the newest claim took. */
export type Moment = 'published' | 'claimed';

/** For how many revisions a deletion is remembered. A snapshot that is further behind cannot be caught up. */
export const REVISIONS_KEPT = 256;

/** A group's nodes as one claim left them. The number comes again after a failover or a restore; the token never does. */
export interface Revision {
  readonly number: number;
  readonly token: string | null;
}

export function revisionAt(state: GroupState, moment: Moment): Revision {
  return { number: state[`${moment}Revision`], token: state[`${moment}RevisionToken`] };
}

/** Whether the revision is part of this database's history, and recent enough to be caught up from. */
export async function isKnownRevision(session: Session, groupId: string, revision: Revision): Promise<boolean> {
  const sql = 'select from matchloom.revisions where group_id = $1 and revision = $2 and token = $3';
  return (await session.query(sql, [groupId, revision.number, revision.token])).rowCount > 0;
}

export async function countChangedNodes(session: Session, { firstSlot }: GroupState, since: number): Promise<number> {
  const sql = 'select count(*) from matchloom.taken_nodes where first_slot = $1 and revision > $2';
  return (await session.query<{ count: number }>(sql, [firstSlot, since])).rows[0].count;
}

/** SQL for what a column of a taken row held at `moment`. */
export function valueAt(state: GroupState, moment: Moment, column: 'metadata' | 'barred'): string {
  if (revisionAt(state, moment).number === state.claimedRevision) return column;
  return `case when revision > ${state.publishedRevision} then published_${column} else ${column} end`;
}
