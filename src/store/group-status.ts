import { IS_IN_FORCE } from './barred.js';
import type { Model } from '../model/model.js';
import type { Session } from './connection/database.js';
import { CYCLE_COLUMNS, type CycleRecord } from './cycle-record.js';
import { GROUP_COLUMNS, GROUP_TABLES, type GroupRow } from './groups.js';

export interface StatusRow extends GroupRow {
  previousModel: Model | null;
  leftNodes: number;
  rightNodes: number;
  exclusions: number;
  pendingChanges: number;
  pendingSince: Date | null;
  dueAt: Date | null;
  isPastDue: boolean;
  publishedAt: Date | null;
  recall: number | null;
  /** Its lists were made by an earlier release. */
  isUpgradeOwed: boolean;
  isFollowing: boolean;
  pendingErasures: number;
}

/** When the oldest change was made that the lists of a row of `GROUP_TABLES` lack. */
export const PENDING_SINCE = `least(
  case when s.due_at <= now() then s.due_at end,
  (select min(logged_at) from matchloom.changes where group_id = g.id),
  (select min(logged_at) from matchloom.followed_changes where group_id = g.id),
  (select min(asked_at) from matchloom.erasures where group_id = g.id),
  (select min(started_at) from matchloom.cycles
   where group_id = g.id and s.claimed_revision > s.published_revision and status <> 'published'
     and started_at > coalesce(s.published_at, '-infinity'))
)`;

/** Of one group of a domain, or of them all. A change is pending while it is in the log, or claimed but unpublished. */
export async function readStatuses(session: Session, domain: string, name?: string): Promise<StatusRow[]> {
  const unpublished = 'first_slot = s.first_slot and revision > s.published_revision';
  const { rows } = await session.query<StatusRow>(
    `select ${GROUP_COLUMNS}, s.published_at as "publishedAt", s.recall,
       (select model from matchloom.previous_models where group_id = g.id) as "previousModel",
       s.due_at as "dueAt", s.due_at <= now() is true as "isPastDue",
       s.owed is not distinct from 'upgrade' as "isUpgradeOwed",
       exists (select from matchloom.follows where group_id = g.id) as "isFollowing",
       (select count(distinct (reference_id, ends)) from matchloom.erasures where group_id = g.id) as "pendingErasures",
       (select count(*) from matchloom.nodes where group_id = g.id and side = 'left') as "leftNodes",
       (select count(*) from matchloom.nodes where group_id = g.id and side = 'right') as "rightNodes",
       (select count(*) from (select distinct reference_id, matched_reference_id from matchloom.exclusions
                             where group_id = g.id and ${IS_IN_FORCE.compile().text}) pairs) as exclusions,
       (select count(*) from (
          select side, reference_id, matched_reference_id from matchloom.changes where group_id = g.id
          union select side, reference_id, matched_reference_id from matchloom.followed_changes where group_id = g.id
          union select side, reference_id, null from matchloom.taken_nodes where ${unpublished}
          union select null, reference_id, matched_reference_id from matchloom.taken_exclusions where ${unpublished}
        ) keys) as "pendingChanges",
       ${PENDING_SINCE} as "pendingSince"
     from ${GROUP_TABLES} where d.name = $1 and ($2::text is null or g.name = $2) order by g.name`,
    [domain, name ?? null],
  );
  return rows;
}

export async function readLastCycles(session: Session, groupIds: string[]): Promise<CycleRecord[]> {
  const { rows } = await session.query<CycleRecord>(
    `select last.* from unnest($1::uuid[]) wanted cross join lateral (
       select ${CYCLE_COLUMNS} from matchloom.cycles c where group_id = wanted order by started_at desc limit 1
     ) last`,
    [groupIds],
  );
  return rows;
}

/** Newest first, from behind the cycle `after`. */
export async function readCycles(
  session: Session,
  groupId: string,
  { after, limit }: { after?: string; limit: number },
): Promise<CycleRecord[]> {
  const { rows } = await session.query<CycleRecord>(
    `select ${CYCLE_COLUMNS} from matchloom.cycles c
     where group_id = $1 and ($2::text is null or (started_at, id) < (
       select started_at, id from matchloom.cycles where group_id = $1 and id::text = $2))
     order by started_at desc, id desc limit $3`,
    [groupId, after ?? null, limit],
  );
  return rows;
}

export async function findCycle(session: Session, groupId: string, id: string): Promise<CycleRecord | undefined> {
  if (!/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(id)) return undefined;
  const sql = `select ${CYCLE_COLUMNS} from matchloom.cycles c where group_id = $1 and id = $2`;
  return (await session.query<CycleRecord>(sql, [groupId, id])).rows[0];
}
