import type { SideView } from '../snapshot/side-view.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { Cells } from '../tables/cell.js';
import type { ListChunk } from '../tables/list-chunk.js';
import type { Side } from '../tables/node-table.js';
import { BestList } from './best-list.js';
import { ChunkBuilder } from './chunk-builder.js';
import { Scorer, type Take } from './scorer.js';
import { Sieve } from './sieve.js';

function listsBy(
  view: SideView,
  owners: Int32Array,
  depth: number,
  scan: (list: BestList, take: Take) => void,
): ListChunk {
  const list = new BestList(view, depth);
  const chunk = new ChunkBuilder(view.side, owners.length, Math.min(depth, view.livePartners.length));
  owners.forEach((owner, index) => {
    scan(list.start(owner), (rows, scores, count) => list.offerAll(rows, scores, count));
    chunk.set(index, list);
  });
  return chunk.finish(owners);
}

/** Lists made by scoring every partner, with no short cut: what every faster way is checked against. */
export function bruteForceLists(snapshot: Snapshot, side: Side, owners: Int32Array, depth: number): ListChunk {
  const view = snapshot.view(side);
  const scorer = new Scorer(view);
  return listsBy(view, owners, depth, (list, take) => scorer.scoreAll(list.owner, view.livePartners, take));
}

/** The same lists. For a few owners this is quicker than setting up a search. */
export function siftedLists(snapshot: Snapshot, side: Side, owners: Int32Array, depth: number): ListChunk {
  const view = snapshot.view(side);
  const sieve = new Sieve(view);
  return listsBy(view, owners, depth, (list, take) => sieve.scan(list.owner, list, take));
}

/** No stored node has a blank id. */
const VISITOR_ID = '';

/** The list of a row that is not in the group. */
export function listForCells(
  snapshot: Snapshot,
  side: Side,
  cells: Cells,
  depth: number,
): Pick<ListChunk, 'partners' | 'scores'> {
  try {
    return siftedLists(snapshot, side, Int32Array.of(snapshot.put(side, VISITOR_ID, cells)), depth);
  } finally {
    snapshot.delete(side, VISITOR_ID);
  }
}
