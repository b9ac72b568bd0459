/** Mends what version 1 stored wrongly: nodes on the wrong side of a partition, and exclusions that bar nobody. */
export const MEND_WRITES = `
update matchloom.groups g set sides_share_ids = (
  select 2 * count(*) filter (where left_at is not null and right_at is not null) > least(count(left_at), count(right_at))
  from (
    select min(created_at) filter (where side = 'left') as left_at, min(created_at) filter (where side = 'right') as right_at
    from matchloom.nodes where group_id = g.id group by reference_id
  ) ids
  having count(left_at) > 1 and count(right_at) > 1 or bool_or(left_at = right_at)
) is true
where partition is not null;

-- A change of role left the old node behind. Of two that were not stored together, and agree in at least half of the
-- older one's other values, the one written last stays.
do $$
declare
  g matchloom.groups;
  now_left text[];
  now_right text[];
begin
  for g in select * from matchloom.groups where partition is not null loop
    with ranked as (
      select n.side, n.reference_id, n.metadata, min(n.created_at) over id < max(n.created_at) over id as came_apart,
             row_number() over (id order by case when t.metadata = n.metadata::text then t.revision end desc nulls first,
                                            n.created_at desc) as place
      from matchloom.nodes n left join matchloom.taken_nodes t using (group_id, side, reference_id)
      where n.group_id = g.id and not g.sides_share_ids window id as (partition by n.reference_id)
    ), gone as (
      delete from matchloom.nodes
      where group_id = g.id and (side, reference_id) in (
        select side, reference_id from ranked stale where came_apart and place = 2 and (
          select 2 * count(*) filter (where value = kept.metadata ->> key) >= count(*)
          from matchloom.nodes kept, jsonb_each_text(stale.metadata)
          where (kept.group_id, kept.reference_id) = (g.id, stale.reference_id)
            and kept.side = case stale.side when 'left' then 'right' else 'left' end
            and matchloom.column_key(key) <> matchloom.column_key(g.partition ->> 'column')))
      returning side, reference_id
    )
    select array_agg(reference_id) filter (where side = 'right'), array_agg(reference_id) filter (where side = 'left')
    into now_left, now_right from gone;
    perform matchloom.turn_exclusions(g.id, now_left, now_right);
    perform matchloom.place_group(g);
  end loop;
end $$;

-- A pair that fits the nodes only in other capitals, or the other way round, is also barred as they spell it.
with stray as materialized (
  select * from matchloom.exclusions x
  where not exists (select from matchloom.nodes n where (n.group_id, n.side, n.reference_id) = (x.group_id, 'left', x.reference_id))
     or not exists (select from matchloom.nodes n
                    where (n.group_id, n.reference_id) = (x.group_id, x.matched_reference_id) and n.side in ('left', 'right'))
), ids as materialized (
  select group_id, side, lower(reference_id) as folded, min(reference_id) as id from matchloom.nodes
  where group_id in (select group_id from stray) group by 1, 2, 3 having count(*) = 1
), readings as (
  select x.group_id, one.id as one, other.id as other, x.reference_id, x.matched_reference_id, way.is_turned
  from stray x
  cross join lateral (
    values (x.reference_id, x.matched_reference_id, false), (x.matched_reference_id, x.reference_id, true)
  ) way (one, other, is_turned)
  join matchloom.group_states s on s.group_id = x.group_id
  join ids one on (one.group_id, one.side, one.folded) = (x.group_id, 'left', lower(way.one))
  join ids other on (other.group_id, other.side, other.folded)
                  = (x.group_id, case when s.bipartite then 'right' else 'left' end, lower(way.other))
  -- With one of its ids on its own side, it may only be waiting for the other.
  where not way.is_turned or not exists (
    select from matchloom.nodes n
    where n.group_id = x.group_id and (n.side, n.reference_id) in (('left', x.reference_id), ('right', x.matched_reference_id)))
)
insert into matchloom.exclusions (group_id, reference_id, matched_reference_id)
select distinct on (group_id, reference_id, matched_reference_id) group_id, one, other from readings
order by group_id, reference_id, matched_reference_id, is_turned
on conflict do nothing;
`;
