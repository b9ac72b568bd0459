import type { SideView } from '../snapshot/side-view.js';
import { comparePartners, orderKey, pointOf, positionOn, ringOf, scoreOfKey } from '../lists/order.js';
import { sortByKey } from './sort-by-key.js';

/** Keeps the best `depth` of the partners offered for one owner, never itself or a barred one. Offering twice is harmless. */
export class BestList {
  /** In order only after `settle`. */
  readonly rows: Int32Array;
  readonly keys: Float64Array;
  length = 0;
  owner = -1;
  ring = 0;
  point = 0;
  /** No key above this, and no score below `leastScore`, can still get in. */
  worstKey = Infinity;
  leastScore = 0;
  /** The owner's own row among the partners, or -1. */
  self = -1;
  private barred: Set<number> | undefined;

  constructor(
    private readonly view: SideView,
    readonly depth: number,
  ) {
    this.rows = new Int32Array(2 * depth + 32);
    this.keys = new Float64Array(2 * depth + 32);
  }

  start(owner: number): this {
    const { ownerHashes, leastScore, symmetric, barred } = this.view;
    this.owner = owner;
    this.self = symmetric ? owner : -1;
    this.ring = ringOf(ownerHashes, owner);
    this.point = pointOf(ownerHashes, owner);
    this.length = 0;
    this.worstKey = Infinity;
    this.leastScore = leastScore;
    this.barred =
      barredCount(this.view, owner) > 0
        ? new Set(barred.partners.subarray(barred.offsets[owner], barred.offsets[owner + 1]))
        : undefined;
    return this;
  }

  get hasBarred(): boolean {
    return this.barred !== undefined;
  }

  keyOf(partner: number, score: number): number {
    return orderKey(score, this.point, positionOn(this.ring, this.view.partnerHashes, partner));
  }

  mayList(partner: number): boolean {
    return partner !== this.self && !this.barred?.has(partner);
  }

  /** Returns whether the partner is kept, for now. */
  offer(partner: number, score: number): boolean {
    if (score < this.leastScore) return false;
    const key = this.keyOf(partner, score);
    if (key > this.worstKey || !this.mayList(partner)) return false;
    this.keys[this.length] = key;
    this.rows[this.length++] = partner;
    if (this.length === this.rows.length) this.settle();
    return true;
  }

  /** As `offer` for each. */
  offerAll(partners: Int32Array, scores: Int32Array, count: number): void {
    if (this.barred || this.worstKey < Infinity || this.length + count >= this.rows.length) {
      for (let i = 0; i < count; i++) this.offer(partners[i], scores[i]);
      return;
    }
    const { rows, keys, ring, point, self, leastScore } = this;
    const { partnerHashes } = this.view;
    let { length } = this;
    for (let i = 0; i < count; i++) {
      if (partners[i] === self || scores[i] < leastScore) continue;
      rows[length] = partners[i];
      keys[length++] = orderKey(scores[i], point, positionOn(ring, partnerHashes, partners[i]));
    }
    this.length = length;
  }

  /** Puts the list in order, cuts it at `depth`, and raises the bar for further offers. */
  settle(): void {
    const { keys, rows } = this;
    sortByKey(keys, rows, this.length);
    let kept = 0;
    for (let i = 0; i < this.length; i++) {
      if (kept > 0 && keys[i] === keys[kept - 1]) kept = this.placeAmongEqualKeys(rows[i], kept);
      else if (kept >= this.depth) break;
      else {
        keys[kept] = keys[i];
        rows[kept++] = rows[i];
      }
    }
    this.length = Math.min(kept, this.depth);
    if (this.length < this.depth) return;
    this.worstKey = keys[this.depth - 1];
    this.leastScore = scoreOfKey(this.worstKey);
  }

  /** Equal keys are nearly always one partner offered twice. Returns the new length. */
  private placeAmongEqualKeys(partner: number, length: number): number {
    const { keys, rows } = this;
    const key = keys[length - 1];
    let at = length;
    while (at > 0 && keys[at - 1] === key && comparePartners(this.view.partnerHashes, rows[at - 1], partner) > 0) at--;
    if (at > 0 && keys[at - 1] === key && rows[at - 1] === partner) return length;
    rows.copyWithin(at + 1, at, length);
    rows[at] = partner;
    keys[length] = key;
    return length + 1;
  }
}

export function barredCount({ barred: { offsets } }: SideView, owner: number): number {
  return offsets.length === 0 ? 0 : offsets[owner + 1] - offsets[owner];
}
