/** A model's `assign` and `sideNames` play no part in lists, so a change of them alone needs no new fit. */
export const ASSIGN_SETTINGS = `
create or replace trigger raise_model_version before update on matchloom.groups for each row
  when (old.model::jsonb - 'id' - 'assign' - 'sideNames'
          <> new.model::jsonb - 'id' - 'assign' - 'sideNames' or old.preset <> new.preset
        or old.has_right_file <> new.has_right_file)
  execute function matchloom.raise_model_version();
`;
