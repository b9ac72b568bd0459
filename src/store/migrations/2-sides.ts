/**
 * Under a partition, a node's role decides its side, whoever writes it. An id then names one node, unless a table gave
 * it a row on each side, or the sides share their ids, as when jobs and candidates are both numbered from 1.
 */
export const SIDES = `
alter table matchloom.groups
  add partition jsonb generated always as (model::jsonb -> 'partition') stored,
  add blank_columns json not null default '{}',
  add sides_share_ids boolean not null default false;

-- The nodes that cycles take. One whose role is of neither side stays stored, and is in no list.
create view matchloom.placed_nodes as
select n.* from matchloom.nodes n join matchloom.groups g on g.id = n.group_id
where g.partition is null or matchloom.side_of_role(g.partition, n.metadata) = n.side;

-- An exclusion names its left node first, so it turns round when one of its nodes changes sides. Those of a
-- followed table are stored both ways already, and turning one would merge the two.
create function matchloom.turn_exclusions(of_group uuid, now_left text[], now_right text[]) returns void
language sql as $$
  with turned as (
    delete from matchloom.exclusions
    where group_id = of_group and cardinality(now_left || now_right) > 0
      and (reference_id in (select unnest(now_right)) or matched_reference_id in (select unnest(now_left)))
      and reason <> all (array(select reason from matchloom.follows where group_id = of_group and reason is not null))
    returning *
  )
  -- The sort ends the delete before the first insert.
  insert into matchloom.exclusions (group_id, reference_id, matched_reference_id, hidden_from, reason, expires_at)
  select group_id, matched_reference_id, reference_id,
         case hidden_from when 'reference' then 'matched' when 'matched' then 'reference' else 'both' end, reason, expires_at
  from turned order by 2 on conflict do nothing
$$;

-- Sends nodes to the other side, where each replaces the node of its id.
create function matchloom.move_nodes(of_group uuid, to_left text[], to_right text[]) returns void
language plpgsql as $$
declare
  now_left text[];
  now_right text[];
begin
  if cardinality(to_left || to_right) = 0 then return; end if;
  with gone as (
    delete from matchloom.nodes where ctid = any (array(
      select (select ctid from matchloom.nodes n where (n.group_id, n.side, n.reference_id) = (of_group, m.side, m.id))
      from (select 'right', unnest(to_left) union all select 'left', unnest(to_right)) m (side, id)))
    returning *
  ), moved as (
    insert into matchloom.nodes (group_id, side, reference_id, metadata, created_at)
    select group_id, ${otherThan('side')}, reference_id, metadata, created_at from gone order by 3
    on conflict (group_id, side, reference_id) do update set metadata = excluded.metadata
    returning side, reference_id, xmax = 0 as is_new
  )
  select array_agg(reference_id) filter (where side = 'left'), array_agg(reference_id) filter (where side = 'right')
  into now_left, now_right from moved where is_new;
  perform matchloom.turn_exclusions(of_group, now_left, now_right);
end $$;

create function matchloom.place_written_nodes() returns trigger
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
  g record;
begin
  for g in select id, partition, sides_share_ids from matchloom.groups
           where id = any (array(select distinct group_id from new_rows)) and partition is not null loop
    -- A node that is new on the side of its role has left the other. An import looks for that itself.
    if tg_op = 'INSERT' and not g.sides_share_ids and current_setting('matchloom.importing', true) is distinct from 'on' then
      declare
        now_left text[];
        now_right text[];
      begin
        with gone as (
          delete from matchloom.nodes where ctid = any (array(
            select (select ctid from matchloom.nodes n
                    where (n.group_id, n.side, n.reference_id) = (g.id, ${otherThan('w.side')}, w.reference_id))
            from (select reference_id, min(side) as side from new_rows where group_id = g.id group by reference_id
                  having count(*) = 1 and bool_and(coalesce(matchloom.side_of_role(g.partition, metadata), side) = side)) w))
          returning side, reference_id
        )
        select array_agg(reference_id) filter (where side = 'right'), array_agg(reference_id) filter (where side = 'left')
        into now_left, now_right from gone;
        perform matchloom.turn_exclusions(g.id, now_left, now_right);
      end;
    end if;
    perform matchloom.move_nodes(g.id, ${misplaced('new_rows', 'left')}, ${misplaced('new_rows', 'right')});
  end loop;
  return null;
end $$;
revoke all on function matchloom.place_written_nodes() from public;
${placeAfter('insert')}
${placeAfter('update')}

-- Nothing was written here, so no node replaces another: one whose place is taken stays, and is in no list.
create function matchloom.place_group(g matchloom.groups) returns void language sql as $$
  with free as (
    select * from matchloom.nodes n where group_id = g.id and not exists (
      select from matchloom.nodes o
      where (o.group_id, o.side, o.reference_id) = (g.id, ${otherThan('n.side')}, n.reference_id)
        and matchloom.side_of_role(g.partition, o.metadata) is distinct from n.side offset 0)
  )
  select matchloom.move_nodes(g.id, ${misplaced('free', 'left')}, ${misplaced('free', 'right')})
$$;

create function matchloom.follow_partition() returns trigger language plpgsql as $$
begin
  -- Waits for those who are adding nodes under the partition before.
  perform from matchloom.groups where id = new.id for update;
  if old.partition is null then
    update matchloom.groups set sides_share_ids = sides_share_ids or (
      select 2 * (count(*) - count(distinct reference_id))
           > least(count(*) filter (where side = 'left'), count(*) filter (where side = 'right'))
      from matchloom.nodes where group_id = new.id)
    where id = new.id;
  end if;
  perform matchloom.place_group(new);
  insert into matchloom.changes (group_id) values (new.id);
  return null;
end $$;
create trigger follow_partition after update on matchloom.groups for each row
  when (old.partition is distinct from new.partition) execute function matchloom.follow_partition();
`;

function otherThan(side: string): string {
  return `case ${side} when 'left' then 'right' else 'left' end`;
}

/** The ids of the rows of the group `g` that belong on a side, and are not there. */
function misplaced(rows: string, side: string): string {
  return `array(select reference_id from ${rows}
    where group_id = g.id and side <> '${side}' and matchloom.side_of_role(g.partition, metadata) = '${side}')`;
}

function placeAfter(event: string): string {
  return `
create trigger place_${event} after ${event} on matchloom.nodes referencing new table as new_rows
  for each statement execute function matchloom.place_written_nodes();
alter table matchloom.nodes enable always trigger place_${event};`;
}
