/**
 * Triggers log the keys that a statement touched, never values: a cycle reads those when it claims the keys. They run
 * as the schema's owner, so a writer needs no right to the log.
 */
export const CHANGE_CAPTURE = `
-- A row names a node (side and reference_id) or a pair (both ids). With no id, it says that any key may have changed.
create table matchloom.changes (
  group_id uuid not null,
  side text collate "C",
  reference_id text collate "C",
  matched_reference_id text collate "C",
  logged_at timestamptz not null default now()
);
create index on matchloom.changes (group_id);
${captureOn('nodes', 'side, reference_id', 'o.metadata::text is distinct from n.metadata::text')}
${captureOn('exclusions', 'reference_id, matched_reference_id', 'o.group_id is null or n.group_id is null')}
`;

/** Metadata is compared as text, since jsonb holds 1.0 and 1.00 equal, and as categories they are not. */
function captureOn(table: string, key: string, differs: string): string {
  const log = `insert into matchloom.changes (group_id, ${key}) select group_id, ${key}`;
  const trigger = (event: string, rows: string): string => `
create trigger log_${event} after ${event} on matchloom.${table} ${rows}
  for each statement execute function matchloom.log_${table}();`;
  return `
create function matchloom.log_${table}() returns trigger
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
  if tg_op = 'INSERT' then
    ${log} from new_rows;
  elsif tg_op = 'UPDATE' then
    ${log} from old_rows o full join new_rows n using (group_id, ${key}) where ${differs};
  elsif tg_op = 'DELETE' then
    -- A group that is being dropped needs no log.
    ${log} from old_rows o where (select true from matchloom.groups g where g.id = o.group_id);
  else
    insert into matchloom.changes (group_id) select id from matchloom.groups;
  end if;
  return null;
end $$;
revoke all on function matchloom.log_${table}() from public;
${trigger('insert', 'referencing new table as new_rows')}
${trigger('update', 'referencing old table as old_rows new table as new_rows')}
${trigger('delete', 'referencing old table as old_rows')}
${trigger('truncate', '')}`;
}
