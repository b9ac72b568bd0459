/**
 * What is followed, and which keys wait to be read again. Nothing here depends on an application's table, so its
 * migrations may rename, change or drop what they like. `store/follow/catch-up.ts` explains the whole.
 */
export const FOLLOWS = `
create table matchloom.follows (
  name text collate "C" primary key,
  group_id uuid not null references matchloom.groups on delete cascade,
  -- Of its nodes; for pairs, that of the first column's.
  side text not null,
  -- That of its exclusions. Null where the rows are nodes.
  reason text collate "C",
  is_one_way boolean not null,
  -- The triggers are on the relation itself, so a row's key tells whether it came or went.
  is_table boolean not null,
  -- As of the last comparison of every row.
  shape text,
  -- Every column that the relation has had.
  seen_columns text[] not null default '{}',
  -- Why the relation could not be read the last time.
  failure text
);
create index on matchloom.follows (group_id);

-- Place 0 is the relation that is read. The others are the tables with triggers.
create table matchloom.followed_relations (
  follow text collate "C" not null references matchloom.follows on delete cascade,
  place integer not null,
  schema_name name not null,
  relation_name name not null,
  -- Those that hold a key: one for a node, two for a pair, and none where a write may change any row.
  key_columns name[] not null,
  -- Its triggers' function.
  routine name,
  -- These find it after a rename. They hold only while seen_in is this table's oid, which a restore changes too.
  relid oid,
  attnums smallint[],
  seen_in oid,
  primary key (follow, place)
);

-- A key is an id, or the text of an array of two. Null stands for every key. A sequence here would change what
-- lastval() gives the application, and a foreign key would make its writes lock the follow.
create table matchloom.queued_keys (
  follow text collate "C" not null,
  key text collate "C",
  queued_at timestamptz not null default now()
);
create index on matchloom.queued_keys (follow, queued_at);

-- Rows that cannot be nodes. A key is cut to what an index can hold.
create table matchloom.rejected_keys (
  follow text collate "C" not null references matchloom.follows on delete cascade,
  key text collate "C" not null,
  fault text not null,
  primary key (follow, key)
);

-- As they are called today. A name that is taken wins, since migrations put new tables and columns in place of old.
create view matchloom.found_relations as
select r.follow, r.place, r.routine, c.oid as relid, c.relkind,
  format('%I.%I', coalesce(n.nspname, r.schema_name), coalesce(c.relname, r.relation_name)) as name,
  r.key_columns as given_columns,
  array(select coalesce(
          (select attname from pg_catalog.pg_attribute where (attrelid, attname) = (c.oid, k.name)),
          (select attname from pg_catalog.pg_attribute
           where (attrelid, attnum) = (c.oid, k.attnum) and not attisdropped and (c.oid, r.tableoid) = (r.relid, r.seen_in)))
        from unnest(r.key_columns, r.attnums) with ordinality k (name, attnum, nth) order by nth) as key_columns
from matchloom.followed_relations r
left join lateral (
  select oid, relname, relnamespace, relkind from pg_catalog.pg_class where oid = coalesce(
    (select oid from pg_catalog.pg_class
     where relname = r.relation_name and relnamespace = (select oid from pg_catalog.pg_namespace where nspname = r.schema_name)
       and (relkind in ('r', 'p') or relkind = 'v' and r.place = 0)),
    case when r.seen_in = r.tableoid then r.relid end) offset 0
) c on true
left join lateral (select nspname from pg_catalog.pg_namespace where oid = c.relnamespace offset 0) n on true;

create function matchloom.note_relations(of_follow text) returns void language sql as $$
  update matchloom.followed_relations r set relid = f.relid, seen_in = r.tableoid, attnums = array(
    select (select attnum from pg_catalog.pg_attribute where (attrelid, attname) = (f.relid, k.name))
    from unnest(f.key_columns) with ordinality k (name, nth) order by nth)
  from matchloom.found_relations f
  where r.follow = of_follow and (f.follow, f.place) = (r.follow, r.place) and f.relid is not null
$$;

-- A table with its partitions or children. Unlike pg_partition_tree, it takes no lock.
create function matchloom.table_tree(root oid) returns setof oid language sql stable strict rows 1 as $$
  with recursive tree (relid) as (
    select root union select inhrelid from pg_catalog.pg_inherits join tree on inhparent = relid)
  select relid from tree
$$;

-- Under a partition an id names one node, on the side of its role.
create function matchloom.followed_sides(f matchloom.follows) returns text[] language plpgsql stable as $$
begin
  return (select case when partition is null or sides_share_ids then array[f.side] else '{left,right}' end
          from matchloom.groups where id = f.group_id);
end $$;

-- It changes with whatever alters rows, or hides writes, and fires no trigger: a column, a view's query, a partition, a
-- table that is rewritten, a trigger that was off for a while.
create function matchloom.shape_of(f matchloom.follows) returns text language plpgsql stable as $$
begin
  return (
    select encode(sha256(textsend(concat(matchloom.followed_sides(f), string_agg(concat_ws(' ', c.oid, c.relfilenode,
      array(select (attnum, attname, atttypid) from pg_catalog.pg_attribute where attrelid = c.oid order by attnum),
      array(select xmin::text from pg_catalog.pg_rewrite where ev_class = c.oid order by oid),
      array(select xmin::text from pg_catalog.pg_trigger
            where tgrelid = c.oid and starts_with(tgname, 'matchloom_' || r.routine) order by oid)
    ), ',' order by r.place, c.oid)))), 'hex')
    from matchloom.found_relations r, matchloom.table_tree(r.relid) tree (relid), pg_catalog.pg_class c
    where r.follow = f.name and c.oid = tree.relid);
end $$;

-- What waits, in the columns of the change log.
create view matchloom.followed_changes as
select f.group_id, case when f.reason is null then f.side collate "C" end as side,
  case when f.reason is null then q.key else (q.key::text[])[1] end as reference_id,
  case when f.reason is not null then (q.key::text[])[2] end as matched_reference_id, q.queued_at as logged_at
from matchloom.follows f join matchloom.queued_keys q on q.follow = f.name
union all
select group_id, null, null, null, null from matchloom.follows f where shape is distinct from matchloom.shape_of(f);

-- The triggers go with their function. That way it takes no more than matchloom's own role to remove them.
create function matchloom.drop_unused_triggers() returns void
language plpgsql set search_path = pg_catalog, pg_temp set client_min_messages = warning as $$
declare
  unused regprocedure;
begin
  for unused in select oid from pg_proc
                where pronamespace = 'matchloom'::regnamespace and proname ~ '^follow_[0-9a-f]{12}$'
                  and not exists (select from matchloom.followed_relations where routine = proname) loop
    execute format('drop function %s cascade', unused);
  end loop;
  delete from matchloom.queued_keys q where not exists (select from matchloom.follows where name = q.follow);
end $$;

-- At the commit, so that the application's table is not locked while a large group is dropped. If the table is busy
-- its triggers stay, and do nothing.
create function matchloom.clear_follow() returns trigger language plpgsql set lock_timeout = '250ms' as $$
begin
  perform matchloom.drop_unused_triggers();
  return null;
exception when lock_not_available or deadlock_detected then
  return null;
end $$;
create constraint trigger clear_follow after delete on matchloom.follows deferrable initially deferred
  for each row execute function matchloom.clear_follow();

-- Applications' migrations hold calls of this, so its arguments never change.
create function matchloom.start_following(name text, group_id uuid, side text, reason text, one_way boolean, relations json)
returns void language plpgsql set search_path = pg_catalog, pg_temp as $$
#variable_conflict use_variable
declare
  routine name;
begin
  insert into matchloom.follows (name, group_id, side, reason, is_one_way, is_table)
  values (name, group_id, side, reason, one_way, (relations -> 0)::jsonb <@ (relations -> 1)::jsonb)
  on conflict on constraint follows_pkey do update
  set side = excluded.side, is_one_way = excluded.is_one_way, is_table = excluded.is_table,
      shape = null, seen_columns = '{}', failure = null;
  delete from matchloom.followed_relations where follow = name;
  insert into matchloom.followed_relations (follow, place, schema_name, relation_name, key_columns, routine)
  select name, r.nth - 1, r.schema, r.relation, r.columns, r.function
  from rows from (json_to_recordset(relations) as (schema name, relation name, columns name[], function name))
    with ordinality r (schema, relation, columns, function, nth);
  perform matchloom.note_relations(name);
  -- Whoever runs the migration, the triggers run as matchloom's role, and that role can drop them.
  for routine in select r.routine from matchloom.followed_relations r where r.follow = name and r.place > 0 loop
    execute format('alter function matchloom.%I owner to %s', routine,
      (select relowner::regrole from pg_class where oid = 'matchloom.follows'::regclass));
  end loop;
  perform matchloom.drop_unused_triggers();
  if reason is not null then return; end if;
  update matchloom.groups g
  set id_columns = (id_columns::jsonb || jsonb_build_object(side, relations #>> '{0,columns,0}'))::json,
      has_right_file = has_right_file or side = 'right',
      sides_share_ids = sides_share_ids
        or (select count(*) = 2 from matchloom.follows f where f.group_id = g.id and f.reason is null)
  where g.id = group_id;
end $$;
`;
