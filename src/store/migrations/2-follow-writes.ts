/**
 * A row is spelt alike in every session. A policy that would hide rows is an error, since their nodes would be deleted.
 */
const SETTINGS = `set search_path = pg_catalog, pg_temp set row_security = off set jit = off
  set timezone = 'UTC' set datestyle = 'ISO' set intervalstyle = 'postgres'
  set extra_float_digits = 1 set bytea_output = 'hex'`;

/**
 * A plan is made once, perhaps while the group is empty, and serves for any number of keys. So each key is one look-up
 * in an index, and no statement joins two arrays.
 */
const BY_KEY = `${SETTINGS} set plan_cache_mode = force_generic_plan set enable_seqscan = off`;

const NODES = `
create function matchloom.held_ids(f matchloom.follows, keys text[]) returns text[] language plpgsql as $$
declare
  sides text[] := matchloom.followed_sides(f);
begin
  return array(select id from unnest(keys) id, ${nodeOfId()});
end $$;

create function matchloom.lock_nodes(f matchloom.follows, ids text[], skips_locked boolean) returns tid[]
language plpgsql as $$
declare
  sides text[] := matchloom.followed_sides(f);
begin
  if skips_locked then return array(select node.place from unnest(ids) id, ${nodeOfId('for update skip locked')}); end if;
  return array(select node.place from unnest(ids) id, ${nodeOfId('for update')});
end $$;

create function matchloom.clear_rejected_keys(f matchloom.follows, keys text[]) returns void language plpgsql as $$
begin
  if exists (select from matchloom.rejected_keys where follow = f.name) then
    delete from matchloom.rejected_keys where ctid = any (array(
      select (select ctid from matchloom.rejected_keys where (follow, key) = (f.name, left(id, 600))) from unnest(keys) id));
  end if;
end $$;

-- Deletes the nodes, of these keys or of any, that have no row.
create function matchloom.remove_followed_nodes(f matchloom.follows, keys text[], skips_locked boolean) returns void
language plpgsql as $$
declare
  sides text[] := matchloom.followed_sides(f);
  gone text[];
  locked tid[];
begin
  if keys is null then
    gone := array(select reference_id from matchloom.nodes where group_id = f.group_id and side = any (sides));
  else
    keys := matchloom.held_ids(f, keys);
    gone := keys;
  end if;
  if gone = '{}' then return; end if;
  keys := matchloom.present_keys(f, keys);
  gone := array(select unnest(gone) except select unnest(keys));
  if gone = '{}' then return; end if;
  locked := matchloom.lock_nodes(f, gone, skips_locked);
  delete from matchloom.nodes where ctid = any (locked);
end $$;

-- Copies the rows of these keys. It looks at the nodes first, so that it never puts back one that is deleted meanwhile.
create function matchloom.copy_followed_rows(f matchloom.follows, keys text[], only_new boolean) returns void
language plpgsql as $$
declare
  sides text[] := matchloom.followed_sides(f);
  roles jsonb := (select partition from matchloom.groups where id = f.group_id);
  held text[] := matchloom.held_ids(f, keys);
  ids text[];
  metadatas jsonb[];
  faults text[];
  locked tid[];
begin
  if only_new then
    keys := array(select unnest(keys) except select unnest(held));
    held := '{}';
  end if;
  if keys = '{}' then return; end if;
  execute format('select array_agg(key), array_agg(metadata) from (%s) found', matchloom.followed_rows_sql(f, keys))
  into ids, metadatas;
  faults := array(
    select case when matchloom.fault_of_id(id) is not null then matchloom.fault_of_id(id)
                when count(*) over (partition by id collate "C") > 1 then 'repeated-id'
                when octet_length(metadata::text) > 1048576 then 'too-large'
                when matchloom.side_of_role(roles, metadata) <> all (sides) then 'other-side' end
    from unnest(ids, metadatas) with ordinality as found (id, metadata, nth) order by nth);

  perform matchloom.clear_rejected_keys(f, keys);
  if array_remove(faults, null) <> '{}' then
    insert into matchloom.rejected_keys
    select f.name, left(id, 600), fault from unnest(ids, faults) as found (id, fault) where fault is not null on conflict do nothing;
    locked := matchloom.lock_nodes(f, array(select id from unnest(ids, faults) as found (id, fault) where fault is not null), false);
    delete from matchloom.nodes where ctid = any (locked);
  end if;

  if held <> '{}' then
    declare
      by_id jsonb := (select jsonb_object_agg(id, metadata) from unnest(ids, metadatas, faults) as found (id, metadata, fault)
                      where fault is null);
    begin
      locked := matchloom.lock_nodes(f, array(
        select id from unnest(held) id, ${nodeOfId()} where node.metadata::text <> (by_id -> id)::text), false);
      update matchloom.nodes set metadata = by_id -> reference_id where ctid = any (locked);
    end;
  end if;
  insert into matchloom.nodes (group_id, side, reference_id, metadata)
  select f.group_id, coalesce(matchloom.side_of_role(roles, metadata), f.side), id, metadata
  from unnest(ids, metadatas, faults) as found (id, metadata, fault)
  where fault is null and id not in (select unnest(held)) on conflict do nothing;
end $$;
`;

