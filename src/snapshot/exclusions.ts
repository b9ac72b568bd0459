import type { Exclusion } from '../core/exclusion.js';
import type { Steps } from '../core/long-work/steps.js';
import type { GroupNodes, Side } from '../core/node-table.js';
import { sharedArray, sharedCopy, withRoom } from './shared-array.js';

/** Row r may not list `partners[offsets[r]]` up to `partners[offsets[r + 1]]`. With no exclusions, both are empty. */
export interface BarredRows {
  readonly offsets: Int32Array;
  readonly partners: Int32Array;
}

const EXCLUSIONS_A_STEP = 1024;

/** An owner's row, then the row of a partner that it may not list, and so on. */
class RowPairs {
  rows = new Int32Array(0);
  length = 0;

  add(owner: number | undefined, partner: number | undefined): void {
    if (owner === undefined || partner === undefined) return;
    this.rows = withRoom(this.rows, this.length + 2);
    this.rows[this.length++] = owner;
    this.rows[this.length++] = partner;
  }
}

/** Exclusions by the rows of their nodes. One that names an id with no row bars nobody. */
export class Exclusions {
  private readonly pairs: Record<Side, RowPairs> = { left: new RowPairs(), right: new RowPairs() };

  /** `matchedSide` is where the second id of an exclusion stands. */
  static *of(
    exclusions: Iterable<Exclusion>,
    { owners, partners, matchedSide }: { owners: GroupNodes; partners: GroupNodes; matchedSide: Side },
  ): Steps<Exclusions> {
    const found = new Exclusions();
    let count = 0;
    for (const [reference, matched, hiddenFrom] of exclusions) {
      if (hiddenFrom !== 'matched')
        found.pairs.left.add(owners.left.rowOf(reference), partners[matchedSide].rowOf(matched));
      if (hiddenFrom !== 'reference')
        found.pairs[matchedSide].add(owners[matchedSide].rowOf(matched), partners.left.rowOf(reference));
      if (++count % EXCLUSIONS_A_STEP === 0) yield;
    }
    return found;
  }

  get isEmpty(): boolean {
    return this.pairs.left.length + this.pairs.right.length === 0;
  }

  /** `besides` are barred too: an owner's row, then a partner's. */
  byRow(side: Side, ownerCount: number, besides: readonly number[] = []): BarredRows {
    const { rows, length } = this.pairs[side];
    const count = (length + besides.length) / 2;
    if (count === 0) return { offsets: new Int32Array(0), partners: new Int32Array(0) };

    const runs = [rows.subarray(0, length), Int32Array.from(besides)];
    const ends = new Int32Array(ownerCount + 1);
    for (const pairs of runs) for (let at = 0; at < pairs.length; at += 2) ends[pairs[at] + 1]++;
    for (let row = 0; row < ownerCount; row++) ends[row + 1] += ends[row];
    const barred = { offsets: sharedCopy(Int32Array, ends), partners: sharedArray(Int32Array, count) };
    for (const pairs of runs)
      for (let at = 0; at < pairs.length; at += 2) barred.partners[ends[pairs[at]]++] = pairs[at + 1];
    return barred;
  }
}
