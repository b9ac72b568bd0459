import { barredPairs } from '../barred.js';
import { entrySql } from '../list-entries.js';
import { raw } from '../sql.js';
import { MOST_HIDINGS } from './2-hidings.js';

const BARRED = barredPairs({
  groupId: raw('owner.group_id'),
  side: raw('owner.side'),
  bipartite: raw('list.bipartite'),
});

const { key, score } = entrySql('list.listed', 'at');

/**
 * A list is first rid of what is hidden, which for most takes one look into `hidings`. An entry's rank is then its
 * place, and its id is looked up only if the entry is returned. As in version 1, lookups are scalar subqueries or are
 * fenced by OFFSET 0, so that no statistics can turn them into scans.
 */
export const LIST_READS = `
create view matchloom.visible_lists as
select owner.group_id, owner.side, owner.reference_id, visible.*
from matchloom.nodes owner
cross join lateral (
  select list.cycle_id, list.matched_at, list.first_slot,
    case when cardinality(suspects.keys) = 0 then list.listed else (
      select coalesce(string_agg(substr(list.listed, at + 1, 8), '' order by at), '')
      from generate_series(0, length(list.listed) - 8, 8) at
      where not suspects.are_all and ${key} <> all (suspects.keys) or (
        select true from matchloom.taken_nodes partner
        where slot = list.first_slot + ${key}
          and (select true from matchloom.nodes n
               where (n.group_id, n.side, n.reference_id) = (owner.group_id, partner.side, partner.reference_id))
          and (not suspects.may_be_barred or (
            select true from (${BARRED.compile().text}) barred
            where (owner_id, partner_id) = (owner.reference_id, partner.reference_id) limit 1) is null))
    ) end as listed
  from (
    -- The concatenation fetches a long list once, not once for each byte read.
    select l.cycle_id, l.matched_at, l.listed || ''::bytea as listed, t.first_slot,
           (select bipartite from matchloom.group_states s where s.group_id = owner.group_id) as bipartite
    from matchloom.taken_nodes t
    cross join lateral (select * from matchloom.lists where slot = t.slot offset 0) l
    where (t.group_id, t.side, t.reference_id) = (owner.group_id, owner.side, owner.reference_id)
    offset 0
  ) list
  cross join lateral (
    select are_all, may_be_barred, case when are_all then '{-1}' else array(
      select coalesce((
        select (slot - first_slot)::integer from matchloom.taken_nodes t
        where (t.group_id, t.side, t.reference_id)
            = (owner.group_id, case when list.bipartite and owner.side = 'left' then 'right' else 'left' end, id)), -1)
      from unnest(gone || excluded) id) end as keys
    from (
      select *, '' = any (gone || excluded) or cardinality(gone || excluded) > ${MOST_HIDINGS} as are_all,
             cardinality(excluded) > 0 as may_be_barred
      from (select ${suspectsOf(`''`)} as gone, ${suspectsOf('owner.reference_id')} as excluded offset 0) found
    ) judged offset 0
  ) suspects offset 0
) visible;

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
create function matchloom.read_list(of_domain text, of_group text, of_side text, of_id text, skipped integer, most integer)
returns table (ids json, entries bytea, pending boolean)
language plpgsql stable
set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_bitmapscan = off as $$
declare
  state record;
begin
  select g.id, s.published_revision,
         s.fitted_model_version is distinct from g.model_version or s.owed is not distinct from 'upgrade' as awaits_fit into state
  from matchloom.groups g join matchloom.group_states s on s.group_id = g.id
  where g.domain_id = (select id from matchloom.domains where name = of_domain) and g.name = of_group;

  return query
  select to_json(array(select ${partnerId()} from generate_series(0, length(list.listed) - 8, 8) at)),
         coalesce(list.listed, ''), state.awaits_fit or (
    select metadata::text from matchloom.placed_nodes p where (p.group_id, p.side, p.reference_id) = (state.id, of_side, of_id)
  ) is distinct from (
    select case when t.revision > state.published_revision then t.published_metadata else t.metadata end
    from matchloom.taken_nodes t where (t.group_id, t.side, t.reference_id) = (state.id, of_side, of_id))
  from matchloom.nodes n left join (
    select first_slot, substr(listed, 8 * skipped + 1, 8 * most) as listed from matchloom.visible_lists
    where (group_id, side, reference_id) = (state.id, of_side, of_id) offset 0
  ) list on true
  where (n.group_id, n.side, n.reference_id) = (state.id, of_side, of_id);
end $$;
`;

function suspectsOf(ownerId: string): string {
  return `array(select partner_id from matchloom.hidings h
                where (h.group_id, h.owner_id) = (owner.group_id, ${ownerId}) limit ${MOST_HIDINGS + 1})`;
}

function partnerId(): string {
  return `(select reference_id from matchloom.taken_nodes where slot = list.first_slot + ${key})`;
}
