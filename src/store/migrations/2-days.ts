/** Derived columns count to the day of a revision, so that every process that loads it derives the same values. */
export const DAYS = `
create function matchloom.utc_date() returns date language sql stable return (now() at time zone 'utc')::date;
alter table matchloom.revisions add day date not null default matchloom.utc_date();

-- From then on the published lists are out of date, although nothing was written.
alter table matchloom.group_states add due_at timestamptz;
`;
