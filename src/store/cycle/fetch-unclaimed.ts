import type { Side } from '../../core/node-table.js';
import type { Session } from '../connection/database.js';
import { sql } from '../sql.js';
import { scopeOfLog } from './claim.js';
import { differingExclusions, differingNodes } from './differences.js';
import { splitPairs, type Changes, type PairChange } from './fetch-taken.js';
import type { GroupState } from './group-state.js';

export interface UnclaimedChanges extends Omit<Changes, 'nodes'> {
  nodes: { side: Side; id: string; metadata: string | null }[];
}

/** What the next claim would take, read without taking it. */
export async function fetchUnclaimed(session: Session, state: GroupState): Promise<UnclaimedChanges> {
  const scope = await scopeOfLog(session, state);
  if (!scope) return { nodes: [], excluded: [], allowed: [] };
  const log = sql`with logged as (select * from matchloom.changes where group_id = ${state.groupId})`;
  const nodes = await sql<UnclaimedChanges['nodes'][number]>`
    ${log} select side, reference_id as id, metadata from (${differingNodes(state.groupId, scope)}) d`.run(session);
  const pairs = await sql<PairChange>`
    ${log} select reference_id as left, matched_reference_id as right, barred
    from (${differingExclusions(state.groupId, scope)}) d`.run(session);
  return { nodes: nodes.rows, ...splitPairs(pairs.rows) };
}
