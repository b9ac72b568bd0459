import type { IdPair } from '../../core/node-table.js';
import type { Session } from '../connection/database.js';
import { cursorPages } from '../cursor-pages.js';
import { raw, type Sql, sql } from '../sql.js';
import { STANDING_MINIMUMS } from './redact.js';

export interface PublishedRun {
  id: string;
  assignedAt: Date;
  round: string | null;
  bipartite: boolean;
  settings: object;
  /** As it was published, but it names no pair or node that has since left. */
  summary: object;
  /** The pairs that were named to be kept, and still stand. */
  keep: IdPair[];
}

export interface StandingRow {
  referenceId: string;
  matchedReferenceId: string | null;
  score: number | null;
  status: 'assigned' | 'kept' | 'unplaced';
  reason: string | null;
  /** Why a place that was filled is open now. */
  loss: 'partner-removed' | 'pair-excluded' | null;
}

const ROW = raw(`reference_id as "referenceId", matched_reference_id as "matchedReferenceId",
  score / 1000000::double precision as score, status, reason, loss`);
const IN_ORDER = raw('order by reference_id, matched_reference_id is null, place');

/** The group's current assignment, or one of its rounds. */
export async function findPublished(
  session: Session,
  groupId: string,
  round?: string,
): Promise<PublishedRun | undefined> {
  const [found] = await sql<PublishedRun>`
    select id, finished_at as "assignedAt", round, bipartite, settings,
      summary || jsonb_build_object('unmetMinimums', ${STANDING_MINIMUMS}, 'lowest', (
        select coalesce(jsonb_agg(pair order by rank), '[]')
        from jsonb_array_elements(run.summary -> 'lowest') with ordinality as lowest (pair, rank)
        where (select true from matchloom.standing_assignment_rows
               where (run_id, reference_id, matched_reference_id)
                   = (run.id, pair ->> 'referenceId', pair ->> 'matchedReferenceId')))) as summary,
      (select coalesce(json_agg(json_build_array(reference_id, matched_reference_id) order by reference_id, place), '[]')
       from matchloom.checked_assignment_rows
       where run_id = run.id and was_named and loss is null and (bipartite or reference_id < matched_reference_id)) as keep
    from matchloom.assignment_runs run
    where group_id = ${groupId} and status = 'published' and ${round === undefined ? raw('is_current') : sql`round = ${round}`}`.rows(
    session,
  );
  return found;
}

/** The fit under which a run scored its pairs, as JSON. An erasure takes it, and the group's own then stands in if it can. */
export async function readRunFit(session: Session, runId: string): Promise<string | null> {
  const [{ fit }] = await sql<{ fit: string | null }>`
    select coalesce(fit, (select fitted from matchloom.group_states s where (s.group_id, s.bipartite) = (run.group_id, run.bipartite))) as fit
    from matchloom.assignment_runs run where id = ${runId}`.rows(session);
  return fit;
}

/** In the order of their ids. It needs a transaction. */
export function standingRows(session: Session, runId: string, status?: string): AsyncGenerator<StandingRow[]> {
  const { text, values } = sql`select ${ROW} from ${rowsOf(runId, status)} ${IN_ORDER}`.compile();
  return cursorPages(session, text, values);
}

/** As `standingRows`, for `limit` nodes. */
export function standingRowsAfter(
  session: Session,
  runId: string,
  { after = '', limit, status }: { after?: string; limit: number; status?: string },
): Promise<StandingRow[]> {
  return sql<StandingRow>`
    select ${ROW} from (
      select distinct reference_id as id from ${rowsOf(runId, status)} and reference_id > ${after} order by 1 limit ${limit}
    ) page, lateral (select * from ${rowsOf(runId, status)} and reference_id = page.id offset 0) places
    ${IN_ORDER}`.rows(session);
}

function rowsOf(runId: string, status: string | undefined): Sql {
  return sql`matchloom.standing_assignment_rows
    where run_id = ${runId} and ${status === undefined ? raw('true') : sql`status = ${status}`}`;
}
