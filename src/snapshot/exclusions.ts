import type { IdPair, NodeTable, Side } from '../core/node-table.js';
import { sharedArray, sharedCopy } from './shared-array.js';

/** Row r may not list `partners[offsets[r]]` up to `partners[offsets[r + 1]]`. With no exclusions, both are empty. */
export interface BarredRows {
  readonly offsets: Int32Array;
  readonly partners: Int32Array;
}

/** Barred pairs, kept by id: a pair may be barred before its nodes exist. */
export class Exclusions {
  private readonly byLeftId = new Map<string, Set<string>>();

  constructor(private readonly symmetric: boolean) {}

  add([left, right]: IdPair): void {
    this.byLeftId.set(left, (this.byLeftId.get(left) ?? new Set<string>()).add(right));
  }

  /** In a symmetric group the pair stays barred if it was also added the other way round. */
  delete([left, right]: IdPair): void {
    const barred = this.byLeftId.get(left);
    if (barred?.delete(right) && barred.size === 0) this.byLeftId.delete(left);
  }

  /** `pairs` are barred besides: an owner's row, then a partner's. It is taken over. */
  byRow(side: Side, owners: NodeTable, partners: NodeTable, pairs: number[] = []): BarredRows {
    const add = (ownerId: string, partnerId: string): void => {
      const [owner, partner] = [owners.rowOf(ownerId), partners.rowOf(partnerId)];
      if (owner !== undefined && partner !== undefined) pairs.push(owner, partner);
    };
    for (const [left, rights] of this.byLeftId) {
      for (const right of rights) {
        if (side === 'left') add(left, right);
        if (side === 'right' || this.symmetric) add(right, left);
      }
    }
    if (pairs.length === 0) return { offsets: new Int32Array(0), partners: new Int32Array(0) };

    const ends = new Int32Array(owners.size + 1);
    for (let at = 0; at < pairs.length; at += 2) ends[pairs[at] + 1]++;
    for (let row = 0; row < owners.size; row++) ends[row + 1] += ends[row];
    const barred = { offsets: sharedCopy(Int32Array, ends), partners: sharedArray(Int32Array, pairs.length / 2) };
    for (let at = 0; at < pairs.length; at += 2) barred.partners[ends[pairs[at]]++] = pairs[at + 1];
    return barred;
  }
}
