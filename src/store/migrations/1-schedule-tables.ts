/** What the service knows of each group. The job engine adds its own tables to the schema when a service first starts. */
export const SCHEDULE_TABLES = `
create table matchloom.schedules (
  group_id uuid primary key references matchloom.groups on delete cascade,
  -- A look has found changes since the group's last cycle began.
  due boolean not null default false,
  -- A cycle was begun, and has not been seen to its end.
  in_hand boolean not null default false,
  -- Counted when a cycle begins, so that one which kills its process counts as failed too.
  tries integer not null default 0,
  tried_at timestamptz,
  tried_model_version integer
);

-- Cycles that were asked for. Each has its row in "cycles" from the start, so that its id can be given out at once.
create table matchloom.requests (
  cycle_id uuid primary key references matchloom.cycles on delete cascade deferrable initially deferred,
  group_id uuid not null,
  owed text check (owed in ('full', 'refit')),
  waiting boolean not null default true
);
create unique index on matchloom.requests (group_id) where waiting;
`;
