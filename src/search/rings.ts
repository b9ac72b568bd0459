import type { BestList } from '../scoring/best-list.js';
import { positionOn, RINGS } from '../lists/order.js';
import { sortRows } from './sort-rows.js';

/** Some partners in the order of each ring, sorted when first needed. Of any tie among them, it gives the best first. */
export class Rings {
  private readonly sorted = Array.from<Int32Array | undefined>({ length: RINGS });

  constructor(
    private readonly partnerHashes: Int32Array,
    private readonly rows: Int32Array,
  ) {}

  /** The list's owner meets `rows[(start + i) % rows.length]` i-th. */
  from({ ring, point }: BestList): { rows: Int32Array; start: number } {
    const { partnerHashes } = this;
    const rows = (this.sorted[ring] ??= sortRows(
      this.rows,
      this.rows.map((row) => positionOn(ring, partnerHashes, row)),
    ));
    let [low, high] = [0, rows.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (positionOn(ring, partnerHashes, rows[middle]) < point) low = middle + 1;
      else high = middle;
    }
    return { rows, start: low };
  }
}
