import type { Side } from '../../core/node-table.js';
import type { Session } from '../connection/database.js';
import { scopeOfLog } from './claim.js';
import { DIFFERING_EXCLUSIONS, DIFFERING_NODES } from './differences.js';
import { splitPairs, type Changes, type PairChange } from './fetch-taken.js';
import type { GroupState } from './group-state.js';

export interface UnclaimedChanges extends Omit<Changes, 'nodes'> {
  nodes: { side: Side; id: string; metadata: string | null }[];
}

/** What the next claim would take, read without taking it. */
export async function fetchUnclaimed(session: Session, state: GroupState): Promise<UnclaimedChanges> {
  const scope = await scopeOfLog(session, state);
  if (!scope) return { nodes: [], excluded: [], allowed: [] };
  const log = 'with logged as (select * from matchloom.changes where group_id = $1)';
  const nodes = await session.query<UnclaimedChanges['nodes'][number]>(
    `${log} select side, reference_id as id, metadata from (${DIFFERING_NODES[scope]}) d`,
    [state.groupId],
  );
  const pairs = await session.query<PairChange>(
    `${log} select reference_id as left, matched_reference_id as right, barred from (${DIFFERING_EXCLUSIONS[scope]}) d`,
    [state.groupId],
  );
  return { nodes: nodes.rows, ...splitPairs(pairs.rows) };
}
