/**
 * What cycles write. A node's `key` is a whole number that it keeps within its group, and its `slot` is the group's
 * `first_slot` plus that key. No two indexes of a large table start with the same column, so that the planner cannot
 * choose the wrong one for a group that its statistics have not seen yet.
 */
export const CYCLE_TABLES = `
create table matchloom.cycles (
  id uuid primary key default gen_random_uuid(),
  group_id uuid not null references matchloom.groups on delete cascade,
  -- Null until a running cycle has decided.
  kind text check (kind in ('full', 'incremental', 'idle')),
  status text not null default 'running' check (status in ('running', 'published', 'failed')),
  started_at timestamptz not null default clock_timestamp(),
  finished_at timestamptz,
  search text,
  nodes integer not null default 0,
  nodes_changed integer not null default 0,
  nodes_left_out integer not null default 0,
  exclusions_changed integer not null default 0,
  unreadable_values integer not null default 0,
  lists_searched integer not null default 0,
  lists_written integer not null default 0,
  matches_written bigint not null default 0,
  recall double precision,
  recall_margin double precision,
  error text,
  notes json not null default '[]',
  progress json,
  heartbeat_at timestamptz not null default clock_timestamp()
);
create index on matchloom.cycles (group_id, started_at);
create index on matchloom.cycles (started_at);

create table matchloom.group_states (
  group_id uuid primary key references matchloom.groups on delete cascade,
  -- Slots stay below 2^53, so JavaScript holds them exactly.
  first_slot bigint generated always as identity (start 2147483648 increment 2147483648 maxvalue 9007197107257344),
  next_key integer not null default 0,
  -- Raised when a cycle begins and when it ends. Only the holder of the current epoch may write.
  epoch bigint not null default 0,
  running_cycle_id uuid,
  -- The advisory lock that the running cycle's process holds while it lives.
  running_lock bigint,
  -- A full cycle or a refit that was asked for, and has not been done.
  owed text check (owed in ('full', 'refit')),
  -- How many chunks were staged when the claimed revision was last resumed.
  resumed_chunks integer not null default 0,
  -- Each claim that finds a change makes a revision. The lists are those of published_revision.
  claimed_revision integer not null default 0,
  published_revision integer not null default 0,
  -- Nodes as claimed.
  left_count integer not null default 0,
  right_count integer not null default 0,
  -- The fit of the running cycle, for the workers that share it.
  draft_fit text,
  -- What the published lists were made with.
  fitted text,
  fit_hash text,
  fitted_model_version integer,
  fitted_left_count integer not null default 0,
  fitted_right_count integer not null default 0,
  inference json,
  bipartite boolean,
  search text,
  recall double precision,
  recall_margin double precision,
  unreadable_values integer not null default 0,
  -- The epoch that last wrote lists.
  lists_epoch bigint not null default 0,
  published_at timestamptz
);

-- The nodes as cycles took them. Null metadata marks one that is gone. While a row's revision is past the published
-- one, published_metadata holds the value that the lists were made with.
create table matchloom.taken_nodes (
  slot bigint primary key,
  first_slot bigint not null,
  revision integer not null,
  group_id uuid not null,
  side text collate "C" not null,
  reference_id text collate "C" not null,
  metadata text collate "C",
  published_metadata text collate "C",
  unique (group_id, side, reference_id)
);
create index on matchloom.taken_nodes (first_slot, revision);

create table matchloom.taken_exclusions (
  first_slot bigint not null,
  revision integer not null,
  group_id uuid not null,
  reference_id text collate "C" not null,
  matched_reference_id text collate "C" not null,
  barred boolean not null,
  published_barred boolean not null,
  primary key (group_id, reference_id, matched_reference_id)
);
create index on matchloom.taken_exclusions (first_slot, revision);

-- An entry is 8 bytes: the partner's key, then the score in millionths, both little-endian. "listed" holds the first
-- topK, "spares" the few behind them, and "floor" the order key past which nothing is known.
create table matchloom.lists (
  slot bigint primary key,
  floor double precision not null,
  matched_at timestamptz not null,
  cycle_id uuid not null,
  listed bytea not null,
  spares bytea not null
);
alter table matchloom.lists alter listed set storage external, alter spares set storage external;

-- Each try at saving a chunk has its own batch, and nothing here is unique, so that a frozen process blocks no other.
create unlogged table matchloom.staged_chunks (
  group_id uuid not null,
  work text not null,
  chunk integer not null,
  batch bigint not null,
  lists integer not null
);
create index on matchloom.staged_chunks (group_id);

create unlogged table matchloom.staged_lists (
  batch bigint not null,
  slot bigint not null,
  floor double precision not null,
  listed bytea not null,
  spares bytea not null
);
alter table matchloom.staged_lists alter listed set storage external, alter spares set storage external;
create index on matchloom.staged_lists (batch);

create table matchloom.participants (
  cycle_id uuid not null references matchloom.cycles on delete cascade,
  side text not null,
  reference_ids text[] not null
);
create index on matchloom.participants (cycle_id);

-- Where the embedded database's write-ahead log stood when it was last vacuumed.
create table matchloom.upkeep (vacuumed_at pg_lsn not null);
insert into matchloom.upkeep values ('0/0');

-- No query filters by these, and their samples would be large.
alter table matchloom.taken_nodes alter metadata set statistics 0, alter published_metadata set statistics 0;
alter table matchloom.lists alter listed set statistics 0, alter spares set statistics 0;
alter table matchloom.staged_lists alter listed set statistics 0, alter spares set statistics 0;

create function matchloom.start_group() returns trigger language plpgsql as $$
begin
  insert into matchloom.group_states (group_id) values (new.id);
  return null;
end $$;
create trigger start_group after insert on matchloom.groups for each row execute function matchloom.start_group();

create function matchloom.raise_model_version() returns trigger language plpgsql as $$
begin
  new.model_version := old.model_version + 1;
  return new;
end $$;
create trigger raise_model_version before update on matchloom.groups for each row
  when (old.model::jsonb - 'id' <> new.model::jsonb - 'id' or old.preset <> new.preset
        or old.has_right_file <> new.has_right_file)
  execute function matchloom.raise_model_version();

-- In place of foreign keys, which would cost a lookup for each row written.
create function matchloom.clear_group() returns trigger language plpgsql as $$
begin
  delete from matchloom.lists where slot between old.first_slot and old.first_slot + old.next_key;
  delete from matchloom.taken_nodes where group_id = old.group_id;
  delete from matchloom.taken_exclusions where group_id = old.group_id;
  delete from matchloom.changes where group_id = old.group_id;
  with chunks as (delete from matchloom.staged_chunks where group_id = old.group_id returning batch)
  delete from matchloom.staged_lists where batch = any (array(select batch from chunks));
  return null;
end $$;
create trigger clear_group after delete on matchloom.group_states for each row execute function matchloom.clear_group();
`;
