import { LimitError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { rowTooLarge } from '../core/limit-errors.js';
import type { Side } from '../core/node-table.js';
import { CopyWriter } from './connection/binary-copy.js';
import type { Session } from './connection/database.js';
import { sqlState } from './connection/faults.js';

export type NodeJson = readonly [id: string, metadataJson: string];

export interface Written {
  added: number;
  updated: number;
}

/** Batches bound the memory on both ends, and how long a stop takes. */
const BATCH_CHARACTERS = 2_000_000;
const IDS_PER_DELETE = 10_000;

export function* inBatches(nodes: Iterable<NodeJson>): Generator<NodeJson[]> {
  let batch: NodeJson[] = [];
  let characters = 0;
  for (const node of nodes) {
    batch.push(node);
    characters += node[0].length + node[1].length;
    if (characters < BATCH_CHARACTERS) continue;
    yield batch;
    batch = [];
    characters = 0;
  }
  if (batch.length > 0) yield batch;
}

/** Only for a group that this transaction made: no other can write to it yet, so no id can conflict. */
export async function copyNodes(session: Session, groupId: string, side: Side, nodes: NodeJson[]): Promise<Written> {
  const writer = new CopyWriter();
  for (const [id, json] of nodes) writer.row(4).uuid(groupId).text(side).text(id).jsonb(json);
  await session.copyIn('matchloom.nodes (group_id, side, reference_id, metadata)', writer.finish()).catch(explainSize);
  return { added: nodes.length, updated: 0 };
}

/** The ids must be distinct. A node that already has these values is not written. */
export async function upsertNodes(session: Session, groupId: string, side: Side, nodes: NodeJson[]): Promise<Written> {
  const { rows } = await session
    .query<Written>(
      `with written as (
         insert into matchloom.nodes as n (group_id, side, reference_id, metadata)
         select $1::uuid, $2::text, key, value from jsonb_each($3::text::jsonb)
         on conflict (group_id, side, reference_id) do update set metadata = excluded.metadata
         where n.metadata::text <> excluded.metadata::text
         returning xmax = 0 as is_new
       )
       select count(*) filter (where is_new) as added, count(*) filter (where not is_new) as updated from written`,
      [groupId, side, `{${nodes.map(([id, json]) => `${JSON.stringify(id)}:${json}`).join(',')}}`],
    )
    .catch(explainSize);
  return rows[0];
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
  const sql = `select count(*) from matchloom.nodes where group_id = $1 and (
    select left_count + right_count + (select count(*) from matchloom.changes where group_id = $1)
    from matchloom.group_states where group_id = $1) > ${LIMITS.nodesPerGroup}`;
  const [{ count }] = (await session.query<{ count: number }>(sql, [groupId])).rows;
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
