/** The group's last cycle failed on its values or its model, so a write may mend it, and passes its circuit breaker. */
export const BREAKER = `
alter table matchloom.schedules add failed_on_input boolean not null default false;
`;
