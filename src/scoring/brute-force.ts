import type { SideView } from '../snapshot/side-view.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { ListChunk } from '../lists/chunk.js';
import type { Side } from '../core/node-table.js';
import { BestList } from './best-list.js';
import { ChunkBuilder } from './chunk-builder.js';
import { giveWay, type Steps } from '../core/long-work/steps.js';
import { Scorer, type Take } from './scorer.js';
import { MaxScore } from './max-score.js';

function listMaker(view: SideView, count: number, depth: number): { list: BestList; take: Take; chunk: ChunkBuilder } {
  const list = new BestList(view, depth);
  const chunk = new ChunkBuilder(view.side, count, Math.min(depth, view.livePartners.length));
  return { list, chunk, take: (rows, scores, scored) => list.offerAll(rows, scores, scored) };
}

/** Lists made by scoring every partner, with no short cut: what every faster way is checked against. */
export function bruteForceLists(snapshot: Snapshot, side: Side, owners: Int32Array, depth: number): ListChunk {
  const view = snapshot.view(side);
  const scorer = new Scorer(view);
  const { list, take, chunk } = listMaker(view, owners.length, depth);
  owners.forEach((owner, index) => {
    list.start(owner);
    scorer.scoreAll(owner, view.livePartners, take);
    chunk.set(index, list);
  });
  return chunk.finish(owners);
}

/** One such list, among these partners, in steps. */
export function* bruteForceList(view: SideView, owner: number, partners: Int32Array, depth: number): Steps<BestList> {
  const list = new BestList(view, depth).start(owner);
  yield* scoreInSteps(view, owner, partners, (rows, scores, count) => list.offerAll(rows, scores, count));
  list.settle();
  return list;
}

/** Few enough that a step is short under hundreds of text fields too. */
const PARTNERS_A_STEP = 256;

export function* scoreInSteps(view: SideView, owner: number, partners: Int32Array, take: Take): Steps {
  const scorer = new Scorer(view);
  for (let from = 0; from < partners.length; from += PARTNERS_A_STEP)
    yield scorer.scoreAll(owner, partners.subarray(from, from + PARTNERS_A_STEP), take);
}

/** The same lists. For a few owners this is quicker than setting up a search. */
export async function maxScoreLists(
  view: SideView,
  owners: Int32Array,
  depth: number,
  signal?: AbortSignal,
): Promise<ListChunk> {
  const maxScore = new MaxScore(view);
  const { list, take, chunk } = listMaker(view, owners.length, depth);
  for (const [index, owner] of owners.entries()) {
    await giveWay(signal);
    maxScore.scan(owner, list.start(owner), take);
    chunk.set(index, list);
  }
  return chunk.finish(owners);
}
