// A query's candidates are scored in batches, best bound first, until no further one can get into its list.
import { BATCH_ROWS, BATCH_SCORES } from './batch';
import { clear } from './items';
import { HISTOGRAM, MAX_ROWS } from './layout';

const LEAST_BATCH: u32 = 16;

let next: u32 = 0, end: u32 = 0;
let gain: f64 = 0, offset: f64 = 0, margin: i32 = 0;
let leastScore: i32 = 0, wanted: u32 = 0;
/** A row with a lower level cannot get in. */
let needed: u32 = 0;
/** Of those scored, how many reach the needed level. HISTOGRAM has them by level. */
let nodes: u32 = 0;
/** The scored rows take the place of the candidates, as words of `row << 8 | level`. Their scores lie elsewhere. */
let first: u32 = 0, scores: u32 = 0, length: u32 = 0;

/** As `levelOf` in src/search/bounds/program.ts. */
@inline
function levelOf(score: i32): u32 {
  const level = f64x2.splat(ceil(gain * <f64>(score - margin) + offset));
  const clamped = f64x2.pmin(f64x2.pmax(level, f64x2.splat(0)), f64x2.splat(255));
  return <u32>i32x4.extract_lane(f64x2.add(clamped, f64x2.splat(4503599627370496)), 0);
}

/** `candidates` are ranked. `nodesWanted` counts twins, and allows for those that the list will refuse. */
export function beginShortlist(
  candidates: u32, count: u32, scoresAt: u32, levelGain: f64, levelOffset: f64, scoreMargin: i32, least: i32, nodesWanted: u32,
): void {
  first = next = candidates;
  end = candidates + 4 * count;
  scores = scoresAt;
  gain = levelGain;
  offset = levelOffset;
  margin = scoreMargin;
  leastScore = least;
  wanted = nodesWanted;
  needed = levelOf(least);
  nodes = length = 0;
  clear(HISTOGRAM, 1024);
}

/** Fills the batch with the next candidates that may get in, and returns how many they are. */
export function nextBatch(): u32 {
  const most = min(MAX_ROWS, max(LEAST_BATCH, next == first ? wanted : wanted >> 2));
  const from = next, last = min(end, from + 4 * most), level = needed;
  let at = from;
  for (; at < last && <u32>load<u8>(at) >= level; at += 4) store<u32>(at - from, load<u32>(at) >> 8, BATCH_ROWS);
  next = at;
  return (at - from) >> 2;
}

/** Takes in a scored batch. `sizes` is where records say how many nodes they stand for, or 0 if each is one. */
export function admitBatch(count: u32, sizes: u32, stride: u32): void {
  const words = first + 4 * length, into = scores + 4 * length;
  // Two loops, since a store whose address waits on float arithmetic holds up the loads after it.
  for (let at: u32 = 0; at < 4 * count; at += 4) {
    const score = load<i32>(at, BATCH_SCORES);
    store<u32>(words + at, (load<u32>(at, BATCH_ROWS) << 8) | levelOf(score));
    store<i32>(into + at, score);
  }
  let level = needed, reaching = nodes;
  for (let at: u32 = 0; at < 4 * count; at += 4) {
    const word = load<u32>(words + at), slot = 4 * (word & 255);
    const size = sizes ? load<u32>(sizes + (word >> 8) * stride) : 1;
    const counted = size & (0 - (<u32>((word & 255) >= level) & <u32>(load<i32>(into + at) >= leastScore)));
    store<u32>(slot, load<u32>(slot, HISTOGRAM) + counted, HISTOGRAM);
    reaching += counted;
  }
  while (reaching - load<u32>(4 * level, HISTOGRAM) >= wanted) reaching -= load<u32>(4 * level++, HISTOGRAM);
  needed = level;
  nodes = reaching;
  length += count;
}

/** Leaves the rows that may get in where the candidates were, with their scores beside them. Returns how many they are. */
export function endShortlist(): u32 {
  const rows = first, values = scores, level = needed, least = leastScore;
  let out: u32 = 0;
  for (let at: u32 = 0, last: u32 = 4 * length; at < last; at += 4) {
    const word = load<u32>(rows + at), score = load<i32>(values + at);
    store<u32>(rows + out, word >> 8);
    store<i32>(values + out, score);
    out += (<u32>((word & 255) >= level) & <u32>(score >= least)) << 2;
  }
  return out >> 2;
}

export function neededLevel(): u32 {
  return needed;
}

/** Of the rows that may get in, with their twins. */
export function shortlistedNodes(): u32 {
  return nodes;
}
