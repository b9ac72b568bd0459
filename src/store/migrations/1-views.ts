/**
 * Lookups are written as scalar subqueries, and fenced by OFFSET 0, because the planner cannot turn those into scans
 * of a whole group, whatever its statistics say.
 */
export const VIEWS = `
create view matchloom.potential_matches as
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
    and (owner.side = 'right' or ${notExcluded('owner', 'partner')})
    and (owner.side = 'left' and list.bipartite or ${notExcluded('partner', 'owner')})
) entry;

create view matchloom.participation_history as
select c.group_id, p.side, unnest(p.reference_ids) as reference_id, c.id as processing_cycle_id,
       c.finished_at as participated_at
from matchloom.participants p
join matchloom.cycles c on c.id = p.cycle_id;
`;

function integerAt(place: string): string {
  const bytes = [0, 1, 2, 3].map((byte) => `(get_byte(list.listed, ${place} + ${byte}) << ${8 * byte})`);
  return `(${bytes.join(' | ')})`;
}

function notExcluded(left: string, right: string): string {
  return `(select true from matchloom.exclusions x
           where (x.group_id, x.reference_id, x.matched_reference_id)
               = (owner.group_id, ${left}.reference_id, ${right}.reference_id)) is null`;
}