const PAIRS = `
-- Within one follow.
create type matchloom.exclusion_key as (reference_id text collate "C", matched_reference_id text collate "C", hidden_from text collate "C");

-- What a row bars. An exclusion names its left node first; where either id may be that one, the pair is stored both ways.
create function matchloom.exclusions_of(pair text[], sides text[], is_one_way boolean)
returns table (reference_id text, matched_reference_id text, hidden_from text) language sql immutable rows 1 as $$
  select one, other, case when is_one_way then whose else 'both' end
  from (values ('left', pair[1], pair[2], 'reference'), ('right', pair[2], pair[1], 'matched')) way (side, one, other, whose)
  where side = any (sides) and matchloom.fault_of_id(one) is null and matchloom.fault_of_id(other) is null
$$;

create function matchloom.bar_followed_pairs(f matchloom.follows, keys text[]) returns void language plpgsql as $$
declare
  sides text[] := matchloom.followed_sides(f);
begin
  -- The lock keeps the end of another row with the same pair from lifting it.
  if current_setting('transaction_isolation') <> 'serializable' then
    perform from unnest(keys) key, matchloom.exclusions_of(key::text[], sides, f.is_one_way) e,
      lateral (select from matchloom.exclusions x where ${isExclusion('e')} for key share) held;
  end if;
  insert into matchloom.exclusions (group_id, reference_id, matched_reference_id, hidden_from, reason)
  select f.group_id, e.*, f.reason from unnest(keys) key, matchloom.exclusions_of(key::text[], sides, f.is_one_way) e
  on conflict do nothing;
end $$;

-- Those of these exclusions that no row calls for.
create function matchloom.stale_exclusions(f matchloom.follows, held matchloom.exclusion_key[]) returns matchloom.exclusion_key[]
language plpgsql as $$
declare
  sides text[] := matchloom.followed_sides(f);
  present text[];
begin
  if held = '{}' then return held; end if;
  present := matchloom.present_keys(f, array(
    select case side when 'left' then array[reference_id, matched_reference_id] else array[matched_reference_id, reference_id] end::text
    from unnest(held), unnest(sides) side));
  return array(
    select x from unnest(held) x
    except select (e.reference_id, e.matched_reference_id, e.hidden_from)::matchloom.exclusion_key
    from unnest(present) key, matchloom.exclusions_of(key::text[], sides, f.is_one_way) e);
end $$;

-- Deletes the stale exclusions between these ids, in either order. It reads the rows again once it has the locks, since
-- one with the same pair may have been committed meanwhile.
create function matchloom.lift_followed_pairs(f matchloom.follows, keys text[], skips_locked boolean) returns void
language plpgsql as $$
declare
  stale matchloom.exclusion_key[] := matchloom.stale_exclusions(f, array(
    select held from (select key::text[] as pair from unnest(keys) key offset 0) given,
      lateral (values (pair[1], pair[2]), (pair[2], pair[1])) way (one, other),
      lateral (select (reference_id, matched_reference_id, hidden_from)::matchloom.exclusion_key as held
               from matchloom.exclusions
               where (group_id, reference_id, matched_reference_id, reason) = (f.group_id, one, other, f.reason) offset 0) x));
begin
  if stale = '{}' then return; end if;
  if skips_locked then
    stale := array(select e from unnest(stale) e,
      lateral (select from matchloom.exclusions x where ${isExclusion('e')} for update skip locked) locked);
  else
    perform from unnest(stale) e, lateral (select from matchloom.exclusions x where ${isExclusion('e')} for update) locked;
  end if;
  stale := matchloom.stale_exclusions(f, stale);
  delete from matchloom.exclusions
  where ctid = any (array(select (select ctid from matchloom.exclusions x where ${isExclusion('e')}) from unnest(stale) e));
end $$;
`;

