/**
 * A failover or a restore takes a counter back, and the same number then names other data. So whatever is compared with
 * a cache, a checkpoint or a running cycle has a random token.
 */
export const TOKENS = `
-- A snapshot can be caught up only from a revision that is listed here with its token.
create table matchloom.revisions (
  group_id uuid not null references matchloom.groups on delete cascade,
  revision integer not null,
  token uuid not null default gen_random_uuid(),
  primary key (group_id, revision)
);
insert into matchloom.revisions (group_id, revision)
select group_id, published_revision from matchloom.group_states
union select group_id, claimed_revision from matchloom.group_states;

-- The lease and the claim of the running cycle, and the publication that last wrote lists.
alter table matchloom.group_states add lease_token uuid, add claim_token uuid, add lists_token uuid;
update matchloom.group_states set lists_token = gen_random_uuid() where lists_epoch > 0;
-- Without these, a process of the earlier release can no longer begin or publish a cycle.
alter table matchloom.group_states drop epoch, drop lists_epoch;
`;
