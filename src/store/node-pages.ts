// Nodes for a reader's transaction, in pages that end by bytes. These pages give each node's side, but not its key.
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { LIMITS } from '../core/limits.js';
import type { Side } from '../core/node-table.js';
import type { Database, Session } from './connection/database.js';
import { withAllowance } from './cycle/allowances.js';
import { scopeOfLog } from './cycle/claim.js';
import { differingNodes } from './cycle/differences.js';
import type { NodePage } from './cycle/fetch-nodes.js';
import type { GroupState } from './cycle/group-state.js';
import type { GroupRow } from './groups.js';
import { placedNodes } from './placed-nodes.js';
import { publishedMetadata } from './published-lists.js';
import { raw, type Sql, sql } from './sql.js';

/** Counted for each node beside its text, so that a page of tiny nodes is not too long either. */
const BYTES_A_NODE = 100;

/** The nodes of these sides, as they stand. */
export function livePages(
  session: Session,
  groupId: string,
  sides: readonly Side[],
  placed = placedNodes(groupId),
): AsyncGenerator<NodePage> {
  return pagesOf(
    session,
    sql`select side, reference_id, metadata::text from (${placed}) n where side = any (${sides}::text[])`,
  );
}

/** As `livePages`, in a transaction of their own, which ends however the reader stops. */
export async function* streamLivePages(
  database: Database,
  groupId: string,
  sides: readonly Side[],
  placed?: Sql,
): AsyncGenerator<NodePage> {
  const pages = new PassThrough({ objectMode: true, highWaterMark: 1 });
  database
    .transaction((session) => pipeline(livePages(session, groupId, sides, placed), pages), 'repeatable read, read only')
    .catch((error: Error) => pages.destroy(error));
  yield* pages;
}

/** Some nodes, as they stand. */
export function namedPages(
  session: Session,
  groupId: string,
  nodes: readonly { side: Side; id: string }[],
): AsyncGenerator<NodePage> {
  const [sides, ids] = [nodes.map(({ side }) => side), nodes.map(({ id }) => id)];
  const select = sql`
    select k.*, (select metadata::text from matchloom.nodes n
                 where (n.group_id, n.side, n.reference_id) = (${groupId}::uuid, k.side, k.reference_id)) as metadata
    from unnest(${sides}::text[], ${ids}::text[]) k (side, reference_id)`;
  return pagesOf(session, select);
}

/** The nodes that the next claim would take, read without taking them. */
export async function* pendingPages(session: Session, state: GroupState): AsyncGenerator<NodePage> {
  const scope = await scopeOfLog(session, state);
  if (!scope) return;
  const log = sql`with logged as (select * from matchloom.changes where group_id = ${state.groupId})`;
  const select = sql`
    ${log} select side, reference_id, ${raw(withAllowance('metadata', 'allowance'))} as metadata
    from (${differingNodes(state.groupId, scope.nodes)}) pending
    left join lateral (select allowance from matchloom.taken_nodes t where t.slot = pending.slot offset 0) taken on true`;
  yield* pagesOf(session, select);
}

/** Some nodes, as the published lists were made with them. */
export function publishedPages(
  session: Session,
  group: GroupRow,
  nodes: readonly { side: Side; id: string }[],
): AsyncGenerator<NodePage> {
  const [sides, ids] = [nodes.map(({ side }) => side), nodes.map(({ id }) => id)];
  const select = sql`
    select k.*, (select ${raw(withAllowance(publishedMetadata(group), 'allowance'))} from matchloom.taken_nodes t
                 where (t.group_id, t.side, t.reference_id) = (${group.id}::uuid, k.side, k.reference_id)) as metadata
    from unnest(${sides}::text[], ${ids}::text[]) k (side, reference_id)`;
  return pagesOf(session, select);
}

/** `select` gives `side`, `reference_id`, and `metadata` as text. */
async function* pagesOf(session: Session, select: Sql): AsyncGenerator<NodePage> {
  await sql`
     declare node_pages no scroll cursor for
     select json_agg(case side when 'left' then 0 else ~0 end) as sides, json_agg(reference_id) as ids,
            string_agg(json, chr(10)) as metadata
     from (
       select *, sum(octet_length(json) + octet_length(reference_id) + ${BYTES_A_NODE}) over (rows unbounded preceding) as bytes
       from (select side, reference_id, coalesce(metadata, '') as json from (${select}) given offset 0) nodes
     ) counted group by bytes / ${LIMITS.pageBytes}`.run(session);
  for (;;) {
    const { rows } = await session.query<{ sides: number[]; ids: string[]; metadata: string }>('fetch node_pages');
    if (rows.length === 0) break;
    const [{ sides, ids, metadata }] = rows;
    yield { keys: Int32Array.from(sides), ids, metadata };
  }
  await session.query('close node_pages');
}
