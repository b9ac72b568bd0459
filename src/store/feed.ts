import { LIMITS } from '../core/limits.js';
import type { Side } from '../core/node-table.js';
import type { Session } from './connection/database.js';
import { sql } from './sql.js';

export interface FeedRow {
  on: boolean;
  latest: number;
  /** Rows up to this position may be gone. */
  pruned: number;
}

export interface ListChangeRow {
  position: number;
  side: Side;
  referenceId: string;
  added: string[];
  removed: string[];
  cycleId: string;
}

/** Returns the latest position. */
export async function setFeed(session: Session, groupId: string, on: boolean): Promise<number> {
  const [{ latest }] = await sql<{ latest: number }>`select matchloom.set_feed(${groupId}, ${on}) as latest`.rows(
    session,
  );
  return latest;
}

export async function readFeed(session: Session, groupId: string): Promise<FeedRow> {
  const [feed] = await sql<FeedRow>`
    select active as on, latest_position as latest, pruned_position as pruned
    from matchloom.feeds where group_id = ${groupId}`.rows(session);
  return feed ?? { on: false, latest: 0, pruned: 0 };
}

/** The page ends early with the row that takes it past `LIMITS.pageBytes`. */
export function readListChanges(
  session: Session,
  groupId: string,
  after: number,
  limit: number,
): Promise<ListChangeRow[]> {
  return sql<ListChangeRow>`
    select position, side, reference_id as "referenceId", to_json(added) as added, to_json(removed) as removed,
           processing_cycle_id as "cycleId"
    from (
      select *, sum(octet_length((added || removed)::text))
                  over (order by position rows between unbounded preceding and 1 preceding) as bytes_before
      from (select * from matchloom.list_changes where group_id = ${groupId} and position > ${after}
            order by position limit ${limit}) page
    ) counted where coalesce(bytes_before, 0) < ${LIMITS.pageBytes} order by position`.rows(session);
}

/** Deletes each feed's rows up to the first that is within the retention. A feed that is being written waits its turn. */
export async function pruneFeeds(session: Session, retentionDays: number): Promise<void> {
  await sql`
    with ends as (
      select group_id, pruned_position as start, coalesce((
        select position - 1 from matchloom.list_changes c
        where c.group_id = f.group_id and position > f.pruned_position
          and changed_at >= now() - make_interval(secs => ${retentionDays * 86_400})
        order by position limit 1), latest_position) as last
      from matchloom.feeds f where latest_position > pruned_position for no key update skip locked
    ), moved as (
      update matchloom.feeds f set pruned_position = last from ends where f.group_id = ends.group_id and last > start
    )
    delete from matchloom.list_changes where ctid = any (array(
      select old.ctid from ends, lateral (
        select ctid from matchloom.list_changes c
        where c.group_id = ends.group_id and position > start and position <= last offset 0) old))`.run(session);
}
