/**
 * Version 1 read some values otherwise, and missed some writes. So each group is owed an upgrade: a cycle that compares
 * every node anew, refits, and searches every list. Unlike a refit that was asked for, it stays owed when a cycle fails.
 */
export const REBUILD = `
alter table matchloom.group_states drop constraint group_states_owed_check, add check (owed in ('full', 'refit', 'upgrade'));
update matchloom.group_states set owed = 'upgrade', resumed_chunks = 0, draft_fit = null;
delete from matchloom.staged_chunks;
delete from matchloom.staged_lists;
update matchloom.schedules set tries = 0;
`;
