import { mix } from '../core/hash.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import { Scorer } from '../scoring/scorer.js';
import { doubtfulAmong } from './doubts.js';
import { type Evidence, likenessUnder, pairsByRecord } from './evidence.js';
import { matchProbabilities } from './mixture.js';
import { Partition } from './partition.js';
import { equalRows, type Records } from './records.js';
import { mostNearMisses, STRIKING_LIKENESS } from './review.js';

const LIKELY = 0.5;
/** Under a half, so that one pair with little in common does not cancel one that is certain. */
const LEAST_AVERAGE = 0.45;
const ALL_BUT_1 = 0.9999;
const NEAR_PROBABILITY = 0.2;
/** A cluster is out of scale past this many rows, and this many times the upper quartile of the clusters. */
const [MOST_ROWS, MOST_QUARTILES] = [25, 10];
/** So many clusters of two are counted in, so that a few huge ones cannot set the scale. */
const ASSUMED_PAIRS = 10;
const SAMPLED_PAIRS = 200;
/** Where a huge cluster's records are on average less alike than this, it is a chain, and no one thing. */
const LEAST_COHESION = 0.6;

export interface GivenClusters {
  /** Rows that belong together. They are joined before any others. */
  join(partition: Partition): void;
  /** Whether the row is one that the result shows. */
  isShown(row: number): boolean;
}

export interface Clustering {
  partition: Partition;
  /** The rows of clusters that are out of scale, or that were and have been taken apart. */
  outOfScale: Set<number>;
  /** The rows of other clusters that are alike, but may not be one thing. */
  doubtful: Set<number>;
  /** For a row that nearly joined a cluster, a row of that cluster. The nearest to joining come first. */
  nearMisses: Map<number, number>;
}

/** Groups the rows of one side. */
export function findClusters(records: Records, evidence: Evidence, given: GivenClusters): Clustering {
  const { from, to, scores, likeness, columns } = evidence;
  // Rows that differ only in capitals or punctuation are as good as equal. Keys stand beside a text of the whole row.
  const sameness = columns.some(({ isKey }) => isKey) ? likeness : scores;
  const probabilities = matchProbabilities(evidence).map((estimate, pair) =>
    sameness[pair] > ALL_BUT_1 ? 1 : estimate,
  );
  const likely = [...probabilities.keys()]
    .filter((pair) => probabilities[pair] > LIKELY)
    .sort((a, b) => probabilities[b] - probabilities[a] || a - b);
  const equal = equalRows(records.snapshot, 'left', comparedColumns(records)).filter(({ length }) => length > 1);
  const cluster = (pairs: number[]): Partition => {
    const partition = new Partition(records);
    given.join(partition);
    for (const rows of equal) partition.joinAll(rows);
    joinByAverage(partition, pairs, { records, evidence, probabilities });
    return partition;
  };

  let partition = cluster(likely);
  const huge = outOfScaleAmong(partition.groups());
  const chained = new Set(huge.filter((rows) => cohesionOf(rows, records) < LEAST_COHESION).flat());
  const isFree = (record: number): boolean => !chained.has(records.rowOf(record));
  if (chained.size > 0) partition = cluster(likely.filter((pair) => isFree(from[pair]) && isFree(to[pair])));
  const outOfScale = new Set(huge.flat());
  // What the user has joined is in no doubt.
  const settled = new Partition(records);
  given.join(settled);
  const decided = partition
    .groups()
    .filter((rows) => !outOfScale.has(rows[0]) && settled.rowsOf(settled.clusterOf[rows[0]]).length < rows.length);
  const mayReview = (row: number): boolean => given.isShown(row) && !outOfScale.has(row);
  return {
    partition,
    outOfScale,
    doubtful: new Set(doubtfulAmong(decided, records, evidence).flat()),
    nearMisses: nearMissesOf(partition, mayReview, { records, evidence, probabilities }),
  };
}

