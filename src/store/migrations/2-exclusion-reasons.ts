/** A pair has a row for each reason, and is barred while any is left. The change log still names pairs alone. */
export const EXCLUSION_REASONS = `
alter table matchloom.exclusions
  add reason text collate "C" not null default '',
  add constraint reason_is_at_most_512_bytes check (octet_length(reason) <= 512),
  drop constraint exclusions_pkey,
  add primary key (group_id, reference_id, matched_reference_id, reason);
`;
