import type { Settings } from '../../core/settings.js';
import type { Session } from '../connection/database.js';
import { GROUP_TABLES } from '../groups.js';

export type Breaker = Pick<Settings, 'breakerFailures' | 'breakerPause'>;

/** A group whose cycle is to run now. */
export interface DueGroup {
  groupId: string;
  group: string;
  domainId: string;
  domain: string;
  /** The id of the cycle that was asked for, if one was. */
  requestId: string | null;
  /** False too for a request whose cycle was begun before, and cut short. */
  isNewRequest: boolean;
  owed: 'full' | 'refit' | null;
  /** The cycles that have failed in a row before this one. */
  failures: number;
  /** Its last cycle was never seen to its end: its process died or was stopped, or lost the database. */
  wasCutShort: boolean;
}

// These fragments read GROUP_TABLES and "schedules t", and take the breaker's settings as $1 and $2.

const IS_ERASING = 'exists (select from matchloom.erasures where group_id = g.id)';

/** An erasure does not wait for a paused domain. */
const IS_SCHEDULED = `(d.active or ${IS_ERASING})`;

const IS_STALE = `(
  s.claimed_revision > s.published_revision or s.owed is not null or g.model_version <> s.fitted_model_version
  or s.due_at <= now() or exists (select from matchloom.changes where group_id = g.id)
  or exists (select from matchloom.followed_changes where group_id = g.id) or ${IS_ERASING})`;

/** Any published cycle, and any new model, starts the count again. */
const FAILURES = `case when t.tried_model_version = g.model_version
  and t.tried_at > coalesce(s.published_at, '-infinity') then t.tries else 0 end`;

/** The circuit breaker is open. Once the pause is over, one cycle is let through; so is one after a write that may mend it. */
export const IS_BREAKER_OPEN = `(${FAILURES} >= $1 and t.tried_at > now() - make_interval(secs => $2)
  and not (t.failed_on_input and exists (select from matchloom.changes where group_id = g.id)))`;

/** A new request passes the breaker. One that was begun, and so may have killed its process, does not. */
const DUE_GROUPS = `${GROUP_TABLES}
  join matchloom.schedules t on t.group_id = g.id
  left join (matchloom.requests r join matchloom.cycles c on c.id = r.cycle_id and c.status = 'running')
    on r.group_id = g.id
  where (r.waiting or not ${IS_BREAKER_OPEN}
         and (r.cycle_id is not null or ${IS_SCHEDULED} and (t.in_hand or t.due and ${IS_STALE})))`;

/** Makes each group with changes in an active domain due. A group that is being dropped is not waited for. */
export async function markGroupsDue(session: Session): Promise<void> {
  await session.query(
    `insert into matchloom.schedules (group_id, due)
     select g.id, true from ${GROUP_TABLES} left join matchloom.schedules t on t.group_id = g.id
     where ${IS_SCHEDULED} and t.due is not true and ${IS_STALE} order by g.id for key share of g skip locked
     on conflict (group_id) do update set due = true`,
  );
}

/** The ids of the domains that have a due group. */
export async function listDueDomains(session: Session, breaker: Breaker): Promise<string[]> {
  const { rows } = await session.query<{ id: string }>(`select distinct d.id from ${DUE_GROUPS}`, [
    breaker.breakerFailures,
    breaker.breakerPause,
  ]);
  return rows.map(({ id }) => id);
}

/** Takes the group of a domain that has gone longest without a cycle, leaving out the groups that are `busy`. */
export async function takeDueGroup(
  session: Session,
  breaker: Breaker,
  domainId: string,
  busy: string[],
): Promise<DueGroup | undefined> {
  const { rows } = await session.query<DueGroup>(
    `with next as (
       select g.id, g.name, d.name as domain, g.model_version, r.cycle_id, r.waiting, t.in_hand,
              ${FAILURES} as failures
       from ${DUE_GROUPS} and d.id = $3 and g.id <> all ($4::uuid[])
       -- A request counts as a minute's wait: it mostly goes first, yet cannot starve the schedule.
       order by coalesce(t.tried_at, g.created_at) - interval '1 minute' * (r.cycle_id is not null)::integer, r.waiting
       limit 1
     ), tried as (
       update matchloom.schedules
       set due = false, in_hand = true, tries = failures + 1, tried_at = now(), tried_model_version = model_version,
           failed_on_input = false
       from next where group_id = next.id
     ), request as (
       update matchloom.requests r set waiting = false from next where r.cycle_id = next.cycle_id returning r.owed
     ), started as (
       update matchloom.cycles c set started_at = clock_timestamp() from next, matchloom.requests r
       where c.id = next.cycle_id and r.cycle_id = c.id and r.waiting
     )
     select id as "groupId", name as group, $3 as "domainId", domain, cycle_id as "requestId", failures,
            waiting is true as "isNewRequest", in_hand as "wasCutShort", (select owed from request)
     from next`,
    [breaker.breakerFailures, breaker.breakerPause, domainId, busy],
  );
  return rows[0];
}

/** The breaker's pause is counted from now. A cycle that resumed another has left the later changes, so its group is due again. */
export async function settleGroup(
  session: Session,
  { groupId, requestId }: DueGroup,
  outcome: 'published' | 'resumed' | 'failed' | 'failed on input',
): Promise<void> {
  await session.query(
    `with served as (delete from matchloom.requests where cycle_id = $2),
     unrecorded as (
       update matchloom.cycles set status = 'failed', finished_at = clock_timestamp(), progress = null,
         error = 'It failed before it could record why. See the log of the service.'
       where id = $2 and status = 'running'
     )
     update matchloom.schedules
     set in_hand = false, due = due or $3 = 'resumed', tries = case when $3 like 'failed%' then tries else 0 end,
         failed_on_input = $3 = 'failed on input', tried_at = now()
     where group_id = $1`,
    [groupId, requestId, outcome],
  );
}

/** Taking a group counts a try against it. That is taken back while it has to wait, or if it is stopped. */
export async function countTry(session: Session, { groupId, failures }: DueGroup, counts: boolean): Promise<void> {
  const tries = failures + Number(counts);
  await session.query('update matchloom.schedules set tries = $2 where group_id = $1', [groupId, tries]);
}
