// What may have to be hidden from the published lists. The migration 2-hidings.ts explains the table.
import type { Session } from './connection/database.js';
import { type Sql, sql } from './sql.js';

/** For the statement that empties the change log, so that it marks those of the very changes that it takes. */
export function claimHidings(groupId: string, leavesNothingInLog: Sql): Sql {
  return sql`update matchloom.hidings set is_claimed = true
             where group_id = ${groupId} and not is_claimed and ${leavesNothingInLog}`;
}

/** For the transaction that publishes lists which lack what was claimed. */
export function forgetHidings(session: Session, groupId: string): Promise<unknown> {
  return sql`delete from matchloom.hidings where group_id = ${groupId} and is_claimed`.run(session);
}
