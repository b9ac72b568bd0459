// BullMQ passes its process's time into its SQL. One clock that ran an hour ahead would then stop every takeover for that
// hour. So each such parameter is replaced by the database's time. BullMQ is pinned, and a test holds this to its SQL.

const NOW = '(extract(epoch from clock_timestamp()) * 1000)::bigint';

/** Words that only one statement has, and its parameter that is the time. */
export const TIME_PARAMETERS: [names: string, parameter: number][] = [
  ['FROM move_to_active(', 4],
  ['FROM move_to_completed_fetch(', 10],
  ['FROM move_to_failed_fetch(', 11],
  ['FROM move_stalled_jobs_to_wait(', 3],
  ['SELECT extend_lock(', 5],
  ['SET locked_until_ms =', 5],
];

export function onDatabaseClock(sql: string): string {
  const found = TIME_PARAMETERS.find(([names]) => sql.includes(names));
  if (!found) return sql;
  const [, parameter] = found;
  // The parameter is still sent, so it must still be used.
  return sql.replaceAll(new RegExp(`\\$${parameter}\\b`, 'g'), (sent) => `(0 * ${sent}::bigint + ${NOW})`);
}