const FOR_CYCLES = `
-- Makes the nodes or exclusions of these keys equal to the rows.
create function matchloom.sync_keys(f matchloom.follows, keys text[]) returns void language plpgsql ${BY_KEY} as $$
declare
  unknown text[];
begin
  if f.reason is null then
    if not f.is_table then unknown := array(select unnest(keys) except select unnest(matchloom.held_ids(f, keys))); end if;
    if unknown <> '{}' then
      unknown := matchloom.respelt_keys(f, unknown);
      keys := array(select unnest(keys) union select unnest(unknown));
    end if;
    perform matchloom.remove_followed_nodes(f, keys, false);
    perform matchloom.copy_followed_rows(f, keys, false);
  else
    perform matchloom.clear_rejected_keys(f, keys);
    perform matchloom.lift_followed_pairs(f, keys, false);
    perform matchloom.bar_followed_pairs(f, matchloom.present_keys(f, keys));
  end if;
end $$;

-- Queues every key whose node or exclusion may differ from its row.
create function matchloom.queue_all_keys(f matchloom.follows) returns void language plpgsql ${SETTINGS} as $$
begin
  -- The key of a pair may have been cut, so it cannot be queued. The comparison finds it if it matters.
  if f.reason is not null then delete from matchloom.rejected_keys where follow = f.name; end if;
  execute format('insert into matchloom.queued_keys (follow, key) select $1.name, key from (%s) keys', format(
    case when f.reason is null then
      'select key from (%s) found
       union select reference_id from matchloom.nodes where group_id = $1.group_id and side = any ($2)
       union select key from matchloom.rejected_keys where follow = $1.name'
    else
      'select coalesce(due.key, array[reference_id, matched_reference_id]::text) as key
       from (select e.*, key from (%s) found, matchloom.exclusions_of(key::text[], $2, $1.is_one_way) e) due
       full join (select reference_id, matched_reference_id, hidden_from, true as is_held from matchloom.exclusions
                  where (group_id, reason) = ($1.group_id, $1.reason)) held
         using (reference_id, matched_reference_id, hidden_from)
       where due.key is null or is_held is null'
    end, matchloom.followed_rows_sql(f, null)))
  using f, matchloom.followed_sides(f);
end $$;
`;

