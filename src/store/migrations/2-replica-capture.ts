/**
 * Ordinary triggers do not fire under session_replication_role = replica, and logical replication fires no statement
 * trigger but that of TRUNCATE. So such writes are logged a row at a time, which other sessions never pay for.
 */
export const REPLICA_CAPTURE = `
${captureOn('nodes', ['side', 'reference_id'])}
${captureOn('exclusions', ['reference_id', 'matched_reference_id'])}
alter table matchloom.groups enable always trigger raise_model_version;
`;

function captureOn(table: string, key: string[]): string {
  const keyOf = (row: string): string => ['group_id', ...key].map((column) => `${row}.${column}`).join(', ');
  return `
create function matchloom.log_replicated_${table}() returns trigger
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
  insert into matchloom.changes (group_id, ${key.join(', ')})
  select ${keyOf('old')} where tg_op <> 'INSERT' union select ${keyOf('new')} where tg_op <> 'DELETE';
  return null;
end $$;
revoke all on function matchloom.log_replicated_${table}() from public;
create trigger log_replicated after insert or update or delete on matchloom.${table}
  for each row execute function matchloom.log_replicated_${table}();
alter table matchloom.${table} enable replica trigger log_replicated, enable always trigger log_truncate;`;
}
