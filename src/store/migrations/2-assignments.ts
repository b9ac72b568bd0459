import { excludedPairs } from '../barred.js';
import { raw } from '../sql.js';

/** A pair needs both of its nodes, so an exclusion in one direction is enough to part it. */
const BARRED = excludedPairs({ groupId: raw('run.group_id'), side: raw(`'left'`), bipartite: raw('run.bipartite') });

/**
 * A run's pairs never change once they are published. Views hide what has since been deleted or excluded, so that a
 * writer of nodes or exclusions never waits for a run, nor fails because of one.
 */
export const ASSIGNMENTS = `
-- A group keeps its current assignment, its rounds, and a later run that is running or has failed.
create table matchloom.assignment_runs (
  id uuid primary key default gen_random_uuid(),
  group_id uuid not null references matchloom.groups on delete cascade,
  status text not null default 'running' check (status in ('running', 'published', 'failed')),
  is_current boolean not null default false,
  round text collate "C",
  -- The advisory lock that its process holds while it lives, and when it is taken for dead if it stays silent.
  lock bigint not null,
  alive_until timestamptz not null,
  started_at timestamptz not null default clock_timestamp(),
  finished_at timestamptz,
  progress json,
  -- Its notes and its error; and the same without the values that they may quote, which replace them once a node changes.
  words json not null default '{"notes": [], "error": null}',
  redacted_words json,
  bipartite boolean,
  settings json,
  summary jsonb,
  -- What the pairs were scored with.
  fit text,
  unique (group_id, round)
);
create unique index on matchloom.assignment_runs (group_id) where status = 'running';
create unique index on matchloom.assignment_runs (group_id) where is_current;

-- A row for each place of each left node. In a symmetric group, a pair has one for each of its nodes.
create table matchloom.assignment_rows (
  run_id uuid not null,
  reference_id text collate "C" not null,
  place integer not null,
  matched_reference_id text collate "C",
  -- In millionths.
  score integer,
  status text not null,
  reason text,
  -- Whether it was named as a pair to keep, and the reasons of the exclusions that it was kept in spite of.
  was_named boolean not null,
  overridden text[] collate "C" not null,
  primary key (run_id, reference_id, place)
);
create index on matchloom.assignment_rows (matched_reference_id, run_id);

-- The nodes that were deleted since a run read them. One that returns is another node.
create table matchloom.assignment_departures (
  run_id uuid not null,
  side text collate "C" not null,
  reference_id text collate "C" not null
);
create index on matchloom.assignment_departures (run_id, side, reference_id);

create function matchloom.log_departures() returns trigger
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
  run record;
begin
  if tg_op = 'TRUNCATE' then
    insert into matchloom.assignment_departures
    select r.id, n.side, n.reference_id from matchloom.assignment_runs r join matchloom.nodes n using (group_id);
    return null;
  end if;
  for run in select r.id, r.group_id, r.status from matchloom.assignment_runs r join matchloom.groups g on g.id = r.group_id
             where r.group_id = any (array(select distinct group_id from old_rows)) and r.status <> 'failed' loop
    insert into matchloom.assignment_departures
    select run.id, o.side, o.reference_id from old_rows o
    where o.group_id = run.group_id and (run.status = 'running'
      or (select true from matchloom.assignment_rows where (run_id, reference_id) = (run.id, o.reference_id) limit 1)
      or (select true from matchloom.assignment_rows where (matched_reference_id, run_id) = (o.reference_id, run.id) limit 1));
  end loop;
  return null;
end $$;
revoke all on function matchloom.log_departures() from public;
create trigger log_departures after delete on matchloom.nodes referencing old table as old_rows
  for each statement execute function matchloom.log_departures();
create trigger log_all_departures before truncate on matchloom.nodes
  for each statement execute function matchloom.log_departures();
alter table matchloom.nodes enable always trigger log_departures, enable always trigger log_all_departures;

-- In place of foreign keys, which would cost a lookup for each row written.
create function matchloom.clear_assignment() returns trigger language plpgsql as $$
begin
  delete from matchloom.assignment_rows where run_id = old.id;
  delete from matchloom.assignment_departures where run_id = old.id;
  return null;
end $$;
create trigger clear_assignment after delete on matchloom.assignment_runs
  for each row execute function matchloom.clear_assignment();

-- The rows of the nodes that are still there. "loss" says why a pair no longer stands.
create view matchloom.checked_assignment_rows as
select run.group_id, run.is_current, run.round, run.bipartite, run.finished_at, r.*,
  case when r.matched_reference_id is null then null
       when not ${isStillThere(`case when run.bipartite then 'right' else 'left' end`, 'r.matched_reference_id')} then 'partner-removed'
       -- A round is hidden neither by its own exclusions, nor by those of a later round.
       when (select true from (${BARRED.compile().text}) barred
             where (owner_id, partner_id) = (r.reference_id, r.matched_reference_id) and barred.reason <> all (r.overridden)
               and barred.reason is distinct from 'round:' || run.round
               and (run.is_current or not starts_with(barred.reason, 'round:')) limit 1) then 'pair-excluded'
  end as loss
from matchloom.assignment_runs run join matchloom.assignment_rows r on r.run_id = run.id
where ${isStillThere(`'left'`, 'r.reference_id')};

-- A pair that is lost leaves an open place. What is left of a trio is a pair, or one open place.
create view matchloom.standing_assignment_rows as
select group_id, run_id, is_current, finished_at, reference_id, place,
  case when loss is null then matched_reference_id end as matched_reference_id,
  case when loss is null then score end as score,
  case when loss is null then status else 'unplaced' end as status,
  reason, loss
from matchloom.checked_assignment_rows r
where loss is null or bipartite or (
  select true from matchloom.checked_assignment_rows other
  where (other.run_id, other.reference_id) = (r.run_id, r.reference_id) and (other.loss is null or other.place < r.place)
  limit 1) is null;

create view matchloom.assignments as
select group_id, reference_id,
  -- In the database's own collation, so that a join to an application's table can use that table's index.
  matched_reference_id collate "default" as matched_reference_id,
  score / 1000000::double precision as compatibility_score, status, finished_at as assigned_at
from matchloom.standing_assignment_rows where is_current;
`;

/** Scalar subqueries, so that each is one look-up in an index whatever the statistics say. */
function isStillThere(side: string, id: string): string {
  return `((select true from matchloom.nodes n where (n.group_id, n.side, n.reference_id) = (run.group_id, ${side}, ${id})) is not null
    and (select true from matchloom.assignment_departures d
         where (d.run_id, d.side, d.reference_id) = (run.id, ${side}, ${id}) limit 1) is null)`;
}
