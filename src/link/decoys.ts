// Where to cut, with no labels. A *target* is the partner that a record gets when the best pairs are taken first. Its
// *decoy* is the one that it would get if that partner were absent, so the decoys show what false targets look like.
import { BLANK } from './comparisons.js';
import { type Evidence, pairsByRecord, sharesOfLevels } from './evidence.js';

const RIVALS = 3;
/** Stands for a rival that a record lacks. */
const NO_RIVAL = 0.05;
const RIVALS_WEIGHT = 0.6;
export const LEAST_MARGIN = 0.15;
/** Decoys are second best, so even between strangers the best targets stand out a little. This keeps those out. */
const MOST_FALSE_SHARE = 0.2;
const REWEIGHINGS = 2;
const FEWEST_TO_REWEIGH = 10;
/** What one unit of log odds adds to a score, and the least and most units that count. */
const SCORE_OF_LOG_ODDS = 0.02;
const [LEAST_LOG_ODDS, MOST_LOG_ODDS] = [-20, 5];

export interface Target {
  pair: number;
  /** Its score, less a part of its rivals'. */
  margin: number;
}

export interface Cut {
  /** One to one, by falling margin. */
  targets: Target[];
  /** How many of the first are taken for true. */
  kept: number;
}

/** Cuts by the scores, then weighs each column by how it tells the kept pairs from the rest, and cuts again. */
export function cutByDecoys(evidence: Evidence): Cut {
  let cut = cutBy(evidence.scores, evidence);
  for (let round = 0; round < REWEIGHINGS && cut.kept >= FEWEST_TO_REWEIGH; round++)
    cut = cutBy(reweighed(evidence, cut), evidence);
  return cut;
}

function cutBy(scores: Float64Array, evidence: Evidence): Cut {
  const { from, to, records } = evidence;
  const order = Int32Array.from(scores.keys()).sort((a, b) => scores[b] - scores[a] || a - b);
  const isTarget = new Uint8Array(scores.length);
  const takeBestFirst = (): number[] => {
    const [isTaken, taken] = [new Uint8Array(records), [] as number[]];
    for (const pair of order) {
      if (isTarget[pair] || isTaken[from[pair]] || isTaken[to[pair]]) continue;
      isTaken[from[pair]] = isTaken[to[pair]] = 1;
      taken.push(pair);
    }
    return taken;
  };
  const firstChoices = takeBestFirst();
  for (const pair of firstChoices) isTarget[pair] = 1;

  const pairsOf = pairsByRecord(evidence, order);
  const meanRival = (record: number, pair: number): number => {
    let [sum, count] = [0, 0];
    for (const other of pairsOf(record)) {
      if (other === pair || isTarget[other]) continue;
      sum += scores[other];
      if (++count === RIVALS) break;
    }
    return (sum + (RIVALS - count) * NO_RIVAL) / RIVALS;
  };
  const marginOf = (pair: number): number =>
    scores[pair] - (RIVALS_WEIGHT * (meanRival(from[pair], pair) + meanRival(to[pair], pair))) / 2;
  const targets = firstChoices.map((pair) => ({ pair, margin: marginOf(pair) })).sort((a, b) => b.margin - a.margin);
  const decoys = takeBestFirst().map(marginOf);
  return {
    targets,
    kept: bestCount(
      targets,
      decoys.sort((a, b) => b - a),
    ),
  };
}

/** The number of targets to keep for the best F1, as the decoys estimate it. Both come by falling margin. */
function bestCount(targets: Target[], decoys: number[]): number {
  const median = decoys[decoys.length >> 1] ?? 0;
  const falseTargets = Math.min(targets.length, 2 * targets.filter(({ margin }) => margin < median).length);
  let [best, bestF1, decoysAbove] = [0, 0, 0];
  for (let kept = 1; kept <= targets.length && targets[kept - 1].margin >= LEAST_MARGIN; kept++) {
    while (decoys[decoysAbove] >= targets[kept - 1].margin) decoysAbove++;
    const falseKept = (falseTargets * (decoysAbove + 1)) / Math.max(1, decoys.length);
    const f1 = (2 * (kept - falseKept)) / (kept + targets.length - falseTargets);
    if (f1 > bestF1 && falseKept <= MOST_FALSE_SHARE * kept) [best, bestF1] = [kept, f1];
  }
  return best;
}

/** The scores, each moved by its pair's log odds beside the mean of the kept. */
function reweighed({ scores, columns }: Evidence, { targets, kept }: Cut): Float64Array {
  const isKept = new Uint8Array(scores.length);
  for (const { pair } of targets.slice(0, kept)) isKept[pair] = 1;
  const logOdds = new Float64Array(scores.length);
  for (const { levels } of columns) {
    const [ofRest, ofKept] = [0, 1].map((is) => sharesOfLevels(levels.filter((_, pair) => isKept[pair] === is)));
    const weights = ofKept.map((share, level) => Math.log(share / ofRest[level]));
    for (let pair = 0; pair < levels.length; pair++) if (levels[pair] !== BLANK) logOdds[pair] += weights[levels[pair]];
  }
  const mean = logOdds.reduce((sum, odds, pair) => sum + odds * isKept[pair], 0) / kept;
  return scores.map(
    (score, pair) =>
      score + SCORE_OF_LOG_ODDS * Math.max(LEAST_LOG_ODDS, Math.min(MOST_LOG_ODDS, logOdds[pair] - mean)),
  );
}
