import { barredPairs } from '../barred.js';
import { entrySql } from '../list-entries.js';
import { raw } from '../sql.js';
import { MOST_HIDINGS } from './2-hidings.js';

const BARRED = barredPairs({ groupId: raw('of_group'), side: raw('of_side'), bipartite: raw('state.bipartite') });

const { key, score } = entrySql('list.listed', 'at');

/**
 * A list is first rid of what is hidden, which for most takes one look into `hidings`. An entry's rank is then its
 * place, and its id is looked up only if the entry is returned. As in version 1, lookups are scalar subqueries or are
 * fenced by OFFSET 0, so that no statistics can turn them into scans.
 */
export const LIST_READS = `
-- A list's entries, less those that are hidden. It is a function so that a read need not plan it. Whoever may read the
-- view must be able to call it, so it answers only to the group's private token, which the view passes.
create function matchloom.visible_entries(token uuid, of_group uuid, of_side text, of_id text, listed bytea) returns bytea
language plpgsql stable parallel safe security definer set search_path = pg_catalog, pg_temp
set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_bitmapscan = off set jit = off as $$
declare
  state record;
  gone text[] := ${suspectsOf(`''`)};
  excluded text[] := ${suspectsOf('of_id')};
  are_all_suspects boolean := '' = any (gone || excluded) or cardinality(gone || excluded) > ${MOST_HIDINGS};
  partner_side text;
  keys integer[];
begin
  select first_slot, bipartite into strict state from matchloom.group_states where group_id = of_group and lists_token = token;
  partner_side := case when state.bipartite and of_side = 'left' then 'right' else 'left' end;
  if not are_all_suspects then
    keys := array(
      select (slot - first_slot)::integer from unnest(gone || excluded) id, lateral (
        select * from matchloom.taken_nodes where (group_id, side, reference_id) = (of_group, partner_side, id) offset 0) t);
  end if;
  return (
    select coalesce(string_agg(substr(list.listed, at + 1, 8), '' order by at), '')
    from (select visible_entries.listed) list, generate_series(0, length(list.listed) - 8, 8) at
    where not are_all_suspects and ${key} <> all (keys) or (
      select true from matchloom.taken_nodes partner
      where slot = state.first_slot + ${key}
        and (gone = '{}' or (select true from matchloom.nodes n
                             where (n.group_id, n.side, n.reference_id) = (of_group, partner_side, partner.reference_id)))
        and (excluded = '{}' or (select true from (${BARRED.compile().text}) barred
                                 where (owner_id, partner_id) = (of_id, partner.reference_id) limit 1) is null)));
end $$;
grant execute on function matchloom.visible_entries to public;

create view matchloom.visible_lists as
select owner.group_id, owner.side, owner.reference_id, list.*
from matchloom.nodes owner
cross join lateral (
  select l.cycle_id, l.matched_at, t.first_slot,
    -- The concatenation fetches a long list once, not once for each byte read.
    case when (select true from matchloom.hidings h
               where h.group_id = owner.group_id and h.owner_id in ('', owner.reference_id) limit 1)
         then matchloom.visible_entries((select lists_token from matchloom.group_states s where s.group_id = owner.group_id),
                                        owner.group_id, owner.side, owner.reference_id, l.listed || ''::bytea)
         else l.listed || ''::bytea end as listed
  from matchloom.taken_nodes t
  cross join lateral (select * from matchloom.lists where slot = t.slot offset 0) l
  where (t.group_id, t.side, t.reference_id) = (owner.group_id, owner.side, owner.reference_id)
  offset 0
) list;

create or replace view matchloom.potential_matches as
select
  -- A hash of the pair, marked as a version 8 UUID.
  overlay(overlay(left(encode(sha256(convert_to(
    concat_ws(':', list.group_id, list.side, length(list.reference_id), list.reference_id, ${partnerId()}),
    'UTF8')), 'hex'), 32) placing '8' from 13) placing '8' from 17)::uuid as id,
  list.group_id,
  g.domain_id,
  list.cycle_id as processing_cycle_id,
  list.side,
  list.reference_id,
  -- In the database's own collation, so that a join to an application's table can use that table's index.
  ${partnerId()} collate "default" as matched_reference_id,
  ${score} / 1000000::double precision as compatibility_score,
  at / 8 + 1 as rank,
  list.matched_at
from matchloom.visible_lists list
join matchloom.groups g on g.id = list.group_id
cross join generate_series(0, length(list.listed) - 8, 8) at;

drop function matchloom.read_list;
-- It gives keys, and the published revision by which a reader can tell whose they are. See store/partner-ids.ts.
create function matchloom.read_list(of_domain text, of_group text, of_side text, of_id text, skipped integer, most integer,
                                    known_revision integer, known_token uuid)
returns table (entries bytea, pending boolean, revision json)
language plpgsql stable
set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_bitmapscan = off set jit = off as $$
#variable_conflict use_column
declare
  state record;
begin
  select g.id, g.partition, s.first_slot, s.published_revision,
         (select token from matchloom.revisions r where (r.group_id, r.revision) = (g.id, s.published_revision)) as token,
         s.fitted_model_version is distinct from g.model_version or s.owed is not distinct from 'upgrade' as awaits_fit into state
  from matchloom.groups g join matchloom.group_states s on s.group_id = g.id
  where g.domain_id = (select id from matchloom.domains where name = of_domain) and g.name = of_group;

  select coalesce((select substr(listed, 8 * skipped + 1, 8 * most) from matchloom.visible_lists
                   where (group_id, side, reference_id) = (state.id, of_side, of_id)), ''),
         state.awaits_fit or
         -- As in placed_nodes, so that a node which a partition leaves out is not pending for good.
         case when state.partition is null or matchloom.side_of_role(state.partition, n.metadata) = n.side then n.metadata::text end
         is distinct from (
           select case when t.revision > state.published_revision then t.published_metadata else t.metadata end
           from matchloom.taken_nodes t where (t.group_id, t.side, t.reference_id) = (state.id, of_side, of_id))
  into entries, pending from matchloom.nodes n where (n.group_id, n.side, n.reference_id) = (state.id, of_side, of_id);
  if not found then return; end if;

  if state.token is distinct from known_token then
    revision := json_build_object(
      'groupId', state.id, 'firstSlot', state.first_slot, 'number', state.published_revision, 'token', state.token,
      'followsKnown', known_revision < state.published_revision and exists (
        select from matchloom.revisions r where (r.group_id, r.revision, r.token) = (state.id, known_revision, known_token)));
  end if;
  return next;
end $$;
`;

function suspectsOf(ownerId: string): string {
  return `array(select partner_id from matchloom.hidings h
                where (h.group_id, h.owner_id) = (of_group, ${ownerId}) limit ${MOST_HIDINGS + 1})`;
}

function partnerId(): string {
  return `(select reference_id from matchloom.taken_nodes where slot = list.first_slot + ${key})`;
}
