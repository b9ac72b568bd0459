// Linking decides which rows are the same thing. Equal rows are folded into *records*; each record's best partners are
// its *candidates*; and each candidate pair gets a *level* of agreement in each column. From this evidence alone,
// one-to-one.ts pairs two sides, and clusters.ts groups one.
import { isMissing } from '../comparators/encoded.js';
import { mix } from '../core/hash.js';
import type { PricedOptions } from '../search/priced-search.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { type Candidates, findCandidates, type Pairs } from './candidates.js';
import { BLANK, comparisonsOf, LEVELS } from './comparisons.js';
import type { Records } from './records.js';

const RANDOM_PAIRS = 40_000;
const PAIRS_A_RECORD = 10;
/** Pairs this alike are kept out of the sample of chance, which they would swamp in a small file. */
const PROBABLY_SAME = 0.6;

export interface ColumnEvidence {
  /** By candidate. */
  levels: Uint8Array;
  /** By level: its share among random pairs. */
  chance: number[];
  /** By record: the share of the records that have its value. */
  shares: Float64Array;
  /** Whether it says who a row is, as a name or a phone number does. */
  isKey: boolean;
  isFilled(record: number): boolean;
}

export interface Evidence extends Candidates {
  records: number;
  /** Every pair that could be made, candidate or not. */
  allPairs: number;
  /** By candidate: its score over the fields that both records fill. */
  likeness: Float64Array;
  columns: ColumnEvidence[];
}

/** `byColumn` holds the same nodes, under a text field for each column of the model's texts. */
export async function gatherEvidence(records: Records, byColumn: Snapshot, options: PricedOptions): Promise<Evidence> {
  const { count, lefts, snapshot } = records;
  const candidates = await findCandidates(records, options);
  const likeness = candidates.scores.map(likenessUnder(records, candidates));
  const random = randomPairs(records, candidates, likeness);
  const columns = comparisonsOf(records, byColumn).map((comparison) => ({
    levels: comparison.levelsOf(candidates),
    chance: sharesOfLevels(comparison.levelsOf(random)),
    shares: comparison.shares,
    isKey: comparison.isKey,
    isFilled: (record: number) => comparison.isFilled(record),
  }));
  const allPairs = snapshot.model.bipartite ? lefts * (count - lefts) : (count * (count - 1)) / 2;
  return { ...candidates, records: count, allPairs, likeness, columns };
}

/** Turns the score of a pair into its likeness. */
export function likenessUnder(records: Records, { from, to }: Pairs): (score: number, pair: number) => number {
  const { fields } = records.snapshot.view('left');
  const total = fields.reduce((sum, { field }) => sum + field.weight, 0);
  const mayBeBlank = fields.filter(({ field }) => !field.ifBlank && field.compare !== 'boost');
  return (score, pair) => {
    const [one, other] = [records.rowOf(from[pair]), records.rowOf(to[pair])];
    let filled = total;
    for (const { field, directions } of mayBeBlank)
      if (directions.every(({ mine, theirs }) => isMissing(mine, one) || isMissing(theirs, other)))
        filled -= field.weight;
    return score === 0 ? 0 : Math.min(1, (score * total) / filled);
  };
}

function randomPairs({ count, lefts }: Records, candidates: Candidates, likeness: Float64Array): Pairs {
  const keyOf = (one: number, other: number): number => Math.min(one, other) * count + Math.max(one, other);
  const alike = new Set<number>();
  likeness.forEach(
    (value, pair) => value >= PROBABLY_SAME && alike.add(keyOf(candidates.from[pair], candidates.to[pair])),
  );
  const firstPartner = lefts < count ? lefts : 0;
  const [from, to]: number[][] = [[], []];
  for (let draw = 0; draw < RANDOM_PAIRS && likeness.length > 0; draw++) {
    const one = (mix(~Math.floor(draw / PAIRS_A_RECORD)) >>> 0) % lefts;
    const other = firstPartner + ((mix(draw + 1) >>> 0) % (count - firstPartner));
    if (one === other || alike.has(keyOf(one, other))) continue;
    from.push(one);
    to.push(other);
  }
  return { from: Int32Array.from(from), to: Int32Array.from(to) };
}

/** Of the pairs that are not blank. No share is 0. */
export function sharesOfLevels(levels: Uint8Array): number[] {
  const counts = Array.from({ length: LEVELS }, () => 0.5);
  for (const level of levels) if (level !== BLANK) counts[level]++;
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / total);
}

/** For each record, its pairs in the order of `order`. */
export function pairsByRecord(
  { from, to, records }: Evidence,
  order: Iterable<number>,
): (record: number) => Int32Array {
  const starts = new Int32Array(records + 1);
  for (const ends of [from, to]) for (const record of ends) starts[record + 1]++;
  for (let record = 0; record < records; record++) starts[record + 1] += starts[record];
  const [next, pairs] = [starts.slice(), new Int32Array(2 * from.length)];
  for (const pair of order) {
    pairs[next[from[pair]]++] = pair;
    pairs[next[to[pair]]++] = pair;
  }
  return (record) => pairs.subarray(starts[record], next[record]);
}