interface Judged {
  records: Records;
  evidence: Evidence;
  probabilities: Float64Array;
}

function comparedColumns({ snapshot }: Records): Parameters<typeof equalRows>[2] {
  return snapshot.encoded.fields.flat().flatMap((input) => input.sourceColumns());
}

/** Joins two clusters if the candidates between them are likely on average, so that one stray pair cannot. */
function joinByAverage(partition: Partition, pairs: number[], { records, evidence, probabilities }: Judged): void {
  const { from, to } = evidence;
  const pairsOf = pairsByRecord(evidence, probabilities.keys());
  const refused = new Set<string>();
  for (const pair of pairs) {
    const [small, large] = partition.bySize(records.rowOf(from[pair]), records.rowOf(to[pair]));
    if (small === large) continue;
    const attempt = [small, large].map((cluster) => `${cluster}:${partition.rowsOf(cluster).length}`).join();
    if (refused.has(attempt)) continue;
    let excess = 0;
    for (const row of partition.rowsOf(small)) {
      const record = records.at.left[row];
      if (record < 0 || records.rowOf(record) !== row) continue;
      for (const other of pairsOf(record))
        if (partition.clusterOf[records.rowOf(from[other] + to[other] - record)] === large)
          excess += probabilities[other] - LEAST_AVERAGE;
    }
    if (excess <= 0 || !partition.join(small, large)) refused.add(attempt);
  }
}

function outOfScaleAmong(groups: number[][]): number[][] {
  const sizes = [...Array.from({ length: ASSUMED_PAIRS }, () => 2), ...groups.map(({ length }) => length)];
  const quartile = sizes.sort((a, b) => a - b)[Math.floor(0.75 * (sizes.length - 1))];
  return groups.filter(({ length }) => length > Math.max(MOST_ROWS, MOST_QUARTILES * quartile));
}

/** The mean likeness of random pairs of a cluster's records. */
function cohesionOf(rows: number[], records: Records): number {
  const members = records.among(rows);
  if (members.length < 2) return 1;
  const [from, to] = [1, 2].map((end) =>
    Int32Array.from({ length: SAMPLED_PAIRS }, (_, at) => members[(mix(2 * at + end) >>> 0) % members.length]),
  );
  const [scorer, likenessOf] = [new Scorer(records.snapshot.view('left')), likenessUnder(records, { from, to })];
  const likenesses = Float64Array.from(from, (record, pair) => {
    scorer.score(records.rowOf(record), Int32Array.of(records.rowOf(to[pair])), 1);
    return likenessOf(scorer.scores[0] / SCORE_UNIT, pair);
  });
  return likenesses.reduce((sum, likeness) => sum + likeness) / SAMPLED_PAIRS;
}

/** Rows that stand alone, though they come close to a cluster that they may join. */
function nearMissesOf(partition: Partition, mayReview: (row: number) => boolean, judged: Judged): Map<number, number> {
  const { records, evidence, probabilities } = judged;
  const { from, to, likeness } = evidence;
  const near = [...probabilities.keys()]
    .filter((pair) => probabilities[pair] > NEAR_PROBABILITY || likeness[pair] >= STRIKING_LIKENESS)
    .sort((a, b) => probabilities[b] - probabilities[a] || likeness[b] - likeness[a] || a - b);
  const most = mostNearMisses(partition.groups().length);
  const misses = new Map<number, number>();
  const isAlone = (row: number): boolean => partition.rowsOf(partition.clusterOf[row]).length === 1;
  for (const pair of near) {
    if (misses.size >= most) break;
    const [one, other] = [records.rowOf(from[pair]), records.rowOf(to[pair])];
    const open = [one, other].filter((row) => isAlone(row) && mayReview(row) && !misses.has(row));
    if (open.length > 0 && partition.mayJoin(one, other)) for (const row of open) misses.set(row, one + other - row);
  }
  return misses;
}
