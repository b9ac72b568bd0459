import type { BestList } from '../scoring/best-list.js';
import { Rings } from './rings.js';
import { NO_TWINS, type Twins } from './twins.js';

/** A smaller group is quicker to offer whole than to sort. */
const RING_WORTHY = 48;

/** Offers a scored leader to a list together with its twins, at the cost of those that can get in. */
export class TwinOffers {
  private readonly rings = new Map<number, Rings>();
  /** A bit for each row, which unlike `groupOf` is small enough to stay in the cache. */
  private readonly hasTwins: Uint8Array;
  /** Only so that the loads which fetch hashes are not optimised away. */
  fetched = 0;

  constructor(
    private readonly twins: Twins,
    private readonly partnerHashes: Int32Array,
  ) {
    this.hasTwins = new Uint8Array((twins.groupOf.length >> 3) + 1);
    for (const row of twins.rows) this.hasTwins[row >> 3] |= 1 << (row & 7);
  }

  offerAll(list: BestList, leaders: Int32Array, scores: Int32Array, count: number): void {
    // A loop that stores nothing lets the processor wait for many cache lines at once.
    let fetched = 0;
    for (let i = 0; i < count; i++) fetched |= this.partnerHashes[2 * leaders[i]];
    this.fetched = fetched;
    if (this.twins.rows.length === 0 || !this.anyHasTwins(leaders, count)) list.offerAll(leaders, scores, count);
    else for (let i = 0; i < count; i++) this.offer(list, leaders[i], scores[i]);
  }

  private anyHasTwins(leaders: Int32Array, count: number): boolean {
    for (let i = 0; i < count; i++) if (this.groupOf(leaders[i]) !== NO_TWINS) return true;
    return false;
  }

  private groupOf(row: number): number {
    return (this.hasTwins[row >> 3] >> (row & 7)) & 1 ? this.twins.groupOf[row] : NO_TWINS;
  }

  private offer(list: BestList, leader: number, score: number): void {
    const { starts, rows } = this.twins;
    const group = this.groupOf(leader);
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
