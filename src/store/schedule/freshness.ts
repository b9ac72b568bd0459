import type { Settings } from '../../core/settings.js';
import type { Freshness } from '../../telemetry/group-gauges.js';
import type { Session } from '../connection/database.js';
import { PENDING_SINCE } from '../group-status.js';
import { GROUP_TABLES } from '../groups.js';
import { type Breaker, IS_BREAKER_OPEN } from './due-groups.js';

const SAMPLED_LISTS = 100;

/** Of published nodes, spread evenly over the group's keys. Null while no node could have a partner. */
const EMPTY_SHARE = `(
  select avg((coalesce(octet_length(listed), 0) = 0)::integer)::float8
  from generate_series(0, s.next_key - 1, ceil(greatest(s.next_key, 1) / ${SAMPLED_LISTS}.0)::integer) key
    cross join lateral (
      select slot, first_slot, metadata is not null and revision <= s.published_revision as is_published
      from matchloom.taken_nodes
      where slot >= s.first_slot + key order by slot limit 1
    ) node
    left join matchloom.lists using (slot)
  where node.first_slot = s.first_slot and is_published
    and case when s.bipartite then least(s.left_count, s.right_count) > 0 else s.left_count > 1 end)`;

/** One row for each of the `labelledGroups` oldest groups, and one with no names for the sum or the worst of the rest. */
export async function readFreshness(
  session: Session,
  settings: Breaker & Pick<Settings, 'labelledGroups'>,
): Promise<Freshness[]> {
  const unpublished = 'first_slot = s.first_slot and revision > s.published_revision';
  const { rows } = await session.query<Freshness>(
    `with each_group as (
       select row_number() over (order by g.created_at, g.id) <= $3 as labelled, d.name as domain, g.name, d.active,
         (select count(*) from matchloom.changes where group_id = g.id)
           + (select count(*) from matchloom.followed_changes where group_id = g.id)
           + (select count(*) from matchloom.taken_nodes where ${unpublished})
           + (select count(*) from matchloom.taken_exclusions where ${unpublished}) as pending,
         ${PENDING_SINCE} as pending_since, s.published_at, s.recall, coalesce(${IS_BREAKER_OPEN}, false) as is_open,
         ${EMPTY_SHARE} as empty_share,
         (select count(*) from matchloom.cycles
          where group_id = g.id and status = 'failed' and started_at > coalesce(s.published_at, '-infinity')) as failed
       from ${GROUP_TABLES} left join matchloom.schedules t on t.group_id = g.id
     )
     select case when labelled then domain else '' end as domain, case when labelled then name else '' end as group,
       sum(pending)::float8 as "pendingChanges",
       coalesce(extract(epoch from now() - min(pending_since) filter (where labelled or active)), 0)::float8
         as "pendingSeconds",
       extract(epoch from min(published_at))::float8 as "publishedAt", min(recall) as recall,
       max(failed) as "failedCycles", count(*) filter (where is_open and failed > 0) as "breakerOpen",
       max(empty_share) as "emptyShare",
       (not bool_or(active))::integer as paused
     from each_group group by 1, 2`,
    [settings.breakerFailures, settings.breakerPause, settings.labelledGroups],
  );
  return rows;
}
