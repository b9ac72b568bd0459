import { barredPairs } from '../barred.js';
import { raw } from '../sql.js';

const BARRED = barredPairs({
  groupId: raw('owner.group_id'),
  side: raw('owner.side'),
  bipartite: raw('list.bipartite'),
});

/**
 * As in version 1, which says why they are written so. The view now takes its barred pairs from their one definition,
 * and a node that a partition leaves out is not pending for good.
 */
export const LIST_READS = `
create or replace view matchloom.potential_matches as
select
  -- A hash of the pair, marked as a version 8 UUID.
  overlay(overlay(left(encode(sha256(convert_to(
    concat_ws(':', owner.group_id, owner.side, length(owner.reference_id), owner.reference_id, entry.reference_id),
    'UTF8')), 'hex'), 32) placing '8' from 13) placing '8' from 17)::uuid as id,
  owner.group_id,
  g.domain_id,
  entry.cycle_id as processing_cycle_id,
  owner.side,
  owner.reference_id,
  -- In the database's own collation, so that a join to an application's table can use that table's index.
  entry.reference_id collate "default" as matched_reference_id,
  entry.score / 1000000::double precision as compatibility_score,
  entry.rank,
  entry.matched_at
from matchloom.nodes owner
join matchloom.groups g on g.id = owner.group_id
cross join lateral (
  select list.cycle_id, list.matched_at, partner.reference_id, ${integerAt('at + 4')} as score,
         row_number() over (order by at)::integer as rank
  from (
    -- The concatenation fetches a long list once, not once for each byte read.
    select l.cycle_id, l.matched_at, l.listed || ''::bytea as listed, t.first_slot,
           (select bipartite from matchloom.group_states s where s.group_id = owner.group_id) as bipartite
    from matchloom.taken_nodes t
    cross join lateral (select * from matchloom.lists where slot = t.slot offset 0) l
    where (t.group_id, t.side, t.reference_id) = (owner.group_id, owner.side, owner.reference_id)
    offset 0
  ) list
  cross join generate_series(0, length(list.listed) - 8, 8) at
  cross join lateral (
    select side, reference_id from matchloom.taken_nodes where slot = list.first_slot + ${integerAt('at')} offset 0
  ) partner
  where (select true from matchloom.nodes n
         where (n.group_id, n.side, n.reference_id) = (owner.group_id, partner.side, partner.reference_id))
    and (select true from (${BARRED.compile().text}) barred
         where (owner_id, partner_id) = (owner.reference_id, partner.reference_id) limit 1) is null
) entry;

create or replace function matchloom.read_list(of_domain text, of_group text, of_side text, of_id text)
returns table (ids json, scores json, pending boolean)
language plpgsql stable set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
declare
  state record;
begin
  select g.id, s.published_revision,
         s.fitted_model_version is distinct from g.model_version or s.owed is not distinct from 'upgrade' as awaits_fit into state
  from matchloom.groups g join matchloom.group_states s on s.group_id = g.id
  where g.domain_id = (select id from matchloom.domains where name = of_domain) and g.name = of_group;

  return query
  select coalesce(list.ids, '[]'), coalesce(list.scores, '[]'), state.awaits_fit or (
    select metadata::text from matchloom.placed_nodes p where (p.group_id, p.side, p.reference_id) = (state.id, of_side, of_id)
  ) is distinct from (
    select case when t.revision > state.published_revision then t.published_metadata else t.metadata end
    from matchloom.taken_nodes t where (t.group_id, t.side, t.reference_id) = (state.id, of_side, of_id))
  from matchloom.nodes n, (
    select json_agg(matched_reference_id) as ids, json_agg(compatibility_score) as scores
    from (select matched_reference_id, compatibility_score from matchloom.potential_matches
          where (group_id, side, reference_id) = (state.id, of_side, of_id) order by rank) ranked
  ) list
  where (n.group_id, n.side, n.reference_id) = (state.id, of_side, of_id);
end $$;
`;

function integerAt(place: string): string {
  const bytes = [0, 1, 2, 3].map((byte) => `(get_byte(list.listed, ${place} + ${byte}) << ${8 * byte})`);
  return `(${bytes.join(' | ')})`;
}
