import { mix } from '../../core/hash.js';
import { sharedArray } from '../../snapshot/shared-array.js';
import { masksOf, type Term, termsOf } from '../bounds/terms.js';
import type { SideInput } from '../list-finder.js';
import { inIdOrder } from '../sort-rows.js';
import { HashTree } from './hash-tree.js';
import { fractionOf, type Hash, hashOfBound, hashOfCodes, hashOfIds, type HashRows } from './hashes.js';
import { type Misses, rankHashes } from './rank-hashes.js';

/** Each leader's bucket, by row. Buckets are of about one size, and hold partners that hash alike. */
export interface LshTable {
  readonly buckets: number;
  readonly ownerBuckets: Int16Array;
  readonly partnerBuckets: Int16Array;
}

export interface LshTables {
  readonly tables: readonly LshTable[];
  readonly bucketRows: number;
  /** A list left shorter than this is searched exactly. */
  readonly topK: number;
}

/** Rows that this many hashes cannot part are parted by their ids. */
const FIELD_HASHES = 32;
const ID_HASHES = 3;
const SAMPLED_PER_BUCKET = 64;

/** Makes the tables of one side. The n-th is always the same for the same nodes, in any row order. */
export class TableMaker {
  private readonly terms: Term[];
  private readonly sample: Int32Array;
  /** Owners then hash just as they do as partners. */
  private readonly isMirrored: boolean;

  constructor(
    private readonly input: SideInput,
    bucketRows: number,
  ) {
    const { view, partnerTwins } = input;
    this.terms = termsOf(view).filter(({ bound }) => bound.kind !== 'own');
    const size = Math.ceil((partnerTwins.leaders.length / bucketRows) * SAMPLED_PER_BUCKET);
    this.sample = inIdOrder(partnerTwins.leaders, view.partnerHashes).slice(0, size).sort();
    this.isMirrored =
      input.ownerTwins === partnerTwins &&
      masksOf(view).every((mask) => mask.kind !== 'same' || mask.mine.codes.buffer === mask.theirs.codes.buffer) &&
      this.terms.every(({ bound }) => bound.kind !== 'atLeast') &&
      view.fields.every(({ directions }) => directions[0].mine === directions[0].theirs);
  }

  make(number: number, misses: Misses): LshTable {
    const { view, partnerTwins, ownerTwins } = this.input;
    const hashes = this.drawHashes(number, misses);
    const ofPartners = hashes.map((hash) => hash('theirs'));
    const tree = new HashTree(ofPartners, this.sample, SAMPLED_PER_BUCKET);
    const partnerBuckets = sharedArray(Int16Array, view.partnerHashes.length / 2);
    tree.place(ofPartners, partnerTwins.leaders, partnerBuckets);
    if (this.isMirrored) return { buckets: tree.buckets, partnerBuckets, ownerBuckets: partnerBuckets };

    const ownerBuckets = sharedArray(Int16Array, view.ownerHashes.length / 2);
    tree.place(
      hashes.map((hash) => hash('mine')),
      ownerTwins.leaders,
      ownerBuckets,
    );
    return { buckets: tree.buckets, partnerBuckets, ownerBuckets };
  }

  /** What `same` rules split comes first, then the fields in the order that suits the misses, and then ids. */
  private drawHashes(number: number, misses: Misses): Hash[] {
    const { view } = this.input;
    let draws = number * 4096;
    const seeded = (hashWith: (whose: 'mine' | 'theirs', seed: number) => HashRows): Hash => {
      const seed = mix(++draws);
      return (whose) => hashWith(whose, seed);
    };
    const ofRules = masksOf(view).flatMap((mask) =>
      mask.kind === 'same' ? [seeded((whose, seed) => hashOfCodes(mask[whose], seed))] : [],
    );

    // Fields are drawn by weight; a category at most once, as it has only one hash.
    const ofFields: Hash[] = [];
    for (let terms = this.terms; ofFields.length < FIELD_HASHES && terms.length > 0;) {
      let left = fractionOf(++draws) * terms.reduce((sum, { share }) => sum + share, 0);
      const term = terms.find(({ share }) => (left -= share) <= 0) ?? terms[0];
      ofFields.push(seeded((whose, seed) => hashOfBound(term.bound, whose, seed)));
      if (term.bound.kind === 'equal') terms = terms.filter((other) => other !== term);
    }
    const ofIds = Array.from({ length: ID_HASHES }, () =>
      seeded((whose, seed) => hashOfIds(whose === 'mine' ? view.ownerHashes : view.partnerHashes, seed)),
    );
    return [...ofRules, ...rankHashes(ofFields, misses), ...ofIds];
  }
}
