import { INVISIBLE, LONGEST_ROLE, SMALL_LETTERS, SPACES } from '../../model/role.js';

const PUNCTUATION = String.raw`[] !"&''()*,./:;?@[_{}\u00a1\u00bf\u2010-\u2027\u3001-\u3003-]`;

/** Which side a node's role puts it on. They follow `foldRole` and `columnKey`. */
export const ROLES = String.raw`
create function matchloom.fold_role(role text) returns text language sql immutable parallel safe
return regexp_replace(btrim(regexp_replace(
  case when octet_length(role) = length(role) then lower(left(role, ${LONGEST_ROLE}) collate "C")
  else translate(normalize(regexp_replace(left(role, ${LONGEST_ROLE}), '${INVISIBLE}', '', 'g'), nfkc),
                 '${[...SMALL_LETTERS.keys()].join('')}', '${[...SMALL_LETTERS.values()].join('')}') end,
  '${SPACES}', ' ', 'g')), '^([0-9]+)\.0+$', '\1');

create function matchloom.column_key(name text) returns text language sql immutable parallel safe
return regexp_replace(regexp_replace(matchloom.fold_role(name), '^(q[0-9][\w.#]*): .*', '\1'), '${PUNCTUATION}', '', 'g');

-- Null for a role of neither side.
create function matchloom.side_of_role(partition jsonb, metadata jsonb) returns text
language plpgsql immutable strict parallel safe as $$
declare
  role text := metadata ->> (partition ->> 'column');
begin
  if role = partition ->> 'left' then return 'left'; end if;
  if role = partition ->> 'right' then return 'right'; end if;
  if role is null then
    select value into role from jsonb_each_text(metadata)
    where matchloom.column_key(key) = (select matchloom.column_key(partition ->> 'column')) limit 1;
  end if;
  return case matchloom.fold_role(coalesce(role, ''))
    when matchloom.fold_role(partition ->> 'left') then 'left'
    when matchloom.fold_role(partition ->> 'right') then 'right' end;
end $$;
`;
