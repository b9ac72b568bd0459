// A *follow* keeps a side's nodes, or some exclusions, equal to the rows of an application's table or view. Triggers on
// the *watched* tables queue the *key* of each row that is written, in the writer's own transaction. To *catch up* is to
// take keys from the queue, and then read their rows. A write that this reading misses commits later, and so does its
// key: nothing is lost, however transactions overlap. The triggers also add and remove what they can at once, but
// nothing depends on that.
import type { Database, Session } from '../connection/database.js';
import { isTransient, sqlState } from '../connection/faults.js';
import { sql } from '../sql.js';
import { isLockFault, shortenWaits } from './locks.js';

/** Short enough that a delete of the application's can wait for one. */
const BATCH_KEYS = 2000;

/** How often batches are halved to find the keys that fail, before all are taken to fail. */
const MOST_SPLITS = { locked: 40, unreadable: 400 };

export interface CatchUpOptions {
  /** Compare every row, whatever is queued. */
  full?: boolean;
  onKeys?: (count: number) => void;
}

/** Gives why the relation cannot be read, if it cannot. Its nodes then stay as they are. */
export async function catchUp(
  database: Database,
  follow: string,
  options: CatchUpOptions = {},
): Promise<string | undefined> {
  try {
    await queueAllIfNeeded(database, follow, options.full ?? false);
    await drain(database, follow, options);
    await sql`update matchloom.follows set failure = null where name = ${follow} and failure is not null`.run(database);
    return undefined;
  } catch (error) {
    if (!isLockFault(error) && (isTransient(error) || !sqlState(error))) throw error;
    const failure = isLockFault(error) ? undefined : (((error as Error).cause ?? error) as Error).message;
    await oweComparison(database, follow, failure);
    return failure;
  }
}

/** Two that catch up at once take turns, or the one that read first could write last. */
function inTurn<Value>(database: Database, follow: string, work: (session: Session) => Promise<Value>): Promise<Value> {
  return database.transaction(async (session) => {
    // The group first, so that a drop waits, and does not deadlock.
    await sql`select from matchloom.groups where id = (select group_id from matchloom.follows where name = ${follow})
              for key share`.run(session);
    await sql`select from matchloom.follows where name = ${follow} for no key update`.run(session);
    await shortenWaits(session);
    return work(session);
  });
}

function queueAllIfNeeded(database: Database, follow: string, full: boolean): Promise<void> {
  return inTurn(database, follow, async (session) => {
    // The shape is noted before the rows are read, so that a change between the two is seen next time.
    const { rowCount } = await sql`
      with asked as (delete from matchloom.queued_keys where follow = ${follow} and key is null returning 1)
      update matchloom.follows f set shape = matchloom.shape_of(f), seen_columns = array(
        select unnest(seen_columns) union
        select attname::text collate "default" from matchloom.found_relations join pg_catalog.pg_attribute on attrelid = relid
        where (follow, place) = (f.name, 0) and attnum > 0 and not attisdropped and attname <> all (key_columns))
      where name = ${follow} and (${full} or exists (select from asked) or shape is distinct from matchloom.shape_of(f))`.run(
      session,
    );
    if (rowCount === 0) return;
    await sql`select matchloom.note_relations(name), matchloom.queue_all_keys(f) from matchloom.follows f
              where name = ${follow}`.run(session);
  });
}

/** One key stands for all, so that the queue does not grow while the relation cannot be read. */
function oweComparison(database: Database, follow: string, failure: string | undefined): Promise<unknown> {
  return inTurn(database, follow, (session) =>
    sql`
      with taken as (delete from matchloom.queued_keys where follow = ${follow} returning queued_at),
           noted as (update matchloom.follows set failure = coalesce(${failure}, failure) where name = ${follow})
      insert into matchloom.queued_keys (follow, queued_at) select ${follow}, coalesce(min(queued_at), now()) from taken`.run(
      session,
    ),
  );
}

/** It ends with the keys that were queued when it began, however busy the application is. */
async function drain(database: Database, follow: string, { onKeys }: CatchUpOptions): Promise<void> {
  const [{ last }] = await sql<{ last: string | null }>`
    select max(queued_at)::text as last from matchloom.queued_keys where follow = ${follow}`.rows(database);
  if (last === null) return;
  const splitsLeft = { ...MOST_SPLITS };

  const sync = async (rows: string[]): Promise<void> => {
    // No index serves this test of the follow, so the rows are found by their places.
    const isInBatch = sql`ctid = any (${rows}::tid[]) and follow is not distinct from ${follow} and key is not null`;
    try {
      await inTurn(database, follow, async (session) => {
        const taken = await sql<{ key: string }>`
          delete from matchloom.queued_keys where ${isInBatch} returning key`.rows(session);
        await sql`select matchloom.sync_keys(f, ${[...new Set(taken.map(({ key }) => key))]}::text[])
                  from matchloom.follows f where name = ${follow}`.run(session);
      });
    } catch (error) {
      const fault = isLockFault(error) ? 'locked' : isFaultOfRow(error) ? 'unreadable' : undefined;
      if (!fault) throw error;
      if (rows.length > 1 && splitsLeft[fault]-- > 0) {
        await sync(rows.slice(0, rows.length >> 1));
        await sync(rows.slice(rows.length >> 1));
      } else if (fault === 'locked') {
        await sql`update matchloom.queued_keys set queued_at = ${last}::text::timestamptz + interval '1 microsecond'
                  where ${isInBatch}`.run(database);
      } else if (rows.length === 1) {
        await sql`
          with taken as (delete from matchloom.queued_keys where ${isInBatch} returning follow, key)
          insert into matchloom.rejected_keys select follow, left(key, 600), 'unreadable' from taken
          on conflict (follow, key) do update set fault = excluded.fault`.run(database);
      } else throw error;
    }
  };

  for (;;) {
    const batch = await database.transaction(async (session) => {
      // Statistics that have not seen a long queue would have it sorted whole for each batch.
      await session.query('set local enable_sort = off');
      return sql<{ row: string }>`
        select ctid::text as row from matchloom.queued_keys
        where follow = ${follow} and queued_at <= ${last}::text::timestamptz and key is not null
        order by queued_at limit ${BATCH_KEYS}`.rows(session);
    });
    if (batch.length === 0) return;
    await sync(batch.map(({ row }) => row));
    onKeys?.(batch.length);
  }
}

/** Such as a view's division by zero, a subquery with two rows, or a value past Postgres's own limits. */
function isFaultOfRow(error: unknown): boolean {
  return /^(21|22|54|P0)/.test(sqlState(error) ?? '');
}
