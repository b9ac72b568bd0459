/**
 * A pair has a row for each reason and direction, and is barred from a list while any unexpired row bars it. The change
 * log still names pairs alone.
 */
export const EXCLUSION_REASONS = `
alter table matchloom.exclusions
  -- Whose list loses the other.
  add hidden_from text collate "C" not null default 'both',
  add reason text collate "C" not null default '',
  add expires_at timestamptz,
  add constraint hidden_from_is_both_reference_or_matched check (hidden_from in ('both', 'reference', 'matched')),
  add constraint reason_is_at_most_512_bytes check (octet_length(reason) <= 512),
  drop constraint exclusions_pkey,
  add primary key (group_id, reference_id, matched_reference_id, hidden_from, reason);
create index on matchloom.exclusions (matched_reference_id, group_id, reference_id);
create index on matchloom.exclusions (group_id, expires_at) where expires_at is not null;

-- These two now hold the bits of store/barred.ts.
alter table matchloom.taken_exclusions
  alter barred type smallint using 3 * barred::integer,
  alter published_barred type smallint using 3 * published_barred::integer;
create index on matchloom.taken_exclusions (matched_reference_id, group_id, reference_id);

-- The exclusions that had expired by then have been put in the change log.
alter table matchloom.group_states add expired_until timestamptz not null default now();

create function matchloom.log_updated_exclusions() returns trigger
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
  insert into matchloom.changes (group_id, reference_id, matched_reference_id)
  select distinct group_id, reference_id, matched_reference_id
  from (select *, -1 as step from old_rows union all select *, 1 from new_rows) touched
  group by group_id, reference_id, matched_reference_id, hidden_from, expires_at having sum(step) <> 0;
  return null;
end $$;
revoke all on function matchloom.log_updated_exclusions() from public;
create or replace trigger log_update after update on matchloom.exclusions
  referencing old table as old_rows new table as new_rows
  for each statement execute function matchloom.log_updated_exclusions();
`;
