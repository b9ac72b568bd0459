/** An erasure deletes a node at once. The group's next cycle removes every other trace of it, and this row last. */
export const ERASURES = `
create table matchloom.erasures (
  group_id uuid not null references matchloom.groups on delete cascade,
  reference_id text collate "C" not null,
  -- The ends of a pair, left or right, at which the id names this node and no namesake.
  ends text[] not null,
  asked_at timestamptz not null default now(),
  -- A cycle has taken the deletion, so its publication finishes the erasure.
  is_claimed boolean not null default false
);
create index on matchloom.erasures (group_id);

-- Says whether the node was there. One that was deleted before is erased all the same.
create function matchloom.erase(group_id uuid, side text, reference_id text) returns boolean
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
#variable_conflict use_column
declare
  g record;
  was_there boolean;
  has_namesake boolean := exists (
    select from matchloom.nodes where (group_id, side, reference_id)
      = (erase.group_id, case erase.side when 'left' then 'right' else 'left' end, erase.reference_id));
  ends text[] := array[erase.side];
begin
  if erase.side is null or erase.side not in ('left', 'right') or erase.reference_id is null then
    raise 'An erasure needs a side, left or right, and an id.' using errcode = 'invalid_parameter_value';
  end if;
  select partition is not null and not sides_share_ids as moves_nodes,
    case model ->> 'matchType' when 'symmetric' then false when 'bipartite' then true
      else partition is not null or has_right_file or coalesce(restored_bipartite, bipartite, erase.side = 'right' or has_namesake
        or exists (select from matchloom.nodes where (group_id, side) = (erase.group_id, 'right'))) end as is_bipartite
  into g from matchloom.groups join matchloom.group_states on group_id = id where id = erase.group_id;
  if not found then
    raise 'There is no group with the id %.', erase.group_id using errcode = 'no_data_found';
  end if;
  if g.moves_nodes and not has_namesake or not g.is_bipartite and erase.side = 'left' then ends := '{left,right}'; end if;
  if not g.is_bipartite and erase.side = 'right' and has_namesake then ends := '{}'; end if;

  delete from matchloom.nodes where (group_id, side, reference_id) = (erase.group_id, erase.side, erase.reference_id);
  was_there := found;
  perform matchloom.erase_exclusions(erase.group_id, erase.reference_id, ends);
  insert into matchloom.erasures (group_id, reference_id, ends) values (erase.group_id, erase.reference_id, ends);
  return was_there;
end $$;
revoke all on function matchloom.erase from public;

create function matchloom.erase_exclusions(of_group uuid, id text, ends text[]) returns void language sql as $$
  delete from matchloom.exclusions where 'left' = any (ends) and (group_id, reference_id) = (of_group, id);
  delete from matchloom.exclusions where 'right' = any (ends) and (matched_reference_id, group_id) = (id, of_group);
$$;
`;
