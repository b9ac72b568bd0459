import { type Cells, cellText } from '../../../core/cell.js';
import { resolveColumn } from '../../../core/column-name.js';
import { LIMITS } from '../../../core/limits.js';
import { NodeTable, type Side } from '../../../core/node-table.js';
import { checkIncoming } from '../../../model/check-values.js';
import { checkTakesRightNodes } from '../../../model/match-type.js';
import type { Model } from '../../../model/model.js';
import { sideOfRole } from '../../../model/role.js';
import { getGroup, oweRefit } from '../../../store/groups.js';
import { getNode, type NodeRow } from '../../../store/read-nodes.js';
import { findStoredIds } from '../../../store/stored-ids.js';
import { checkGroupSize, upsertNodes } from '../../../store/write-nodes.js';
import type { Target } from '../context.js';
import { currentFit } from './current-fit.js';
import { sideToWrite } from './place-nodes.js';

/** Under a partition, `side` counts only for a node whose role is of neither. */
export async function putNode(
  target: Target,
  { id, side, cells, json }: { id: string; side: Side; cells: Cells; json: string },
): Promise<{ row: NodeRow; created: boolean }> {
  const { database, name } = target;
  const seen = await getGroup(database, name);
  const nodes = { left: new NodeTable(), right: new NodeTable() };
  nodes[sideByRole(cells, seen.model) ?? side].append(id, cells);
  const { needsRefit } = checkIncoming(seen.model, await currentFit(target, seen), nodes);

  return database.transaction(async (session) => {
    const group = await getGroup(session, name, needsRefit ? 'no key update' : 'key share');
    if (side === 'right') checkTakesRightNodes(group);
    const role = sideByRole(cells, group.model);
    const stored = group.model.partition && (await findStoredIds(session, group.id, [id], { anyCase: false }));
    const holders = (['left', 'right'] as const).filter((holder) => stored?.[holder].has(id));
    const written = sideToWrite(group, role ?? side, holders);
    const { added } = await upsertNodes(session, group.id, written, [[id, json]]);
    // Counting takes long, so only a group that was last seen full is counted.
    if (added > 0 && group.takenCount >= LIMITS.nodesPerGroup) await checkGroupSize(session, group.id);
    if (needsRefit) await oweRefit(session, group.id);
    return { row: await getNode(session, group, role ?? written, id), created: added > 0 };
  });
}

function sideByRole(cells: Cells, { partition }: Model): Side | undefined {
  if (!partition) return undefined;
  const column = resolveColumn(partition.column, cells.keys());
  return sideOfRole(column === undefined ? '' : cellText(cells.get(column)!), partition);
}
