import { resolveColumn } from '../../../core/column-name.js';
import { InputError } from '../../../core/errors.js';
import { inSlices, type Steps } from '../../../core/long-work/steps.js';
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
  ids: string[];
  /** Each node's place in the part, unless these are all of its nodes. */
  places?: number[];
}

const SIDES = ['left', 'right'] as const;

/** Finds the stored node, if any, that each incoming one stands for. */
export async function placeNodes(session: Session, group: GroupRow, parts: Incoming[]): Promise<Write[]> {
  const { partition } = group.model;
  const writes: Write[] = [];
  for (const part of parts) {
    // People type their address in other capitals from one time to the next.
    const anyCase = typeof part.idsFrom === 'object' && addressOf(part.ids[0] ?? '') !== undefined;
    const stored = partition || anyCase ? await findStoredIds(session, group.id, part.ids, { anyCase }) : undefined;
    const ids = anyCase
      ? await inSlices(spellAsStored(part.ids, stored!, partition ? SIDES : [part.side as Side]))
      : part.ids;
    if (partition) writes.push(...(await inSlices(splitByHolder(group, part, ids, stored!, parts))));
    else writes.push({ side: part.side as Side, part, ids });
  }
  return writes;
}

/** `ids` are the part's, as they are stored. */
function* splitByHolder(
  group: GroupRow,
  part: Incoming,
  ids: string[],
  stored: StoredIds,
  parts: Incoming[],
): Steps<Write[]> {
  const { column } = group.model.partition!;
  // A stored node that another row of the table names is not this row's.
  const taken = { left: new Set<string>(), right: new Set<string>() };
  for (const { side, ids: others } of parts) {
    if (side === part.side || side === 'neither') continue;
    for (const id of others) {
      if (stored[side].has(id)) taken[side].add(id);
      yield;
    }
  }
  const writes = SIDES.map((side) => ({ side, part, ids: [] as string[], places: [] as number[] }));
  const hasRoles = resolveColumn(column, part.columns) !== undefined;
  for (const [place, id] of ids.entries()) {
    const holders = SIDES.filter((side) => stored[side].has(id) && !taken[side].has(id));
    const side = sideToWrite(group, part.side === 'neither' ? undefined : part.side, holders);
    if (side === undefined && !hasRoles) throw roleNeeded(part, column, id);
    const write = writes.find((candidate) => candidate.side === side);
    write?.ids.push(id);
    write?.places.push(place);
    yield;
  }
  return writes;
}

/** A node whose role changes is written where it stands, so that it keeps its other values. The database then moves it. */
export function sideToWrite<Wanted>({ sidesShareIds }: GroupRow, wanted: Wanted, holders: Side[]): Side | Wanted {
  return holders.length === 1 && !sidesShareIds ? holders[0] : wanted;
}

function* spellAsStored(ids: string[], stored: StoredIds, sides: readonly Side[]): Steps<string[]> {
  const [taken, spelt] = [new Set<string>(), [] as string[]];
  for (const id of ids) {
    if (sides.some((side) => stored[side].has(id))) taken.add(id);
    yield;
  }
  for (const id of ids) {
    const [known, other] = new Set(sides.flatMap((side) => stored[side].find(id)));
    const isThat = known !== undefined && other === undefined && !taken.has(known);
    if (isThat) taken.add(known);
    yield void spelt.push(isThat ? known : id);
  }
  return spelt;
}

function roleNeeded({ name }: Incoming, column: string, id: string): InputError {
  return new InputError({
    code: 'no-such-column',
    problem: `${name} has no column "${column}", which is named as the partition, so the side of ${JSON.stringify(id)} is unknown.`,
    fix: 'Add that column.',
  });
}
