// Fellegi and Sunter's model, fitted by EM, with several classes of pairs in place of their two. With two, a file that
// has few duplicates gives its "match" class to neighbours or namesakes. Here those get classes of their own.
import { BLANK, EQUAL, LEVELS } from './comparisons.js';
import type { Evidence } from './evidence.js';

/** Each class starts from the candidates whose likeness reaches its bound, and no earlier one's. */
const FIRST_LIKENESS = [0.8, 0.6, 0.45, 0.3, 0];
const CLASSES = FIRST_LIKENESS.length;
const ROUNDS = 15;
/** What a class is taken to have seen at each level beforehand: two pairs, which steady a small file. */
const PRIOR_OF_ALIKE = [0.2, 0.06, 0.06, 0.12, 0.26, 1.3];
const PRIOR_OF_UNLIKE = [1, 0.2, 0.2, 0.1, 0.1, 0.4];
const ALIKE_CLASSES = 3;
const LEAST_MEAN_LIKENESS = 0.5;
/** A pair that agrees in none of its keys is at most worth a review. */
const MOST_WITH_NO_KEY_ALIKE = 0.4;
const SLOTS = LEVELS + 1;

/** Sums over the candidates, each by its share in a class. */
interface Tallies {
  /** By class. */
  sizes: Float64Array;
  likeness: Float64Array;
  /** By column, then level, then class. */
  levels: Float64Array;
}

/** For each candidate, the model's probability that its two records are the same thing. */
export function matchProbabilities(evidence: Evidence): Float64Array {
  const { likeness } = evidence;
  const chance = logCountsByChance(evidence);
  let shareOut = (pair: number, shares: Float64Array): void => {
    shares.fill(0)[FIRST_LIKENESS.findIndex((bound) => likeness[pair] >= bound)] = 1;
  };
  let tallies = tally(evidence, shareOut);
  for (let round = 0; round < ROUNDS; round++) {
    shareOut = posteriorUnder(tallies, evidence, chance);
    tallies = tally(evidence, shareOut);
  }
  const matching = [...FIRST_LIKENESS.keys()].filter((kind) => holdsMatches(tallies, kind, evidence));
  const shares = new Float64Array(CLASSES);
  const keys = evidence.columns.filter(({ isKey }) => isKey);
  return likeness.map((_, pair) => {
    shareOut(pair, shares);
    const probability = matching.reduce((sum, kind) => sum + shares[kind], 0);
    const filled = keys.filter(({ levels }) => levels[pair] !== BLANK);
    const hasNoKeyAlike = filled.length > 0 && filled.every(({ levels }) => levels[pair] < EQUAL - 1);
    return hasNoKeyAlike ? Math.min(probability, MOST_WITH_NO_KEY_ALIKE) : probability;
  });
}

/** For each candidate, how many pairs of strangers would agree as it does. A rare value is seldom shared by chance. */
function logCountsByChance({ from, columns, allPairs, records }: Evidence): Float64Array {
  const logs = new Float64Array(from.length).fill(Math.log(allPairs));
  for (const { levels, chance, shares } of columns) {
    const ofLevel = [...chance.map(Math.log), 0];
    for (let pair = 0; pair < logs.length; pair++) {
      const level = levels[pair];
      logs[pair] +=
        level === EQUAL ? Math.log(Math.max(shares[from[pair]] - 1 / records, 0.5 / records)) : ofLevel[level];
    }
  }
  return logs;
}

type ShareOut = (pair: number, shares: Float64Array) => void;

function tally({ columns, likeness }: Evidence, shareOut: ShareOut): Tallies {
  const [sizes, likenesses, shares] = [0, 0, 0].map(() => new Float64Array(CLASSES));
  const levels = new Float64Array(columns.length * SLOTS * CLASSES);
  for (let pair = 0; pair < likeness.length; pair++) {
    shareOut(pair, shares);
    for (let kind = 0; kind < CLASSES; kind++) {
      sizes[kind] += shares[kind];
      likenesses[kind] += shares[kind] * likeness[pair];
    }
    for (let column = 0; column < columns.length; column++) {
      const at = (column * SLOTS + columns[column].levels[pair]) * CLASSES;
      for (let kind = 0; kind < CLASSES; kind++) levels[at + kind] += shares[kind];
    }
  }
  return { sizes, likeness: likenesses, levels };
}

/** How a class's filled pairs are spread over the levels of a column. */
function spreadOf({ levels }: Tallies, column: number, kind: number): number[] {
  const prior = kind < ALIKE_CLASSES ? PRIOR_OF_ALIKE : PRIOR_OF_UNLIKE;
  const counts = prior.map((seen, level) => seen + levels[(column * SLOTS + level) * CLASSES + kind]);
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / total);
}

/** What the classes leave of a pair is chance's share. */
function posteriorUnder(tallies: Tallies, { columns }: Evidence, chance: Float64Array): ShareOut {
  const logSizes = tallies.sizes.map((size) => Math.log(size + 0.5));
  const logs = new Float64Array(tallies.levels.length);
  for (let column = 0; column < columns.length; column++)
    for (let kind = 0; kind < CLASSES; kind++)
      for (const [level, share] of spreadOf(tallies, column, kind).entries())
        logs[(column * SLOTS + level) * CLASSES + kind] = Math.log(share);

  return (pair, shares) => {
    for (let kind = 0; kind < CLASSES; kind++) shares[kind] = logSizes[kind];
    for (let column = 0; column < columns.length; column++) {
      const at = (column * SLOTS + columns[column].levels[pair]) * CLASSES;
      for (let kind = 0; kind < CLASSES; kind++) shares[kind] += logs[at + kind];
    }
    let highest = chance[pair];
    for (let kind = 0; kind < CLASSES; kind++) highest = Math.max(highest, shares[kind]);
    let total = Math.exp(chance[pair] - highest);
    for (let kind = 0; kind < CLASSES; kind++) total += shares[kind] = Math.exp(shares[kind] - highest);
    for (let kind = 0; kind < CLASSES; kind++) shares[kind] /= total;
  };
}

/**
 * Slips fall on any column, but those who share a home always differ in the same ones. So a class holds matches if its
 * pairs are alike, and it agrees in more columns than it differs in as a rule. Where there are keys, only they count.
 */
function holdsMatches(tallies: Tallies, kind: number, { columns }: Evidence): boolean {
  const size = tallies.sizes[kind];
  if (size === 0 || tallies.likeness[kind] / size < LEAST_MEAN_LIKENESS) return false;
  const hasKeys = columns.some(({ isKey }) => isKey);
  let [agreeing, differing] = [0, 0];
  columns.forEach(({ isKey, chance }, column) => {
    const isMostlyBlank = tallies.levels[(column * SLOTS + BLANK) * CLASSES + kind] > 0.8 * size;
    if (isMostlyBlank || isKey !== hasKeys) return;
    const spread = spreadOf(tallies, column, kind);
    const [unlike, alike] = [spread[0] + spread[1], spread[EQUAL - 1] + spread[EQUAL]];
    // To agree in a column of a few values, such as a gender, says little.
    if (alike > 0.5) agreeing += Number(chance[EQUAL] < 0.2);
    else if (hasKeys ? unlike > 0.7 : alike < 0.1) differing++;
  });
  return differing === 0 || agreeing > differing;
}
