/** What a rollback brings back: the model before the last, and the fit that its lists were made with. */
export const ROLLBACK = `
create table matchloom.previous_models (
  group_id uuid primary key references matchloom.groups on delete cascade,
  model json not null,
  preset text not null,
  model_version integer not null,
  -- Whether the group had two sides, for a model that does not say.
  bipartite boolean not null
);

-- What a rollback brought back of that. It stands in for "bipartite" until lists are published under the model.
alter table matchloom.group_states add restored_bipartite boolean;

create function matchloom.keep_previous_model() returns trigger
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
  insert into matchloom.previous_models
  select old.id, old.model, old.preset, old.model_version, coalesce(restored_bipartite, bipartite,
    exists (select from matchloom.nodes where (group_id, side) = (old.id, 'right')))
  from matchloom.group_states where group_id = old.id
  on conflict (group_id) do update
  set model = excluded.model, preset = excluded.preset, model_version = excluded.model_version,
      bipartite = excluded.bipartite;
  return new;
end $$;
revoke all on function matchloom.keep_previous_model() from public;
-- It runs before a partition moves the nodes. A group gets its first model in the transaction that makes it.
create trigger keep_previous_model before update on matchloom.groups for each row
  when ((old.model::jsonb <> new.model::jsonb or old.preset <> new.preset) and old.created_at <> now())
  execute function matchloom.keep_previous_model();

-- Fits that the published lists were not made with. A cycle takes the one of its model's version in place of fitting
-- anew, which is how a rollback or a load gives the same lists. Deleting one is always safe.
create table matchloom.kept_fits (
  id uuid primary key default gen_random_uuid(),
  group_id uuid not null references matchloom.groups on delete cascade,
  model_version integer not null,
  fitted text not null,
  inference json,
  bipartite boolean not null,
  fitted_left_count integer not null,
  fitted_right_count integer not null,
  unique (group_id, model_version)
);

create table matchloom.kept_allowances (
  fit_id uuid not null,
  side text collate "C" not null,
  reference_id text collate "C" not null,
  allowance integer not null,
  primary key (fit_id, side, reference_id)
);

-- In place of a foreign key, which would cost a lookup for each row written.
create function matchloom.clear_kept_fit() returns trigger language plpgsql as $$
begin
  delete from matchloom.kept_allowances where fit_id = old.id;
  return null;
end $$;
create trigger clear_kept_fit after delete on matchloom.kept_fits
  for each row execute function matchloom.clear_kept_fit();
`;
