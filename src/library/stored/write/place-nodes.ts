import { resolveColumn } from '../../../core/column-name.js';
import { InputError } from '../../../core/errors.js';
import type { Side } from '../../../core/node-table.js';
import { addressOf } from '../../../model/address.js';
import type { Session } from '../../../store/connection/database.js';
import type { GroupRow } from '../../../store/groups.js';
import { findStoredIds, type StoredIds } from '../../../store/stored-ids.js';
import type { Incoming } from './incoming-nodes.js';

/** Some nodes of a part, and the side on which they are written. */
export interface Write {
  side: Side;
  part: Incoming;
  /** Each node's id, and its place in the part. */
  ids: string[];
  places: number[];
}

const SIDES = ['left', 'right'] as const;

/** Finds the stored node, if any, that each incoming one stands for. */
export async function placeNodes(session: Session, group: GroupRow, parts: Incoming[]): Promise<Write[]> {
  const { partition } = group.model;
  const placedIds = new Map(parts.map(({ side, ids }) => [side, new Set(partition ? ids : [])]));
  const writes: Write[] = [];
  for (const part of parts) {
    // People type their address in other capitals from one time to the next.
    const anyCase = typeof part.idsFrom === 'object' && addressOf(part.ids[0] ?? '') !== undefined;
    const stored = partition || anyCase ? await findStoredIds(session, group.id, part.ids, { anyCase }) : undefined;
    const ids = stored && anyCase ? spellAsStored(part.ids, stored, partition ? SIDES : [part.side as Side]) : part.ids;
    const sides = ids.map((id, place): Side | undefined => {
      if (!stored || !partition) return part.side as Side;
      // A stored node that another row of the table names is not this row's.
      const isFree = (side: Side): boolean => side === part.side || !placedIds.get(side)?.has(part.ids[place]);
      const holders = SIDES.filter((side) => stored[side].has(id) && isFree(side));
      if (part.side !== 'neither') return sideToWrite(group, part.side, holders);
      if (holders.length === 1 && !group.sidesShareIds) return holders[0];
      if (resolveColumn(partition.column, part.columns) === undefined) throw roleNeeded(part, partition.column, id);
      return undefined;
    });
    for (const side of SIDES) {
      const places = [...ids.keys()].filter((place) => sides[place] === side);
      if (places.length > 0) writes.push({ side, part, places, ids: places.map((place) => ids[place]) });
    }
  }
  return writes;
}

/** A node whose role changes is written where it stands, so that it keeps its other values. The database then moves it. */
export function sideToWrite({ sidesShareIds }: GroupRow, wanted: Side, holders: readonly Side[]): Side {
  return holders.length === 1 && !sidesShareIds ? holders[0] : wanted;
}

function spellAsStored(ids: string[], stored: StoredIds, sides: readonly Side[]): string[] {
  const taken = new Set(ids);
  return ids.map((id) => {
    const found = new Set(sides.flatMap((side) => stored[side].find(id)));
    const [known] = found;
    return found.size === 1 && !taken.has(known) && taken.add(known) ? known : id;
  });
}

function roleNeeded({ name }: Incoming, column: string, id: string): InputError {
  return new InputError({
    code: 'no-such-column',
    problem: `${name} has no column "${column}", which is named as the partition, so the side of ${JSON.stringify(id)} is unknown.`,
    fix: 'Add that column.',
  });
}
