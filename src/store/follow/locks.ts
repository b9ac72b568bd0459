import { sleepSeconds } from '../../core/abort.js';
import type { Database, Session } from '../connection/database.js';
import { sqlState } from '../connection/faults.js';

const WAIT_SECONDS = 0.1;
const PAUSE_SECONDS = 0.4;

export function isLockFault(error: unknown): boolean {
  return ['55P03', '40P01'].includes(sqlState(error) ?? '');
}

/** The rest of the transaction waits only a moment for each lock, since the application's statements queue up behind it. */
export function shortenWaits(session: Session): Promise<unknown> {
  return session.query(`set local lock_timeout = ${WAIT_SECONDS * 1000}`);
}

/** Tries a transaction with short waits again and again, for `seconds` in all. */
export async function whenTablesAreFree<Value>(
  database: Database,
  { seconds, signal = new AbortController().signal }: { seconds: number; signal?: AbortSignal },
  work: (session: Session) => Promise<Value>,
): Promise<Value> {
  for (let waited = WAIT_SECONDS; ; waited += WAIT_SECONDS + PAUSE_SECONDS) {
    try {
      return await database.transaction((session) => shortenWaits(session).then(() => work(session)));
    } catch (error) {
      if (!isLockFault(error) || waited >= seconds) throw error;
    }
    await sleepSeconds(PAUSE_SECONDS, signal);
  }
}
