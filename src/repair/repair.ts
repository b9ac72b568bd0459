import type { Snapshot } from '../snapshot/snapshot.js';
import { inSlices } from '../core/long-work/steps.js';
import { applyChanges, type Changes } from '../snapshot/changes.js';
import type { ListChunk } from '../lists/chunk.js';
import type { Exclusion } from '../core/exclusion.js';
import type { Side } from '../core/node-table.js';
import { type Mended, mendLists } from './mend-lists.js';
import { TouchedLists } from './touched-lists.js';

/** What a cycle must do to bring the published lists up to date. Rows are in rising order. */
export interface Repair {
  /** Lists to search anew, exactly, so that the recall of an LSH group does not decay. */
  readonly toSearch: Record<Side, Int32Array>;
  /** Lists to fetch and pass to `mend`. */
  readonly toMend: Record<Side, Int32Array>;
  readonly deleted: Record<Side, Int32Array>;
  mend(stored: ListChunk, depth: number): Mended;
}

/** Stored lists hold spare entries past K, so that a departure seldom needs a search. */
export function listDepth(topK: number): number {
  return topK + Math.max(4, Math.ceil(topK / 8));
}

/** Past a few percent, changes touch nearly every list, and reading them all costs more than making them. */
export function repairIsCheaper(changedNodes: number, groupNodes: number): boolean {
  return changedNodes <= Math.max(0.03 * groupNodes, Math.min(100, groupNodes / 2));
}

function bySide<T>(make: (side: Side) => T): Record<Side, T> {
  return { left: make('left'), right: make('right') };
}

/**
 * Takes the snapshot as it was last published, with its lists' floors by row, and leaves it with the changes applied.
 * `changes.exclusions` are those that began or ended. Planning reads no others, so the snapshot needs only those of the
 * lists to search and mend, and only afterwards.
 */
export async function planRepair(
  snapshot: Snapshot,
  changes: Changes & { exclusions?: readonly Exclusion[] },
  floors: Record<Side, Float64Array>,
  signal?: AbortSignal,
): Promise<Repair> {
  const touched = bySide((side) => new TouchedLists(snapshot, side, floors[side]));
  const liveRowsOf = (side: Side, ids: readonly string[]): Int32Array => {
    const table = snapshot.nodes[side];
    return Int32Array.from(ids.flatMap((id) => table.rowOf(id) ?? []).filter((row) => table.isLive(row)));
  };
  const changedIds = bySide((side) => changes.nodes.filter((node) => node.side === side).map(({ id }) => id));
  for (const side of changes.today ? snapshot.sides : []) {
    const moved = await inSlices(snapshot.movedBy(side, changes.today!), signal);
    changedIds[side] = [...new Set([...changedIds[side], ...moved.map((row) => snapshot.nodes[side].ids[row])])];
  }

  const before = bySide((side) => liveRowsOf(side, changedIds[side]));
  for (const side of snapshot.sides) await touched[side].findDepartures(before[snapshot.partnerSide(side)], signal);

  await inSlices(applyChanges(snapshot, changes), signal);
  const after = bySide((side) => liveRowsOf(side, changedIds[side]));
  for (const side of snapshot.sides) for (const row of after[side]) touched[side].toSearch.add(row);
  for (const [end, side] of (['left', snapshot.partnerSide('left')] as const).entries()) {
    const otherEnd = end === 0 ? 'matched' : 'reference';
    const ids = (changes.exclusions ?? []).flatMap((pair) => (pair[2] === otherEnd ? [] : pair[end]!));
    for (const row of liveRowsOf(side, ids)) touched[side].toSearch.add(row);
  }
  for (const side of snapshot.sides) await touched[side].findArrivals(after[snapshot.partnerSide(side)], signal);

  const changedRows = bySide((side) => new Set([...before[side], ...after[side]]));
  return {
    toSearch: bySide((side) => Int32Array.from(touched[side].toSearch).sort()),
    toMend: bySide((side) =>
      Int32Array.from(touched[side].arrivals.keys())
        .filter((row) => !touched[side].toSearch.has(row) && snapshot.nodes[side].isLive(row))
        .sort(),
    ),
    deleted: bySide((side) => before[side].filter((row) => !snapshot.nodes[side].isLive(row)).sort()),
    mend: (stored, depth) =>
      mendLists(snapshot, stored, changedRows[snapshot.partnerSide(stored.side)], touched[stored.side].arrivals, depth),
  };
}