const FOR_TRIGGERS = `
-- Removes and adds what it can without waiting long, and never fails: the keys are queued, so a cycle does the rest.
-- Its waits are shorter than Postgres's for a deadlock. Null for "gone" follows a TRUNCATE.
create function matchloom.apply_write(f matchloom.follows, gone text[], come text[], is_certain boolean) returns void
language plpgsql ${BY_KEY} set lock_timeout = '400ms' as $$
begin
  if gone is distinct from '{}' then
    begin
      if f.reason is null then
        begin
          perform matchloom.remove_followed_nodes(f, gone, false);
        exception when lock_not_available then
          perform matchloom.remove_followed_nodes(f, gone, true);
        end;
      elsif gone is not null then
        perform matchloom.lift_followed_pairs(f, gone, true);
      else
        execute format('delete from matchloom.exclusions where (group_id, reason) = ($1, $2) and not exists (%s)',
          matchloom.followed_rows_sql(f, null)) using f.group_id, f.reason;
      end if;
    exception when others then null;
    end;
  end if;
  if come = '{}' then return; end if;
  begin
    if f.reason is not null then
      perform matchloom.bar_followed_pairs(f, case when is_certain then come else matchloom.present_keys(f, come) end);
      return;
    end if;
    -- Whoever holds the lock is adding the same node.
    perform set_config('lock_timeout', '10ms', true);
    for start in 1 .. cardinality(come) by 2000 loop
      perform matchloom.copy_followed_rows(f, come[start : start + 1999], true);
    end loop;
  exception when others then null;
  end;
end $$;

-- What the triggers call, with the keys of a statement's rows before and after it.
create function matchloom.note_write(of_follow text, written oid, operation text, old_keys text[], new_keys text[])
returns void language plpgsql as $$
declare
  f matchloom.follows;
  is_same boolean := old_keys = new_keys;
  keys text[];
  isolation text;
  is_source boolean;
begin
  -- Most writes change the values of one row.
  if is_same and cardinality(new_keys) = 1 then
    insert into matchloom.queued_keys (follow, key) select name, new_keys[1] from matchloom.follows where name = of_follow and is_table;
    if found then return; end if;
  end if;
  keys := old_keys || case when is_same then '{}' else new_keys end;
  isolation := current_setting('transaction_isolation');
  if keys = '{}' then return; end if;
  select * into f from matchloom.follows where name = of_follow;
  -- An older snapshot may not see a follow that is there.
  if f.name is null and isolation = 'read committed' then return; end if;
  if array_position(keys, null) is not null then keys := '{null}'; end if;
  if cardinality(keys) = 1 then
    insert into matchloom.queued_keys (follow, key) values (of_follow, keys[1]);
  else
    insert into matchloom.queued_keys (follow, key) select distinct of_follow, unnest(keys) collate "C";
  end if;
  if f.name is null or is_same and f.is_table then return; end if;

  if keys[1] is null then
    if operation = 'TRUNCATE' then perform matchloom.apply_write(f, null, '{}', false); end if;
    return;
  end if;
  if f.is_table then
    keys := array(select unnest(old_keys) except select unnest(new_keys));
    new_keys := array(select unnest(new_keys) except select unnest(old_keys));
    is_source := f.reason is not null and (
      select relid in (written, pg_partition_root(written)) from matchloom.found_relations where (follow, place) = (f.name, 0));
  else
    keys := array(select distinct unnest(keys));
    new_keys := keys;
  end if;
  -- Under serializable, a read could make a commit fail that would have passed. So only a deletion reads.
  if isolation = 'serializable' then
    if is_source is not true then new_keys := '{}'; end if;
    if operation <> 'DELETE' and not f.is_table then keys := '{}'; end if;
  end if;
  perform matchloom.apply_write(f, keys, new_keys, is_source);
end $$;
`;

/** Functions that make nodes and exclusions equal to the rows of a followed relation. */
export const FOLLOW_WRITES = NODES + PAIRS + FOR_CYCLES + FOR_TRIGGERS;

/** Joins each `id` to its `node`, on one of the `sides`. */
function nodeOfId(lock = ''): string {
  return `unnest(sides) its_side, lateral (
    select ctid as place, metadata from matchloom.nodes
    where (group_id, side, reference_id) = (f.group_id, its_side, id) offset 0 ${lock}) node`;
}

/** Whether `x` is the follow's exclusion that `row` describes. */
function isExclusion(row: string): string {
  return `(x.group_id, x.reference_id, x.matched_reference_id, x.hidden_from, x.reason)
    = (f.group_id, ${row}.reference_id, ${row}.matched_reference_id, ${row}.hidden_from, f.reason)`;
}
