/** The keys of version 1 could do everything in their domain, and still can. */
export const KEY_SCOPES = `
alter table matchloom.api_keys add scope text not null default 'admin' check (scope in ('read', 'write', 'admin'));
`;
