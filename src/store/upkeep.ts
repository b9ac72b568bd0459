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

/** Deletes what a writer that raced with the drop of its group left behind. It would keep staging from being truncated. */
export async function pruneStaging(database: Database): Promise<void> {
  await database.query(
    `with chunks as (
       delete from matchloom.staged_chunks c
       where not exists (select from matchloom.groups where id = c.group_id) returning batch
     )
     delete from matchloom.staged_lists where batch = any (array(select batch from chunks))`,
  );
}

/** Those of the ids that no group has. */
export async function droppedAmong(database: Database, groupIds: string[]): Promise<string[]> {
  const select = 'select unnest($1::text[]) as id except select id::text from matchloom.groups';
  return (await database.query<{ id: string }>(select, [groupIds])).rows.map(({ id }) => id);
}

/** Vacuums a server's tables that are a fifth dead. Its autovacuum runs only once a minute, which quick cycles outrun. */
export async function vacuumBloatedTables(database: Database): Promise<void> {
  const { rows } = await database.query<{ name: string }>(
    `select oid::regclass::text as name from pg_catalog.pg_class
     where relkind = 'r' and relnamespace = 'matchloom'::regnamespace
       and pg_stat_get_dead_tuples(oid) > 500 + pg_stat_get_live_tuples(oid) / 5`,
  );
  if (rows.length === 0) return;
  // Truncating a file takes a lock that would block readers.
  await database.query(`vacuum (skip_locked, truncate false) ${rows.map(({ name }) => name).join()}`);
}

const LEAST_VACUUMED_BYTES = 4 * 2 ** 20;

/** A key that was written many times needs only its oldest row. On a server this could race with a claim. */
const COMPACT_CHANGES = `
  delete from matchloom.changes where ctid = any (array(
    select ctid from (
      select ctid, row_number() over (partition by group_id, side, reference_id, matched_reference_id order by logged_at) as nth
      from matchloom.changes
    ) logged where nth > 1))`;

/** About where the log of a new database stands. There is nothing to vacuum in one. */
const FRESH_LOG = '0/1800000';

/**
 * The embedded database has no autovacuum, and never trims its write-ahead log unless told to. It forgets its counts
 * of dead rows when it closes, so this goes by how much of that log was written: half of the database's size.
 */
export async function vacuumEmbedded(database: Database, leastBytes = LEAST_VACUUMED_BYTES): Promise<void> {
  const { rowCount } = await database.query(
    `select from (select pg_current_wal_insert_lsn() - greatest(vacuumed_at, '${FRESH_LOG}') as written
                  from matchloom.upkeep) log
     where case when written > ${leastBytes} then written > pg_database_size(current_database()) / 2 end`,
  );
  if (rowCount === 0) return;
  await database.query(COMPACT_CHANGES);
  const { rows } = await database.query<{ name: string }>(
    `select oid::regclass::text as name from pg_catalog.pg_class where relkind = 'r' and pg_relation_size(oid) > 0`,
  );
  // One by one, so that others get the connection between.
  for (const { name } of rows) await database.query(`vacuum (analyze) ${name}`);
  await database.query('update matchloom.upkeep set vacuumed_at = pg_current_wal_insert_lsn()');
  await database.query('checkpoint');
}
