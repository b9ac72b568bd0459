import type { Snapshot } from '../snapshot/snapshot.js';
import type { Cells } from '../tables/cell.js';
import type { ListChunk } from '../tables/list-chunk.js';
import type { Side } from '../tables/node-table.js';
import { BestList } from './best-list.js';
import { ChunkBuilder } from './chunk-builder.js';
import { Scorer } from './scorer.js';

/** Lists made by scoring every partner. For a few owners this is quicker than setting up a search. */
export function bruteForceLists(snapshot: Snapshot, side: Side, owners: Int32Array, depth: number): ListChunk {
  const view = snapshot.view(side);
  const scorer = new Scorer(view);
  const list = new BestList(view, depth);
  const chunk = new ChunkBuilder(side, owners.length, Math.min(depth, view.livePartners.length));
  owners.forEach((owner, index) => {
    list.start(owner);
    scorer.scoreAll(owner, view.livePartners, (rows, scores, count) => {
      for (let i = 0; i < count; i++) if (scores[i] >= list.leastScore) list.offer(rows[i], scores[i]);
    });
    chunk.set(index, list);
  });
  return chunk.finish(owners);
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
    return bruteForceLists(snapshot, side, Int32Array.of(snapshot.put(side, VISITOR_ID, cells)), depth);
  } finally {
    snapshot.delete(side, VISITOR_ID);
  }
}
