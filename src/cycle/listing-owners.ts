import type { Side } from '../core/node-table.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { TouchedLists } from '../repair/touched-lists.js';

/**
 * The owners on `side` whose stored lists may hold a partner, with the pair's score. It is the scan that finds the lists
 * which a node leaves: all that hold it are found, and so are those that have it as a spare, or bar it.
 */
export async function ownersThatMayList(
  snapshot: Snapshot,
  side: Side,
  partner: number,
  floors: Float64Array,
  signal?: AbortSignal,
): Promise<{ owner: number; score: number }[]> {
  const found: { owner: number; score: number }[] = [];
  const lists = new TouchedLists(snapshot, side, floors);
  await lists.scan(Int32Array.of(partner), signal, (owner, _, score) => found.push({ owner, score }));
  return found;
}
