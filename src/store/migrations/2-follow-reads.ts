/** Statements that read a followed relation, built from its names of today. */
export const FOLLOW_READS = `
-- By the type's output function, since a cast could run someone else's code as matchloom's role. Null gives ''.
create function matchloom.id_text(id anyelement) returns text language sql stable as $$
  select case when pg_typeof(id) = 'bpchar'::regtype then rtrim(concat(id)) else concat(id) end
$$;

create function matchloom.fault_of_id(id text) returns text language sql immutable
return case when btrim(id, E' \\t\\n\\r\\f\\x0b') = '' then 'blank-id' when octet_length(id) > 512 then 'long-id' end;

-- SQL for the key of the row r.
create function matchloom.key_sql(key_columns name[]) returns text language sql stable as $$
  select case cardinality(key_columns)
    when 0 then 'null::text'
    when 1 then format('matchloom.id_text(r.%I)', key_columns[1])
    else format('array[matchloom.id_text(r.%I), matchloom.id_text(r.%I)]::text', key_columns[1], key_columns[2]) end
$$;

-- For a trigger whose table no longer has the columns that it names.
create function matchloom.written_keys_sql(of_routine name, level text, transition_table text) returns text language sql stable as $$
  select format('select array(%s)', string_agg(format('select %s from %s r', matchloom.key_sql(key_columns),
    case level when 'ROW' then '(select ($1).*)' else transition_table end), ' union all '))
  from matchloom.found_relations where routine = of_routine
$$;

create function matchloom.source_of(f matchloom.follows) returns matchloom.found_relations language plpgsql stable as $$
declare
  source matchloom.found_relations;
begin
  select * into source from matchloom.found_relations where (follow, place) = (f.name, 0);
  if source.relid is null then
    raise '% does not exist', source.name using errcode = 'undefined_table';
  elsif array_position(source.key_columns, null) is not null then
    raise '% has no column %', source.name, quote_ident(source.given_columns[array_position(source.key_columns, null)])
      using errcode = 'undefined_column';
  end if;
  return source;
end $$;

-- The ids as a constant of the column's own type, and that type's equality, so that the column's index serves. An id
-- that the type cannot hold becomes null.
create function matchloom.typed_ids(relid oid, key_column name, ids text[], out constant_sql text, out equals_sql text,
                                    out type_sql text)
language plpgsql stable as $$
declare
  base pg_catalog.pg_type;
begin
  select * into base from pg_catalog.pg_type
  where oid = (select atttypid from pg_catalog.pg_attribute where (attrelid, attname) = (relid, key_column));
  while base.typtype = 'd' loop
    select * into base from pg_catalog.pg_type where oid = base.typbasetype;
  end loop;
  type_sql := format('%s.%I', base.typnamespace::regnamespace, base.typname);
  equals_sql := format('operator(%s.=)', case when base.typtype = 'b' then base.typnamespace::regnamespace::text else 'pg_catalog' end);
  if base.typcategory <> 'S' then
    ids := array_replace(ids, '', null);
    begin
      execute format('select %L::%s[]', ids, type_sql);
    exception when data_exception then
      for nth in 1 .. cardinality(ids) loop
        begin
          execute format('select %L::%s', ids[nth], type_sql);
        exception when data_exception then
          ids[nth] := null;
        end;
      end loop;
    end;
  end if;
  constant_sql := format('%L::%s[]', ids, type_sql);
end $$;

-- A table under a view may spell an id in its own way: '007' for 7, or 'ANN' for 'Ann' where case is ignored. Gives
-- the ids of the nodes that these keys may stand for.
create function matchloom.respelt_keys(f matchloom.follows, keys text[]) returns text[] language plpgsql as $$
declare
  source matchloom.found_relations := matchloom.source_of(f);
  typed record := matchloom.typed_ids(source.relid, source.key_columns[1], keys);
  id record;
begin
  select t.typcategory = 'S' as is_text, c.oid::regcollation as its_collation, c.collisdeterministic as is_deterministic into id
  from pg_catalog.pg_attribute a join pg_catalog.pg_type t on t.oid = atttypid left join pg_catalog.pg_collation c on c.oid = attcollation
  where (attrelid, attname) = (source.relid, source.key_columns[1]);
  if not id.is_text then
    execute format('select array(select matchloom.id_text(id) from unnest(%s) id)', typed.constant_sql) into keys;
  elsif not (id.is_deterministic and starts_with(typed.type_sql, 'pg_catalog.')) then
    -- Only the type knows which spellings are equal, so no index of nodes serves.
    execute format('select array(select reference_id from matchloom.nodes where group_id = $1 and side = any ($2)
                                 and reference_id::%s collate %s %s any (%s))',
      typed.type_sql, id.its_collation, typed.equals_sql, typed.constant_sql)
    into keys using f.group_id, matchloom.followed_sides(f);
  end if;
  return keys;
end $$;

-- Selects the key and the metadata of the rows that have these keys; without keys, of all rows.
create function matchloom.followed_rows_sql(f matchloom.follows, keys text[]) returns text language plpgsql stable as $$
declare
  source matchloom.found_relations := matchloom.source_of(f);
  id name := source.key_columns[1];
  every_row text := format('select %s collate "C" as key, to_jsonb(r.*) - %L as metadata from %s r',
    matchloom.key_sql(source.key_columns), id, source.name);
  one record;
  other record;
begin
  if keys is null then return every_row; end if;
  if f.reason is null then
    one := matchloom.typed_ids(source.relid, id, keys);
    return format('%s where r.%I %s any (%s)', every_row, id, one.equals_sql, one.constant_sql)
      || case when '' = any (keys) then format(' or r.%I is null', id) else '' end;
  end if;
  one := matchloom.typed_ids(source.relid, id, array(select (key::text[])[1] from unnest(keys) key));
  other := matchloom.typed_ids(source.relid, source.key_columns[2], array(select (key::text[])[2] from unnest(keys) key));
  return format('%s where exists (select from unnest(%s, %s) k (one, other) where r.%I %s k.one and r.%I %s k.other)',
    every_row, one.constant_sql, other.constant_sql, id, one.equals_sql, source.key_columns[2], other.equals_sql);
end $$;

create function matchloom.present_keys(f matchloom.follows, keys text[]) returns text[] language plpgsql as $$
begin
  execute format('select array(select key from (%s) found)', matchloom.followed_rows_sql(f, keys)) into keys;
  return keys;
end $$;
`;
