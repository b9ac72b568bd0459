import { mix } from '../../snapshot/hash.js';
import { sharedArray, sharedCopy } from '../../snapshot/shared-array.js';
import { masksOf, type Term, termsOf } from '../bounds/terms.js';
import type { SideWork } from '../list-finder.js';
import { inIdOrder, sortRows } from '../sort-rows.js';
import { fractionOf, hashOfBound, hashOfCodes, type HashRows } from './hashes.js';

/** The partners' leaders sorted by a few hashes, and cut into tiles of one size: so no bucket can blow up. */
export interface LshTable {
  readonly order: Int32Array;
  /** By row, for the owners' leaders: the tile into which each one sorts. */
  readonly tileOf: Int16Array;
}

export interface LshTables {
  readonly tables: readonly LshTable[];
  readonly tileRows: number;
  /** A list left shorter than this is searched exactly. */
  readonly topK: number;
}

/** A key is two words of five hashes each. */
const HASH_BITS = 6;
const HASHES_PER_WORD = 5;
const HASHES = 2 * HASHES_PER_WORD;

type Hash = (whose: 'mine' | 'theirs') => HashRows;

/** Where each tile of a table starts, and where the last one ends. */
export function tileStarts(rowCount: number, tileRows: number): number[] {
  const tiles = Math.ceil(rowCount / tileRows);
  return Array.from({ length: tiles + 1 }, (_, tile) => Math.floor((tile * rowCount) / tiles));
}

/** Makes the tables of one side. The n-th is always the same for the same nodes. */
export class TableMaker {
  private readonly terms: Term[];
  private readonly partners: Int32Array;
  private readonly starts: number[];
  /** Owners then sort just as they do as partners. */
  private readonly isMirrored: boolean;

  constructor(
    private readonly work: SideWork,
    tileRows: number,
  ) {
    const { view, partnerTwins } = work;
    this.terms = termsOf(view);
    this.partners = inIdOrder(partnerTwins.leaders, view.partnerHashes);
    this.starts = tileStarts(this.partners.length, tileRows);
    this.isMirrored =
      view.symmetric && view.fields.every(({ directions }) => directions[0].mine === directions[0].theirs);
  }

  /** `partnerTileOf` is by row, for the partners' leaders. */
  make(number: number): LshTable & { partnerTileOf: Int16Array } {
    const { view, partnerTwins, ownerTwins } = this.work;
    const hashes = this.drawHashes(number);
    const [high, low] = keysOf(hashes, 'theirs', partnerTwins.leaders, view.partnerHashes.length / 2);
    const byLow = sortRows(
      this.partners,
      this.partners.map((row) => low[row]),
    );
    const order = sharedCopy(
      Int32Array,
      sortRows(
        byLow,
        byLow.map((row) => high[row]),
      ),
    );

    const partnerTileOf = sharedArray(Int16Array, high.length);
    for (let tile = 0; tile + 1 < this.starts.length; tile++) {
      for (let at = this.starts[tile]; at < this.starts[tile + 1]; at++) partnerTileOf[order[at]] = tile;
    }
    if (this.isMirrored) return { order, tileOf: partnerTileOf, partnerTileOf };

    const firsts = this.starts.slice(0, -1).map((start) => order[start]);
    const [ownHigh, ownLow] = keysOf(hashes, 'mine', ownerTwins.leaders, view.ownerHashes.length / 2);
    const tileOf = sharedArray(Int16Array, ownHigh.length);
    for (const owner of ownerTwins.leaders) {
      let [least, most] = [0, firsts.length - 1];
      while (least < most) {
        const middle = (least + most + 1) >> 1;
        const first = firsts[middle];
        const sign =
          high[first] - ownHigh[owner] ||
          low[first] - ownLow[owner] ||
          view.partnerHashes[2 * first] - view.ownerHashes[2 * owner];
        if (sign <= 0) least = middle;
        else most = middle - 1;
      }
      tileOf[owner] = least;
    }
    return { order, tileOf, partnerTileOf };
  }

  /** What `same` rules split comes first. Then fields are drawn by weight; a category at most once, as it has one hash. */
  private drawHashes(number: number): Hash[] {
    const seedOf = (place: number): number => mix(number * 1024 + place + 1);
    const hashes: Hash[] = masksOf(this.work.view).flatMap((mask) =>
      mask.kind === 'same'
        ? [0, 1].map(
            (half): Hash =>
              (whose) =>
                hashOfCodes(mask[whose], seedOf(512 + half)),
          )
        : [],
    );
    hashes.length = Math.min(hashes.length, HASHES_PER_WORD - 1);
    let terms = this.terms;
    while (hashes.length < HASHES && terms.length > 0) {
      const seed = seedOf(hashes.length);
      let left = fractionOf(seed) * terms.reduce((sum, { share }) => sum + share, 0);
      const term = terms.find(({ share }) => (left -= share) <= 0) ?? terms[0];
      hashes.push((whose) => hashOfBound(term.bound, whose, mix(seed)));
      if (term.bound.kind === 'equal') terms = terms.filter((other) => other !== term);
    }
    return hashes;
  }
}

/** The two words of each row's key, by row. */
function keysOf(hashes: readonly Hash[], whose: 'mine' | 'theirs', rows: Int32Array, rowLimit: number): Int32Array[] {
  const words = [new Int32Array(rowLimit), new Int32Array(rowLimit)];
  const hashed = new Int32Array(rows.length);
  hashes.forEach((hash, place) => {
    hash(whose)(rows, hashed);
    const word = words[Math.floor(place / HASHES_PER_WORD)];
    for (let i = 0; i < rows.length; i++)
      word[rows[i]] = (word[rows[i]] << HASH_BITS) | (hashed[i] >>> (32 - HASH_BITS));
  });
  return words;
}
