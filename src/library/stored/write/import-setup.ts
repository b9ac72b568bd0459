import { LIMITS } from '../../../core/limits.js';
import type { Session } from '../../../store/connection/database.js';
import type { GroupRow, GroupSetup } from '../../../store/groups.js';
import { sidesWithNodes } from '../../../store/stored-ids.js';
import type { ImportOptions } from '../../api/group.js';
import type { Incoming } from './incoming-nodes.js';
import type { ImportPlan } from './write-import.js';

const SAMPLE_IDS = 10_000;

/** What a group remembers of an import. */
export async function setupAfter(
  session: Session,
  group: GroupRow,
  { model = group.model, parts, sides }: ImportPlan,
  { preset = group.preset, replace }: ImportOptions,
): Promise<GroupSetup> {
  const [idColumns, blankColumns] = [{ ...group.idColumns }, { ...group.blankColumns }];
  for (const { side, idsFrom, blankColumns: blank } of parts) {
    if (side === 'neither') continue;
    if (typeof idsFrom === 'object') idColumns[side] = idsFrom.column;
    blankColumns[side] = [...new Set([...blank, ...((replace ? [] : blankColumns[side]) ?? [])])].slice(
      0,
      LIMITS.columns,
    );
  }
  // Only a table that is the whole group can tell.
  const isWhole =
    model.partition && sides.length === 2 && (replace || (await sidesWithNodes(session, group.id)).length === 0);
  return {
    model,
    preset,
    idColumns,
    blankColumns,
    hasRightFile: group.hasRightFile || (sides.includes('right') && !group.bipartite),
    sidesShareIds: isWhole ? shareIds(parts[0], parts[1]) : group.sidesShareIds,
  };
}

/** Whether most ids of the smaller side stand on the other too. A few would be people who have both roles. */
function shareIds(one: Incoming, other: Incoming): boolean {
  const [fewer, more] = [one.ids, other.ids].sort((a, b) => a.length - b.length);
  const sample = new Set(fewer.slice(0, SAMPLE_IDS));
  return 2 * more.filter((id) => sample.has(id)).length > sample.size;
}
