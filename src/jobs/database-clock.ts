// BullMQ passes its process's time into its SQL. One clock that ran an hour ahead would then stop every takeover for that
// hour. So each such parameter is replaced by the database's time. BullMQ is pinned, and a test holds this to its SQL.

const NOW = '(extract(epoch from clock_timestamp()) * 1000)::bigint';

/** By the function or table that a statement names: the parameter that is a time, and what stands in its place. */
export const TIME_PARAMETERS: [names: string, parameter: number, time: string][] = [
  ['FROM move_to_active(', 4, NOW],
  ['FROM move_to_completed_fetch(', 10, NOW],
  ['FROM move_to_failed_fetch(', 11, NOW],
  ['FROM move_stalled_jobs_to_wait(', 3, NOW],
  ['SELECT extend_lock(', 5, NOW],
  ['SET locked_until_ms =', 5, NOW],
  ['SELECT move_to_delayed(', 4, `${NOW} + $5::bigint`],
];

export function onDatabaseClock(sql: string): string {
  const found = TIME_PARAMETERS.find(([names]) => sql.includes(names));
  if (!found) return sql;
  const [, parameter, time] = found;
  // The parameter is still sent, so it must still be used.
  return sql.replaceAll(new RegExp(`\\$${parameter}\\b`, 'g'), (sent) => `(0 * ${sent}::bigint + ${time})`);
}
