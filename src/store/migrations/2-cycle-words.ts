/** Version 1's notes had no code. Each gets that of the first pattern that fits, and is kept if it quotes no value. */
const NOTES = `
  (1, '^(Scoring|Leaving out) "', 'column-judged', false),
  (2, '^Resuming: ', 'cycle-resumed', true),
  (3, '^(Searching (exactly|by LSH)|The search should take)', 'search-planned', true),
  (4, '^(The checkpoint file|Cannot write checkpoints)', 'checkpoints-unusable', true),
  (5, '^The group is symmetric', 'right-nodes-left-out', true),
  (6, '^New columns', 'new-columns', true),
  (7, '^The group has grown', 'refit-put-off', false),
  (8, '^The metadata of', 'nodes-past-limit', false),
  (9, 'Such cells count as missing[.]$', 'values-unread', false),
  (10, 'It counts as blank[.]$', 'column-lacking', false),
  (11, 'counts as blank', 'counted-as-blank', false),
  (12, '', 'nothing-scored', false)`;

const REDACTED = `'The text was removed, since it may have quoted a value that has been changed or deleted.'`;

/** A cycle's notes and error without the values that they may quote. `redacted_notes` is null if they quote none. */
export const CYCLE_WORDS = `
alter table matchloom.cycles add redacted_notes json, add redacted_error text;

update matchloom.cycles c set (notes, redacted_notes, redacted_error) = (
  select coalesce(json_agg(json_build_object('level', note -> 'level', 'code', code, 'message', note -> 'message')
                           order by place), '[]'),
         coalesce(json_agg(json_build_object('level', note -> 'level', 'code', code, 'message',
                      case when is_kept then note ->> 'message' else ${REDACTED} end) order by place), '[]'),
         case when c.error is null or c.error ~ '^(It was stopped|Its process died|It failed before)'
                      then c.error else ${REDACTED} end
  -- Postgres cannot take a NUL, or half of a surrogate pair, out of JSON.
  from json_array_elements(regexp_replace(c.notes::text, '(?<!\\\\)((?:\\\\\\\\)*)\\\\u(0000|d[89a-f]..)', '\\1?', 'g')::json)
    with ordinality as notes (note, place)
  cross join lateral (
    select code, is_kept from (values ${NOTES}) kinds (rank, pattern, code, is_kept)
    where note ->> 'message' ~ pattern order by rank limit 1
  ) kind
)
where error is not null or notes::text <> '[]';

create index on matchloom.cycles (group_id) where redacted_notes is not null;
`;
