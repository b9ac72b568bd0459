/** A statement that hides more partners than this from one list, or from all, leaves one row for any partner. */
export const MOST_HIDINGS = 64;

/**
 * A published list obeys the nodes and exclusions that its cycle took, so a read need only check what was deleted or
 * excluded since. Triggers note that here. A row is a suspicion, which the read checks against the live tables.
 */
export const HIDINGS = `
-- The partner may have to be hidden from the owner's list. A blank id, which no node has, stands for any node.
create table matchloom.hidings (
  group_id uuid not null,
  owner_id text collate "C" not null,
  partner_id text collate "C" not null,
  -- A cycle has taken the change, so its publication deletes the row.
  is_claimed boolean not null default false
);
create index on matchloom.hidings (group_id, owner_id);
-- Version 1 noted nothing, so its lists are checked whole until their next cycle.
insert into matchloom.hidings
select id, '', '' from matchloom.groups
union all select distinct group_id, unnest(array[reference_id, matched_reference_id]), '' from matchloom.exclusions;

create function matchloom.hide_nodes() returns trigger
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
  if tg_level = 'ROW' then
    insert into matchloom.hidings values (old.group_id, '', old.reference_id);
  elsif tg_op = 'TRUNCATE' then
    insert into matchloom.hidings select id, '', '' from matchloom.groups;
  else
    insert into matchloom.hidings select group_id, '', ${fewOrAny('reference_id')} from old_rows o group by group_id
    -- A group that is being dropped has no lists.
    having (select true from matchloom.groups g where g.id = o.group_id);
  end if;
  return null;
end $$;
revoke all on function matchloom.hide_nodes() from public;
create trigger hide_deleted after delete on matchloom.nodes referencing old table as old_rows
  for each statement execute function matchloom.hide_nodes();
create trigger hide_replicated after delete on matchloom.nodes for each row execute function matchloom.hide_nodes();
create trigger hide_renamed after update of group_id, side, reference_id on matchloom.nodes for each row
  when ((old.group_id, old.side, old.reference_id) <> (new.group_id, new.side, new.reference_id))
  execute function matchloom.hide_nodes();
create trigger hide_truncated after truncate on matchloom.nodes for each statement execute function matchloom.hide_nodes();
alter table matchloom.nodes
  enable replica trigger hide_replicated, enable always trigger hide_renamed, enable always trigger hide_truncated;

create function matchloom.hide_pairs() returns trigger
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
  if tg_level = 'ROW' then
    insert into matchloom.hidings
    values (new.group_id, new.reference_id, new.matched_reference_id), (new.group_id, new.matched_reference_id, new.reference_id);
  elsif tg_op = 'INSERT' then
    ${hidePairs('new_rows')};
  else
    ${hidePairs(`(select group_id, reference_id, matched_reference_id, hidden_from, expires_at from new_rows
      except select group_id, reference_id, matched_reference_id, hidden_from, expires_at from old_rows)`)};
  end if;
  return null;
end $$;
revoke all on function matchloom.hide_pairs() from public;
create trigger hide_inserted after insert on matchloom.exclusions referencing new table as new_rows
  for each statement execute function matchloom.hide_pairs();
create trigger hide_updated after update on matchloom.exclusions referencing old table as old_rows new table as new_rows
  for each statement execute function matchloom.hide_pairs();
create trigger hide_replicated after insert or update on matchloom.exclusions
  for each row execute function matchloom.hide_pairs();
alter table matchloom.exclusions enable replica trigger hide_replicated;

create function matchloom.clear_hidings() returns trigger language plpgsql as $$
begin
  delete from matchloom.hidings where group_id = old.group_id;
  return null;
end $$;
create trigger clear_hidings after delete on matchloom.group_states for each row execute function matchloom.clear_hidings();
`;

function fewOrAny(id: string): string {
  return `unnest(case when count(*) > ${MOST_HIDINGS} then array[''] else array_agg(${id}) end)`;
}

function hidePairs(rows: string): string {
  return `insert into matchloom.hidings
    select group_id, owner_id, ${fewOrAny('partner_id')}
    from ${rows} x, lateral (values (reference_id, matched_reference_id), (matched_reference_id, reference_id)) way (owner_id, partner_id)
    group by group_id, owner_id`;
}
