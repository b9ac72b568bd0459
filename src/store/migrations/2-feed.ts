/** The feed: what each publication added to each list and removed from it. A group has none until it is turned on. */
export const FEED = `
create table matchloom.feeds (
  group_id uuid primary key references matchloom.groups on delete cascade,
  active boolean not null,
  -- The last position that was given out, and the last whose row may be gone. Publications take turns, so both only rise.
  latest_position bigint not null default 0,
  pruned_position bigint not null default 0,
  -- The publication that had last written lists when it was turned off.
  lists_token uuid
);

create table matchloom.list_changes (
  group_id uuid not null,
  position bigint not null,
  side text collate "C" not null,
  reference_id text collate "C" not null,
  added text[] not null,
  removed text[] not null,
  processing_cycle_id uuid not null,
  changed_at timestamptz not null default now(),
  primary key (group_id, position)
);
alter table matchloom.list_changes alter added set statistics 0, alter removed set statistics 0;

-- In place of a foreign key, which would cost a lookup for each row written.
create function matchloom.clear_feed() returns trigger language plpgsql as $$
begin
  delete from matchloom.list_changes where group_id = old.group_id;
  return null;
end $$;
create trigger clear_feed after delete on matchloom.feeds for each row execute function matchloom.clear_feed();

-- Gives the latest position.
create function matchloom.set_feed(group_id uuid, active boolean) returns bigint
language plpgsql strict security definer set search_path = pg_catalog, pg_temp as $$
#variable_conflict use_column
declare
  token uuid;
  feed matchloom.feeds;
begin
  -- Waits for a publication in hand, so that each one after this sees the switch.
  perform from matchloom.groups where id = set_feed.group_id for key share;
  select lists_token into token from matchloom.group_states where group_id = set_feed.group_id for no key update;
  if not found then
    raise 'There is no group with the id %.', set_feed.group_id using errcode = 'no_data_found';
  end if;
  insert into matchloom.feeds (group_id, active) select set_feed.group_id, true where set_feed.active on conflict do nothing;
  select * into feed from matchloom.feeds where group_id = set_feed.group_id for no key update;
  if not found then return 0; end if;

  -- Lists were written that the feed does not tell of, so no earlier position can be read on from.
  if set_feed.active and not feed.active and feed.lists_token is distinct from token then
    delete from matchloom.list_changes where group_id = set_feed.group_id;
    feed.latest_position := feed.latest_position + 1;
    feed.pruned_position := feed.latest_position;
  end if;
  update matchloom.feeds
  set active = set_feed.active, latest_position = feed.latest_position, pruned_position = feed.pruned_position,
      lists_token = case when feed.active then token else feed.lists_token end
  where group_id = set_feed.group_id;
  return feed.latest_position;
end $$;
revoke all on function matchloom.set_feed from public;
`;
