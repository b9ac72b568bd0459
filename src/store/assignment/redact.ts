import { raw, type Sql, sql } from '../sql.js';

/** Takes what may be a deleted node's values out of a group's runs: quotations, and the minimums that were not met. */
export function redactAssignments(groupId: string, condition: Sql): Sql {
  return sql`
    update matchloom.assignment_runs run
    set words = coalesce(redacted_words, words), redacted_words = null,
        summary = jsonb_set(summary, '{unmetMinimums}', ${STANDING_MINIMUMS})
    where id in (
      select id from matchloom.assignment_runs
      where group_id = ${groupId} and ${condition} and (redacted_words is not null or summary -> 'unmetMinimums' <> '[]')
      for no key update skip locked)`;
}

/** The unmet minimums of `run`, without those of nodes that were deleted. */
export const STANDING_MINIMUMS = raw(`(
  select coalesce(jsonb_agg(unmet order by place), '[]')
  from jsonb_array_elements(run.summary -> 'unmetMinimums') with ordinality as minimums (unmet, place)
  where (select true from matchloom.nodes n
         where (n.group_id, n.side, n.reference_id) = (run.group_id, 'right', unmet ->> 'referenceId')))`);
