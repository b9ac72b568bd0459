import type { ListChunk } from '../../tables/list-chunk.js';
import type { SideWork } from '../list-finder.js';
import { leaderOf } from '../twins.js';

/** Standard errors on either side of a 95% interval. */
const Z_95 = 1.96;

/**
 * Follows how much of some exact lists the tables reach. A list is the exact best of its owner's tiles, so a true partner
 * is found just when it shares a tile with the owner: no search is needed to know.
 */
export class RecallSample {
  /** The share of lists so short that they are searched exactly. */
  readonly shortShare: number;
  private readonly lists: { owner: number; size: number; unreached: number[] }[];

  constructor({ ownerTwins, partnerTwins }: SideWork, exact: ListChunk, topK: number) {
    this.lists = [...exact.owners].map((owner, index) => {
      const partners = exact.partners.subarray(exact.offsets[index], exact.offsets[index + 1]).subarray(0, topK);
      const unreached = partners.length < topK ? [] : [...partners].map((partner) => leaderOf(partnerTwins, partner));
      return { owner: leaderOf(ownerTwins, owner), size: partners.length, unreached };
    });
    this.shortShare = this.lists.filter(({ size }) => size < topK).length / Math.max(1, this.lists.length);
  }

  add(tileOf: Int16Array, partnerTileOf: Int16Array): void {
    for (const list of this.lists)
      list.unreached = list.unreached.filter((row) => partnerTileOf[row] !== tileOf[list.owner]);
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
