import { LIMITS } from '../../../core/limits.js';
import type { Session } from '../../../store/connection/database.js';
import type { GroupRow, GroupSetup } from '../../../store/groups.js';
import { countNodes, findStoredIds, sidesWithNodes } from '../../../store/stored-ids.js';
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
    const before = replace ? [] : (blankColumns[side] ?? []);
    blankColumns[side] = [...new Set([...blank, ...before])].slice(0, LIMITS.columns);
  }
  const shown = model.partition ? await showsSharedIds(session, group, parts, replace) : undefined;
  return {
    model,
    preset,
    idColumns,
    blankColumns,
    hasRightFile: group.hasRightFile || (sides.includes('right') && !(group.restoredBipartite ?? group.bipartite)),
    sidesShareIds: shown ?? group.sidesShareIds,
  };
}

/**
 * Whether most ids of the smaller side stand on the other too. A few would be people who have both roles. Undefined if
 * the import cannot tell: only one that fills a side can.
 */
async function showsSharedIds(
  session: Session,
  { id }: GroupRow,
  parts: Incoming[],
  replace = false,
): Promise<boolean | undefined> {
  const filled = replace ? [] : await sidesWithNodes(session, id);
  const [fewer, more] = parts
    .filter(({ side, ids }) => side !== 'neither' && ids.length > 0)
    .sort((a, b) => a.ids.length - b.ids.length);
  if (!fewer || filled.length === 2) return undefined;
  const sample = new Set(fewer.ids.slice(0, SAMPLE_IDS));
  if (more) return 2 * more.ids.filter((other) => sample.has(other)).length > sample.size;

  // The sides come in a table each. A single row is more likely a change of role.
  const [side] = filled;
  if (side === undefined || side === fewer.side || sample.size === 1) return undefined;
  const stored = (await findStoredIds(session, id, [...sample], { anyCase: false }))[side];
  const shared = [...sample].filter((one) => stored.has(one)).length;
  return 2 * shared > Math.min(sample.size, await countNodes(session, id, side));
}
