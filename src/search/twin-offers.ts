import type { BestList } from '../scoring/best-list.js';
import { Rings } from './rings.js';
import { NO_TWINS, type Twins } from './twins.js';

/** A smaller group is quicker to offer whole than to sort. */
const RING_WORTHY = 48;

/** Offers a scored leader to a list together with its twins, at the cost of those that can get in. */
export class TwinOffers {
  private readonly rings = new Map<number, Rings>();

  constructor(
    private readonly twins: Twins,
    private readonly partnerHashes: Int32Array,
  ) {}

  sizeOf(leader: number): number {
    const { groupOf, starts, rows } = this.twins;
    return rows.length === 0 || groupOf[leader] === NO_TWINS
      ? 1
      : starts[groupOf[leader] + 1] - starts[groupOf[leader]];
  }

  offer(list: BestList, leader: number, score: number): void {
    const { groupOf, starts, rows } = this.twins;
    const group = rows.length === 0 ? NO_TWINS : groupOf[leader];
    if (group === NO_TWINS) list.offer(leader, score);
    else if (score < list.leastScore) return;
    else if (starts[group + 1] - starts[group] > RING_WORTHY) this.offerByRing(list, group, score);
    else for (let at = starts[group]; at < starts[group + 1]; at++) list.offer(rows[at], score);
  }

  private offerByRing(list: BestList, group: number, score: number): void {
    let rings = this.rings.get(group);
    if (!rings) {
      rings = new Rings(
        this.partnerHashes,
        this.twins.rows.subarray(this.twins.starts[group], this.twins.starts[group + 1]),
      );
      this.rings.set(group, rings);
    }
    const { rows, start } = rings.from(list);
    let [taken, lastKey] = [0, Infinity];
    for (let step = 0; step < rows.length; step++) {
      const row = rows[start + step < rows.length ? start + step : start + step - rows.length];
      const key = list.keyOf(row, score);
      if (key > list.worstKey || key > lastKey) return;
      if (list.offer(row, score) && ++taken === list.depth) lastKey = key;
    }
  }
}
