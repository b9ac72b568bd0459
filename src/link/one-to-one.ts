import { BLANK } from './comparisons.js';
import { cutByDecoys, LEAST_MARGIN } from './decoys.js';
import { type Evidence, pairsByRecord } from './evidence.js';
import { matchProbabilities } from './mixture.js';
import type { Records } from './records.js';
import { mostNearMisses, STRIKING_LIKENESS } from './review.js';

/** With this many keys to go by, the probability decides. Decoys cannot tell a housemate from a match. */
const ENOUGH_KEYS = 2;
/** The probability that a link needs: with keys, if the decoys keep it and if they do not; and without keys. */
const NEEDED = { keptWithKeys: 0.05, withKeys: 0.5, withoutKeys: 0.9 };
const NEAR_PROBABILITY = 0.01;
/** A near miss has this part of the margin at the cut. */
const NEAR_MARGIN = 0.7;
/** Past this, copies on both sides are each listed once, and not with every copy. */
const MOST_PAIRS_OF_COPIES = 100;

export interface RowLink {
  left: number;
  right: number;
  score: number;
}

export interface SideLinks {
  linked: RowLink[];
  /** Those that would be linked, or nearly, if another partner were not just as good. */
  tied: RowLink[];
  /** The nearest to a link first. */
  nearMisses: RowLink[];
}

/** Gives each row at most one link. */
export function linkOneToOne(records: Records, evidence: Evidence): SideLinks {
  const { from, to, scores, likeness, columns } = evidence;
  const { targets, kept } = cutByDecoys(evidence);
  const probabilities = matchProbabilities(evidence);
  const nearMargin = NEAR_MARGIN * (targets[kept - 1]?.margin ?? LEAST_MARGIN);
  const keys = columns.filter(({ isKey }) => isKey);

  const [sure, near]: number[][] = [[], []];
  targets.forEach(({ pair, margin }, rank) => {
    const [probability, isKept] = [probabilities[pair], rank < kept];
    const hasKeys = keys.filter(({ levels }) => levels[pair] !== BLANK).length >= ENOUGH_KEYS;
    const isSure = hasKeys
      ? probability > (isKept ? NEEDED.keptWithKeys : NEEDED.withKeys)
      : isKept || probability > NEEDED.withoutKeys;
    const isNear = hasKeys ? probability > NEAR_PROBABILITY : margin >= nearMargin;
    if (isSure) sure.push(pair);
    else if (isNear || likeness[pair] >= STRIKING_LIKENESS) near.push(pair);
  });

  const pairsOf = pairsByRecord(evidence, scores.keys());
  const linkedAt = new Float64Array(records.count).fill(-1);
  for (const pair of sure) linkedAt[from[pair]] = linkedAt[to[pair]] = scores[pair];
  // A rival that has a link of another score is spoken for.
  const isOpenAt = (record: number, score: number): boolean => linkedAt[record] < 0 || linkedAt[record] === score;
  const tiesOf = (pair: number): number[] => {
    const isTie = (other: number): boolean =>
      other !== pair &&
      scores[other] === scores[pair] &&
      isOpenAt(from[other], scores[pair]) &&
      isOpenAt(to[other], scores[pair]);
    const rivals = [...pairsOf(from[pair]).filter(isTie), ...pairsOf(to[pair]).filter(isTie)];
    const hasCopies = records.rows[from[pair]].length > 1 || records.rows[to[pair]].length > 1;
    return rivals.length > 0 || hasCopies ? [pair, ...rivals] : [];
  };
  const linked = sure.filter((pair) => tiesOf(pair).length === 0);
  const misses = near.filter((pair) => tiesOf(pair).length === 0 || likeness[pair] < STRIKING_LIKENESS);
  const listed = misses.slice(0, mostNearMisses(linked.length));
  const tied = new Set(
    [...sure, ...near.filter((pair) => likeness[pair] >= STRIKING_LIKENESS), ...listed].flatMap(tiesOf),
  );

  const rowLinks = (pair: number): RowLink[] =>
    linksOfCopies(records.rows[from[pair]], records.rows[to[pair]], scores[pair]);
  return {
    linked: linked.flatMap(rowLinks),
    tied: [...tied].flatMap(rowLinks),
    nearMisses: listed.filter((pair) => !tied.has(pair)).flatMap(rowLinks),
  };
}

function linksOfCopies(lefts: number[], rights: number[], score: number): RowLink[] {
  if (lefts.length * rights.length <= MOST_PAIRS_OF_COPIES)
    return lefts.flatMap((left) => rights.map((right) => ({ left, right, score })));
  return Array.from({ length: Math.max(lefts.length, rights.length) }, (_, at) => ({
    left: lefts[at % lefts.length],
    right: rights[at % rights.length],
    score,
  }));
}
