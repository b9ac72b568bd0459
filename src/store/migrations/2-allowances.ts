/** In hundred-thousandths: those of the published fit, and those of a running cycle's, for the workers that share it. */
export const ALLOWANCES = `
alter table matchloom.taken_nodes add allowance integer, add draft_allowance integer;
`;
