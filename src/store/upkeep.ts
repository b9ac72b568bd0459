import type { Database } from './connection/database.js';

/** Deletes the cycles, and with them the participation history, that are past their retention. A group keeps its newest. */
export async function pruneHistory(database: Database, retentionDays: number): Promise<void> {
  await database.query(
    `delete from matchloom.cycles where id = any (array(
       select id from matchloom.cycles c
       where status <> 'running' and started_at < now() - make_interval(secs => $1)
         and started_at < (select max(started_at) from matchloom.cycles where group_id = c.group_id)
       for update skip locked))`,
    [retentionDays * 86_400],
  );
}

/**
 * Vacuums the tables that are a fifth dead. A server's autovacuum looks only once a minute, which quick cycles
 * outrun. The embedded database has none, takes no statistics, and never trims its write-ahead log unless told to.
 */
export async function vacuumWornTables(database: Database): Promise<void> {
  const { embedded } = database.driver;
  if (embedded) await database.query('select pg_stat_force_next_flush()');
  const { rows } = await database.query<{ name: string }>(
    `select oid::regclass::text as name from pg_catalog.pg_class
     where relkind = 'r' and ($1 or relnamespace = 'matchloom'::regnamespace)
       and (pg_stat_get_dead_tuples(oid) > 500 + pg_stat_get_live_tuples(oid) / 5
            or $1 and pg_stat_get_mod_since_analyze(oid) > 500 + reltuples)`,
    [embedded],
  );
  if (rows.length === 0) return;
  // Truncating a file takes a lock that would block readers.
  const options = embedded ? 'analyze' : 'skip_locked, truncate false';
  await database.query(`vacuum (${options}) ${rows.map(({ name }) => name).join()}`);
  if (embedded) await database.query('checkpoint');
}
