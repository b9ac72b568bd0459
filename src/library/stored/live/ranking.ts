import type { Steps } from '../../../core/long-work/steps.js';
import type { NodeTable, Side } from '../../../core/node-table.js';
import { comparePartners } from '../../../lists/order.js';
import { BestList } from '../../../scoring/best-list.js';
import { bruteForceList, scoreInSteps } from '../../../scoring/brute-force.js';
import type { SideView } from '../../../snapshot/side-view.js';
import { OWNER, type Partners } from './live-group.js';

/** A partner's place in an owner's order, which holds across layers. */
interface Place {
  readonly key: number;
  readonly view: SideView;
  readonly row: number;
}

/** The best of all layers, best first. */
export function* bestPartners(layers: Partners[], side: Side, depth: number): Steps<(Place & { table: NodeTable })[]> {
  const best = [];
  for (const { guest, table, rows } of layers) {
    const view = guest.view(side);
    const list = yield* bruteForceList(view, OWNER, rows, depth);
    for (let at = 0; at < list.length; at++) best.push({ key: list.keys[at], view, row: list.rows[at], table });
  }
  return best.sort(comparePlaces).slice(0, depth);
}

/** The place of an eligible partner with this score, in millionths, in a list of endless length. */
export function* rankOf(layers: Partners[], side: Side, id: string, score: number): Steps<number> {
  const home = layers.find(({ table }) => table.rowOf(id) !== undefined)!;
  const [homeView, homeRow] = [home.guest.view(side), home.table.rowOf(id)!];
  const place = { key: new BestList(homeView, 1).start(OWNER).keyOf(homeRow, score), view: homeView, row: homeRow };
  let rank = 1;
  for (const { guest, rows } of layers) {
    const view = guest.view(side);
    const list = new BestList(view, 1).start(OWNER);
    yield* scoreInSteps(view, OWNER, rows, (scored, scores, count) => {
      for (let i = 0; i < count; i++) {
        const row = scored[i];
        if (scores[i] < score || !list.mayList(row) || (view === homeView && row === homeRow)) continue;
        if (comparePlaces({ key: list.keyOf(row, scores[i]), view, row }, place) < 0) rank++;
      }
    });
  }
  return rank;
}

function comparePlaces(a: Place, b: Place): number {
  const hashesOf = ({ view, row }: Place): Int32Array => view.partnerHashes.subarray(2 * row, 2 * row + 2);
  return a.key - b.key || comparePartners(Int32Array.of(...hashesOf(a), ...hashesOf(b)), 0, 1);
}
