import type { Session } from '../connection/database.js';
import { nextFit } from '../cycle/kept-fits.js';
import type { GroupRow } from '../groups.js';
import { allowancesOf } from '../placed-nodes.js';
import { raw, type Sql, sql } from '../sql.js';
import { type Line, ROW_KINDS, type RowType } from './lines.js';

/** A long line comes in pieces, so that a fetch is bounded whatever the nodes hold. */
const PIECE_CHARACTERS = 4096;
const PIECES_PER_FETCH = 2000;

/** The lines of a group, in pieces. It needs a repeatable-read transaction. */
export async function* groupLines(session: Session, group: GroupRow): AsyncGenerator<string> {
  await session.query(`set local timezone = 'UTC'`);
  const { id, name, model, preset, idColumns, blankColumns, hasRightFile, sidesShareIds } = group;
  const [{ feed }] = await sql<{
    feed: boolean;
  }>`select exists (select from matchloom.feeds where group_id = ${id} and active) as feed`.rows(session);
  yield lineOf({
    type: 'group',
    name,
    model,
    preset,
    idColumns,
    blankColumns,
    hasRightFile,
    sidesShareIds,
    bipartite: group.restoredBipartite ?? group.bipartite,
    feed,
  });

  const fit = await nextFit(session, group);
  if (fit) {
    const nodes = { left: fit.fittedLeftCount, right: fit.fittedRightCount };
    yield lineOf({
      type: 'fit',
      nodes,
      inference: fit.inference as Line<'fit'>['inference'],
      fitted: JSON.parse(fit.fitted),
    });
    const ofLiveNodes = sql`
      select * from (${allowancesOf(id, fit.id)}) a
      where (select true from matchloom.nodes n where (n.group_id, n.side, n.reference_id) = (${id}::uuid, a.side, a.reference_id))`;
    yield* rowLines(session, 'allowance', ofLiveNodes);
  }
  yield* rowLines(session, 'node', rowsUnder('node', id));
  yield* rowLines(session, 'exclusion', rowsUnder('exclusion', id));
  yield* assignmentLines(session, id);
}

/** The current assignment, and every round. */
async function* assignmentLines(session: Session, groupId: string): AsyncGenerator<string> {
  const runs = await sql<{ id: string }>`
    select id from matchloom.assignment_runs where group_id = ${groupId} and status = 'published' order by started_at`.rows(
    session,
  );
  for (const { id } of runs) {
    const [{ fit, ...run }] = await sql<Omit<Line<'assignment'>, 'type' | 'fitted'> & { fit: string | null }>`
      select is_current as current, round, started_at as "startedAt", finished_at as "assignedAt", bipartite, settings,
        summary, words, redacted_words as "redactedWords", fit
      from matchloom.assignment_runs where id = ${id}`.rows(session);
    yield lineOf({ type: 'assignment', ...run, fitted: fit === null ? null : JSON.parse(fit) });
    yield* rowLines(session, 'place', rowsUnder('place', id));
    yield* rowLines(session, 'departure', rowsUnder('departure', id));
  }
}

function lineOf(line: Line<'group' | 'fit' | 'assignment'>): string {
  return `${JSON.stringify(line)}\n`;
}

function rowsUnder(type: RowType, parentId: string): Sql {
  const { table, parent } = ROW_KINDS[type];
  return sql`select * from matchloom.${raw(table)} where ${raw(parent)} = ${parentId}`;
}

async function* rowLines(session: Session, type: RowType, rows: Sql): AsyncGenerator<string> {
  const columns = Object.entries(ROW_KINDS[type].columns);
  const members = columns.map(([key, [column]]) => `${column} as "${key}"`).join();
  const order = columns.slice(0, ROW_KINDS[type].keyLength).map(([, [column]]) => column);
  const size = raw(String(PIECE_CHARACTERS));
  await sql`
    declare dump_lines no scroll cursor for
    select substr(line, generate_series(1, length(line), ${size}), ${size}) as piece from (
      select (select row_to_json(members) from (select ${raw(`'${type}' as type, ${members}`)}) members)::text || chr(10) as line
      from (select * from (${rows}) given order by ${raw(order.join())} offset 0) sorted offset 0
    ) lines`.run(session);
  for (let isFull = true; isFull;) {
    const { rows: pieces } = await session.query<{ piece: string }>(`fetch ${PIECES_PER_FETCH} from dump_lines`);
    yield pieces.map(({ piece }) => piece).join('');
    isFull = pieces.length === PIECES_PER_FETCH;
  }
  await session.query('close dump_lines');
}
