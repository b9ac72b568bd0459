import type { ListChunk } from '../../lists/chunk.js';
import type { SideInput } from '../list-finder.js';
import { leaderOf } from '../twins.js';
import type { Misses } from './rank-hashes.js';
import type { LshTable } from './tables.js';

/** Standard errors on either side of a 95% interval. */
const Z_95 = 1.96;

/** Follows how much of some exact lists LSH reaches. */
export class RecallSample {
  /** The share of lists so short that they are searched exactly. */
  readonly shortShare: number;
  private readonly lists: { owner: number; size: number; unreached: number[] }[];

  constructor(
    private readonly input: SideInput,
    exact: ListChunk,
    topK: number,
  ) {
    const { ownerTwins, partnerTwins } = input;
    this.lists = [...exact.owners].map((owner, index) => {
      const partners = exact.partners.subarray(exact.offsets[index], exact.offsets[index + 1]).subarray(0, topK);
      const unreached = partners.length < topK ? [] : [...partners].map((partner) => leaderOf(partnerTwins, partner));
      return { owner: leaderOf(ownerTwins, owner), size: partners.length, unreached };
    });
    this.shortShare = this.lists.filter(({ size }) => size < topK).length / Math.max(1, this.lists.length);
  }

  /** A list is the exact best of its owner's buckets, so a true partner that shares one is found: no search is needed. */
  addTable({ ownerBuckets, partnerBuckets }: LshTable): void {
    for (const list of this.lists)
      list.unreached = list.unreached.filter((row) => partnerBuckets[row] !== ownerBuckets[list.owner]);
  }

  /** `found` holds the same owners' lists. Unlike `addTable`, it credits those that came out short, and were made exact. */
  compareWith({ offsets, partners }: ListChunk): void {
    this.lists.forEach((list, index) => {
      const rows = partners.subarray(offsets[index], offsets[index + 1]);
      const leaders = new Set(rows.map((row) => leaderOf(this.input.partnerTwins, row)));
      list.unreached = list.unreached.filter((leader) => !leaders.has(leader));
    });
  }

  /** At most about `most` of the pairs not reached yet, spread over the lists. */
  misses(most: number): Misses {
    const all = this.lists.flatMap(({ owner, unreached }) => unreached.map((partner) => ({ owner, partner })));
    const stride = Math.ceil(all.length / most);
    const some = all.filter((_, index) => index % stride === 0);
    return {
      owners: Int32Array.from(some, ({ owner }) => owner),
      partners: Int32Array.from(some, ({ partner }) => partner),
    };
  }

  /** The share of entries reached, and half the width of its 95% interval. */
  estimate(): { recall: number; margin: number } {
    const sum = (of: (list: (typeof this.lists)[number]) => number): number =>
      this.lists.reduce((total, list) => total + of(list), 0);
    const entries = Math.max(
      1,
      sum(({ size }) => size),
    );
    const missed = sum(({ unreached }) => unreached.length) / entries;
    // Misses cluster by list, so the lists are the units of the sample.
    const spread = Math.sqrt(sum(({ size, unreached }) => (unreached.length - missed * size) ** 2));
    return { recall: 1 - missed, margin: (Z_95 * spread) / entries };
  }
}
