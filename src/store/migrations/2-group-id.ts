/** A group's name is unique only within its domain. It runs as its caller, who needs to read `domains` and `groups`. */
export const GROUP_ID = `
create function matchloom.group_id(domain text, name text) returns uuid language plpgsql stable parallel safe as $$
declare
  found_id uuid := (
    select g.id from matchloom.groups g join matchloom.domains d on d.id = g.domain_id
    where d.name = group_id.domain and g.name = group_id.name);
begin
  if found_id is null then
    raise 'There is no group % in the domain %.', to_json(name), to_json(domain)
      using errcode = 'no_data_found', hint = 'A group is made by its first import or model.';
  end if;
  return found_id;
end $$;
`;
