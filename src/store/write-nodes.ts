import { columnKey } from '../core/column-name.js';
import { LimitError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { rowTooLarge } from '../core/limit-errors.js';
import type { Side } from '../core/node-table.js';
import type { Session } from './connection/database.js';
import { sqlState } from './connection/faults.js';
import { sql } from './sql.js';

export type NodeJson = readonly [id: string, metadataJson: string];

export interface Written {
  added: number;
  updated: number;
}

/** Batches bound the memory on both ends, and how long a stop takes. */
const BATCH_CHARACTERS = 2_000_000;
const BATCH_NODES = 10_000;
const IDS_PER_DELETE = 10_000;

export function* inBatches(nodes: Iterable<NodeJson>): Generator<NodeJson[]> {
  let batch: NodeJson[] = [];
  let characters = 0;
  for (const node of nodes) {
    batch.push(node);
    characters += node[0].length + node[1].length;
    if (characters < BATCH_CHARACTERS && batch.length < BATCH_NODES) continue;
    yield batch;
    batch = [];
    characters = 0;
  }
  if (batch.length > 0) yield batch;
}

/**
 * The ids must be distinct. With `columns`, a stored node keeps its values in all others. One that would be left as it
 * is, is not written.
 */
export async function upsertNodes(
  session: Session,
  groupId: string,
  side: Side,
  nodes: NodeJson[],
  columns?: string[],
): Promise<Written> {
  const replaced = columns && (await storedSpellings(session, groupId, side, nodes, columns));
  const metadata = replaced ? sql`((n.metadata - ${replaced}::text[]) || excluded.metadata)` : sql`excluded.metadata`;
  const byId = `{${nodes.map(([id, json]) => `${JSON.stringify(id)}:${json}`).join(',')}}`;
  const [written] = await sql<Written>`
    with written as (
      insert into matchloom.nodes as n (group_id, side, reference_id, metadata)
      select ${groupId}::uuid, ${side}::text, key, value from jsonb_each(${byId}::text::jsonb)
      on conflict (group_id, side, reference_id) do update set metadata = ${metadata}
      where n.metadata::text <> ${metadata}::text
      returning xmax = 0 as is_new
    )
    select count(*) filter (where is_new) as added, count(*) filter (where not is_new) as updated from written`
    .rows(session)
    .catch(explainSize);
  return written;
}

/** The columns, with the other spellings under which these nodes have them: `Age` replaces `age`. */
async function storedSpellings(
  session: Session,
  groupId: string,
  side: Side,
  nodes: NodeJson[],
  columns: string[],
): Promise<string[]> {
  const others = await sql<{ key: string }>`
    select distinct key from unnest(${nodes.map(([id]) => id)}::text[]) id, jsonb_object_keys((
      select metadata - ${columns}::text[] from matchloom.nodes
      where (group_id, side, reference_id) = (${groupId}::uuid, ${side}::text, id))) key`.rows(session);
  const given = new Set(columns.map(columnKey));
  return [...columns, ...others.map(({ key }) => key).filter((key) => given.has(columnKey(key)))];
}

/** Tells the trigger of a partition that this transaction gives an id a node on each side only if it means to. */
export async function markImporting(session: Session): Promise<void> {
  await session.query(`set local matchloom.importing = 'on'`);
}

/** Returns the ids that were there. */
export async function deleteNodes(session: Session, groupId: string, side: Side, ids: string[]): Promise<string[]> {
  const deleted: string[] = [];
  for (let start = 0; start < ids.length; start += IDS_PER_DELETE) {
    const { rows } = await session.query<{ id: string }>(
      `delete from matchloom.nodes where group_id = $1 and side = $2 and reference_id = any ($3::text[])
       returning reference_id as id`,
      [groupId, side, ids.slice(start, start + IDS_PER_DELETE)],
    );
    for (const { id } of rows) deleted.push(id);
  }
  return deleted;
}

/** Counts the nodes only near the limit: each was either taken by a cycle, or is in the log. */
export async function checkGroupSize(session: Session, groupId: string): Promise<void> {
  const select = `select count(*) from matchloom.nodes where group_id = $1 and (
    select left_count + right_count + (select count(*) from matchloom.changes where group_id = $1)
    from matchloom.group_states where group_id = $1) > ${LIMITS.nodesPerGroup}`;
  const [{ count }] = (await session.query<{ count: number }>(select, [groupId])).rows;
  if (count <= LIMITS.nodesPerGroup) return;
  throw new LimitError({
    code: 'too-many-nodes',
    problem: `The group would pass the limit of ${LIMITS.nodesPerGroup.toLocaleString('en')} nodes a group.`,
    fix: 'Remove some nodes, or split them into several groups.',
  });
}

/** The limit counts a node as Postgres spells it, with its column names, which only Postgres knows exactly. */
function explainSize(error: unknown): never {
  const isTooLarge = sqlState(error) === '23514' && (error as Error).message.includes('metadata_is_at_most');
  throw isTooLarge ? rowTooLarge('A node, as JSON,') : error;
}
