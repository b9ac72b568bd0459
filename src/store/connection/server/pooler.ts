import type pg from 'pg';
import { MatchloomError } from '../../../core/errors.js';

/**
 * Refuses a pooler that hands one server session to several clients. It only asks, so nothing is left in a session for
 * the pooler's other clients to meet.
 */
export async function refuseSharedSessions(client: pg.Client, connectAnother: () => Promise<pg.Client>): Promise<void> {
  const own = await backendOf(client);
  // A pooler greets its clients with a process id of its own invention.
  if (own === (client as { processID?: number }).processID) return;

  const other = await connectAnother();
  try {
    const others = await backendOf(other);
    // In this order, both a pooler that reuses its last session and one that goes round them all give themselves away.
    const again = [await backendOf(other), await backendOf(client), await backendOf(client), await backendOf(other)];
    if (own !== others && again.join() === [others, own, own, others].join()) return;
  } finally {
    void other.end();
  }
  throw new MatchloomError({
    code: 'database-unsuitable',
    problem:
      'The database URL names a pooler in transaction mode, and matchloom needs sessions for its locks and LISTEN.',
    fix: 'Connect to Postgres directly, or through a pool in session mode (pool_mode = session in PgBouncer).',
  });
}

async function backendOf(client: pg.Client): Promise<number> {
  return (await client.query<{ pid: number }>('select pg_backend_pid() as pid')).rows[0].pid;
}
