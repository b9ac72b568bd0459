import { IS_IN_FORCE } from '../barred.js';
import type { Session } from '../connection/database.js';
import { cursorPages } from '../cursor-pages.js';
import { type Sql, sql } from '../sql.js';

export type StoredExclusion = [one: string, other: string, reason: string];

/** `excused` are the reasons of the exclusions that do not hide it, such as that of its own round. */
export type StandingPair = [left: string, right: string, excused: string[]];

/** Nodes that were deleted before the run reads them are nothing to it, and may return. */
export function forgetDepartures(session: Session, runId: string): Promise<unknown> {
  return sql`delete from matchloom.assignment_departures where run_id = ${runId}`.run(session);
}

/** Each text is the JSON of some `StoredExclusion`s. It needs a transaction. */
export function exclusionTexts(session: Session, groupId: string): Promise<string[]> {
  return asTexts(
    session,
    sql`select reference_id, matched_reference_id, reason from matchloom.exclusions
        where group_id = ${groupId} and ${IS_IN_FORCE}`,
  );
}

/** Each text is the JSON of some `StandingPair`s of the current assignment, the best first. It needs a transaction. */
export function standingPairTexts(session: Session, groupId: string): Promise<string[]> {
  return asTexts(
    session,
    sql`select reference_id, matched_reference_id, to_json(array_remove(overridden || ('round:' || round), null)) as excused
        from matchloom.checked_assignment_rows
        where group_id = ${groupId} and is_current and matched_reference_id is not null and loss is null
          and (bipartite or reference_id < matched_reference_id)
        order by score desc, reference_id, matched_reference_id`,
  );
}

export async function countNodes(
  session: Session,
  groupId: string,
): Promise<{ leftCount: number; rightCount: number }> {
  const [counts] = await sql<{ leftCount: number; rightCount: number }>`
    select count(*) filter (where side = 'left') as "leftCount", count(*) filter (where side = 'right') as "rightCount"
    from matchloom.placed_nodes where group_id = ${groupId}`.rows(session);
  return counts;
}

async function asTexts(session: Session, select: Sql): Promise<string[]> {
  const { text, values } = select.compile();
  const texts: string[] = [];
  for await (const rows of cursorPages<object>(session, text, values))
    texts.push(JSON.stringify(rows.map(Object.values)));
  return texts;
}
