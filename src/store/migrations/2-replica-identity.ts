/** Under a publication for all tables, Postgres refuses to update or delete from a logged table that has no key. */
export const REPLICA_IDENTITY = `
do $$
declare keyless regclass;
begin
  for keyless in
    select oid from pg_catalog.pg_class c
    where relnamespace = 'matchloom'::regnamespace and relkind = 'r' and relpersistence = 'p'
      and not exists (select from pg_catalog.pg_index where indrelid = c.oid and indisprimary)
  loop
    execute format('alter table %s replica identity full', keyless);
  end loop;
end $$;
`;
