import { BestList } from '../scoring/best-list.js';
import { ChunkBuilder } from '../scoring/chunk-builder.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { ListChunk } from '../lists/chunk.js';

export interface Mended {
  lists: ListChunk;
  /** Owners whose lists are left out, since too little is known of them. They must be searched. */
  exhausted: Int32Array;
}

/**
 * A stored list is the true start of its owner's ranking, down to its floor. Taking out the changed partners, and putting
 * in those that now stand above the floor, keeps that so.
 */
export function mendLists(
  snapshot: Snapshot,
  stored: ListChunk,
  changedPartners: ReadonlySet<number>,
  arrivalsByOwner: ReadonlyMap<number, readonly number[]>,
  depth: number,
): Mended {
  const { side, owners, offsets, partners, scores, floors } = stored;
  const list = new BestList(snapshot.view(side), depth);
  const chunk = new ChunkBuilder(side, owners.length, depth);
  const mended: number[] = [];
  const exhausted: number[] = [];

  owners.forEach((owner, index) => {
    const last = offsets[index + 1] - 1;
    const isWhole = floors[index] === Infinity;
    list.start(owner);
    for (let at = offsets[index]; at <= last; at++)
      if (!changedPartners.has(partners[at])) list.offer(partners[at], scores[at]);

    const arrivals = arrivalsByOwner.get(owner) ?? [];
    let isUnsure = false;
    for (let at = 0; at < arrivals.length; at += 2) {
      // Another partner with the very key of the floor could belong on either side of it.
      isUnsure ||= list.keyOf(arrivals[at], arrivals[at + 1]) === floors[index] && arrivals[at] !== partners[last];
      list.offer(arrivals[at], arrivals[at + 1]);
    }
    if (isUnsure || (!isWhole && list.length < snapshot.model.topK)) exhausted.push(owner);
    else chunk.set(mended.push(owner) - 1, list, isWhole);
  });
  return { lists: chunk.finish(Int32Array.from(mended)), exhausted: Int32Array.from(exhausted) };
}
