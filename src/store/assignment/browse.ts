// The current assignment as it stands now, person by person and in figures.
import type { IdPair, Side } from '../../core/node-table.js';
import type { Session } from '../connection/database.js';
import { raw, type Sql, sql } from '../sql.js';
import type { AssignmentFigures, Places } from './standing.js';

const LOWEST_PAIRS = 5;
const EXAMPLES = 3;
const MOST_PLACES = 20;

export interface CurrentRun {
  id: string;
  groupId: string;
  bipartite: boolean;
}

export async function findCurrent(session: Session, groupId: string): Promise<CurrentRun | undefined> {
  const [run] = await sql<CurrentRun>`
    select id, group_id as "groupId", bipartite from matchloom.assignment_runs
    where group_id = ${groupId} and is_current`.rows(session);
  return run;
}

/** Of the left node `n`, given that it has no row. One that asked for no partner has none either. */
function isNewcomer(run: CurrentRun): Sql {
  return sql`n.created_at > (
    select case when coalesce(settings ->> 'leftMax', '1') ~ '^[1-9][0-9]*$' then '-infinity' else started_at end
    from matchloom.assignment_runs where id = ${run.id})`;
}

function nodesOf(run: CurrentRun, side: Side): Sql {
  return sql`matchloom.nodes n where n.group_id = ${run.groupId} and n.side = ${side}`;
}

/** It reads every row once, and joins by grouping, which no stale statistics can make quadratic. */
export async function readFigures(session: Session, run: CurrentRun): Promise<AssignmentFigures> {
  const [figures] = await sql<AssignmentFigures>`
    with places as materialized (
      select reference_id, matched_reference_id, score / 1000000::double precision as score, loss
      from matchloom.standing_assignment_rows where run_id = ${run.id}
    ), pairs as (
      select reference_id as "left", matched_reference_id as "right", score from places
      where matched_reference_id is not null and (${run.bipartite} or reference_id < matched_reference_id)
    ), newcomers as (
      select count(*) from (
        select reference_id from ${nodesOf(run, 'left')} and ${isNewcomer(run)} except select reference_id from places) ids
    ), loads as (
      select id, sum(partners) as partners from (
        select reference_id as id, 0 as partners from ${nodesOf(run, run.bipartite ? 'right' : 'left')}
        union all select matched_reference_id, 1 from places where matched_reference_id is not null) counted
      group by id
    )
    select (select count(*) from pairs) as pairs,
      count(distinct reference_id) filter (where matched_reference_id is not null) as placed,
      count(distinct reference_id) filter (where matched_reference_id is null) + (table newcomers) as unplaced,
      (table newcomers) as newcomers,
      count(loss) as lost,
      (select percentile_cont(0.5) within group (order by score) from pairs) as median,
      ${asJson(sql`select * from pairs order by score, "left", "right" limit ${LOWEST_PAIRS}`)} as lowest,
      ${asJson(sql`select partners, count(*) as nodes, (array_agg(id order by id))[1:${EXAMPLES}] as examples
                   from loads group by partners order by partners`)} as loads
    from places`.rows(session);
  return figures;
}

/** In the order of `ids`. */
export function readPlaces(session: Session, run: CurrentRun, side: Side, ids: string[]): Promise<Places[]> {
  const [own, other] =
    side === 'left' ? ['reference_id', 'matched_reference_id'] : ['matched_reference_id', 'reference_id'];
  // The table's index finds a right node's rows, which the view's column, an expression, could not.
  const rows = sql`matchloom.assignment_rows stored, lateral (
      select * from matchloom.standing_assignment_rows
      where (run_id, reference_id, place) = (stored.run_id, stored.reference_id, stored.place) offset 0) r
    where stored.run_id = ${run.id} and stored.${raw(own)} = n.reference_id and r.${raw(own)} is not null`;
  return sql<Places>`
    select n.reference_id as id, total.count, ${side === 'left'} and total.count = 0 and ${isNewcomer(run)} as "isNewcomer",
      ${asJson(sql`
        select r.${raw(other)} as partner, r.score / 1000000::double precision as score, r.status = 'assigned' as "isChosen",
          stored.was_named as "isNamed", r.reason, r.loss
        from ${rows} order by r.score desc nulls last, 1 limit ${MOST_PLACES}`)} as places
    from unnest(${ids}::text[]) with ordinality wanted (id, at),
      lateral (select * from ${nodesOf(run, side)} and n.reference_id = wanted.id offset 0) n,
      lateral (select count(*) from ${rows}) total
    order by wanted.at`.rows(session);
}

/** Left nodes, in the order of their ids. */
export async function readIds(
  session: Session,
  run: CurrentRun,
  only: 'unplaced' | 'kept',
  { after = '', limit }: { after?: string; limit: number },
): Promise<string[]> {
  const ids =
    only === 'kept'
      ? sql`select distinct reference_id as id from matchloom.checked_assignment_rows
            where run_id = ${run.id} and was_named and loss is null and reference_id > ${after}`
      : sql`select reference_id as id from ${nodesOf(run, 'left')} and n.reference_id > ${after} and (
              select coalesce(bool_or(matched_reference_id is null), ${isNewcomer(run)})
              from matchloom.standing_assignment_rows where run_id = ${run.id} and reference_id = n.reference_id)`;
  return (await sql<{ id: string }>`${ids} order by 1 limit ${limit}`.rows(session)).map(({ id }) => id);
}

/** False if the run has no such pair. */
export async function markNamed(
  session: Session,
  run: CurrentRun,
  [left, right]: IdPair,
  named: boolean,
): Promise<boolean> {
  const { rowCount } = await sql`
    update matchloom.assignment_rows set was_named = ${named}
    where run_id = ${run.id} and ((reference_id, matched_reference_id) = (${left}, ${right})
      or not ${run.bipartite} and (reference_id, matched_reference_id) = (${right}, ${left}))`.run(session);
  return rowCount > 0;
}

function asJson(rows: Sql): Sql {
  return sql`(select coalesce(json_agg(found), '[]') from (${rows}) found)`;
}
