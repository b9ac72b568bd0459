// Each query keeps the candidates with the best levels, and raises its cut as they come in.
// The invariant: every row seen so far whose level reaches the cut is among the candidates.
import { clear } from './items';
import { COUNTS, HISTOGRAM, QUERY_CANDIDATES, QUERY_COUNT, QUERY_CUT, QUERY_LIMIT, QUERY_TARGET, STRIPS, TILE_MEMBERS } from './layout';
import { applyMask, findStrips, STRIP_ROWS, thinStrips } from './prune';
import { isMasked, kept, levels, rows, strips, tile } from './scan-state';

/** A bit for each member, all zero between uses; or 0 where no member can be met twice. */
let seen: u32 = 0;

export function expectRepeats(bits: u32): void {
  seen = bits;
}

/** Where tiles are random samples, the share of all rows that they have shown so far, this one included; or else 1. */
export let sampled: f32 = 1;

export function setSampled(share: f32): void {
  sampled = share;
}

/** How many of the final `target` best rows can have been seen by now, at three standard deviations. */
export function targetSoFar(target: u32): u32 {
  const expected = sampled * <f32>target;
  return min(target, <u32>(expected + 3 * sqrt(expected * (1 - sampled))) + 4);
}

/** Candidates are thinned out at twice the target at the latest, and may pass that by one strip of hits. */
export function roomFor(target: u32): u32 {
  return 2 * target + STRIP_ROWS;
}

@inline
function keptLevels(row: u32): v128 {
  return v128.and(v128.load(levels + row), v128.load(kept + row));
}

/** Writes to COUNTS the best level of every four rows, which lie far apart since alike rows stand together. */
function foldLevels(quarter: u32): void {
  for (let row: u32 = 0; row < quarter; row += 16) {
    const first = i8x16.max_u(keptLevels(row), keptLevels(row + quarter));
    v128.store(row, i8x16.max_u(first, i8x16.max_u(keptLevels(row + 2 * quarter), keptLevels(row + 3 * quarter))), COUNTS);
  }
}

/** The top bit of a mean with `255 - cut` says whether a level reaches the cut. */
function countFolded(quarter: u32, cut: u32): u32 {
  const cuts = i8x16.splat(<i8>(255 - cut));
  let count: u32 = 0;
  for (let at: u32 = 0; at < quarter; at += 64) {
    count += <u32>popcnt(bitsOf(
      i8x16.avgr_u(v128.load(at, COUNTS), cuts), i8x16.avgr_u(v128.load(at, COUNTS + 16), cuts),
      i8x16.avgr_u(v128.load(at, COUNTS + 32), cuts), i8x16.avgr_u(v128.load(at, COUNTS + 48), cuts),
    ));
  }
  return count;
}

/** Finds a high cut that this tile alone can fill, so that the first tile is not collected whole. */
export function openingCut(least: u32, target: u32): u32 {
  const quarter = rows >> 2;
  if (quarter < target) return least;
  foldLevels(quarter);
  let low = least, high: u32 = 255;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (countFolded(quarter, middle) >= target) low = middle;
    else high = middle - 1;
  }
  return low;
}

function dropRepeats(first: u32, end: u32): u32 {
  let out = first;
  for (let at = first; at < end; at += 4) {
    const candidate = load<u32>(at);
    const byte = seen + (candidate >> 11), shift = (candidate >> 8) & 7;
    const bits = <u32>load<u8>(byte);
    store<u8>(byte, bits | (1 << shift));
    store<u32>(out, candidate);
    out += 4 - 4 * ((bits >> shift) & 1);
  }
  for (let at = first; at < out; at += 4) store<u8>(seen + (load<u32>(at) >> 11), 0);
  return out;
}

/** Fills HISTOGRAM, and returns the highest level. */
function tally(first: u32, end: u32): u32 {
  clear(HISTOGRAM, 1024);
  let highest: u32 = 0;
  for (let at = first; at < end; at += 4) {
    const level = <u32>load<u8>(at);
    store<u32>(4 * level, load<u32>(4 * level, HISTOGRAM) + 1, HISTOGRAM);
    highest = max(highest, level);
  }
  return highest;
}

function thinOut(query: u32): void {
  const target = load<u32>(query, QUERY_TARGET);
  const first = load<u32>(query, QUERY_CANDIDATES);
  let end = first + 4 * load<u32>(query, QUERY_COUNT);
  if (seen) end = dropRepeats(first, end);

  const wanted = targetSoFar(target);
  let level = tally(first, end), above: u32 = 0;
  for (; level > 0 && above + load<u32>(4 * level, HISTOGRAM) < wanted; level--) above += load<u32>(4 * level, HISTOGRAM);
  // Of a level too crowded to keep whole, a few are kept, to learn how good the list is at least.
  let ties = load<u32>(4 * level, HISTOGRAM);
  const isCrowded = 2 * (above + ties) > 3 * target;
  if (isCrowded) ties = target - above;
  store<u32>(query, max(load<u32>(query, QUERY_CUT), level + <u32>isCrowded), QUERY_CUT);

  let out = first;
  for (let at = first; at < end; at += 4) {
    const candidate = load<u32>(at);
    const isKeptTie = <u32>((candidate & 255) == level) & <u32>(ties != 0);
    ties -= isKeptTie;
    store<u32>(out, candidate);
    out += (<u32>((candidate & 255) > level) | isKeptTie) << 2;
  }
  store<u32>(query, (out - first) >> 2, QUERY_COUNT);
  store<u32>(query, min(2 * target, ((out - first) >> 1) + 16), QUERY_LIMIT);
}

@inline
function bitsOf(a: v128, b: v128, c: v128, d: v128): u64 {
  return <u64><u32>(i8x16.bitmask(a) | (i8x16.bitmask(b) << 16)) | (<u64><u32>(i8x16.bitmask(c) | (i8x16.bitmask(d) << 16)) << 32);
}

/** Lists the strips that may hold a hit. */
function stripsToCollect(cut: u32): u32 {
  if (strips >= 0) return thinStrips(cut);
  if (cut && isMasked) applyMask();
  if (cut) return findStrips(levels, cut);
  for (let strip: u32 = 0; strip < rows / STRIP_ROWS; strip++) store<u8>(strip, strip, STRIPS);
  return rows / STRIP_ROWS;
}

export function collect(query: u32): void {
  const target = load<u32>(query, QUERY_TARGET);
  if (target && !load<u32>(query, QUERY_LIMIT)) {
    store<u32>(query, openingCut(load<u32>(query, QUERY_CUT), targetSoFar(target)), QUERY_CUT);
    store<u32>(query, min(2 * target, 3 * targetSoFar(target)), QUERY_LIMIT);
  }
  const first = load<u32>(query, QUERY_CANDIDATES);
  const members = tile + load<u32>(tile, TILE_MEMBERS);
  let cut = load<u32>(query, QUERY_CUT);
  const stripCount = stripsToCollect(cut), plane = levels, mask = kept;
  let out = first + 4 * load<u32>(query, QUERY_COUNT);
  for (let i: u32 = 0; i < stripCount && cut < 256; ) {
    const cuts = i8x16.splat(<i8>(255 - cut)), limit = target ? first + 4 * load<u32>(query, QUERY_LIMIT) : u32.MAX_VALUE;
    do {
      const start = STRIP_ROWS * <u32>load<u8>(i++, STRIPS);
      let bits = i8x16.bitmask(v128.and(i8x16.avgr_u(v128.load(plane + start), cuts), v128.load(mask + start)));
      for (; bits; bits &= bits - 1, out += 4) {
        const row = start + <u32>ctz(bits);
        store<u32>(out, (load<u32>(members + 4 * row) << 8) | <u32>load<u8>(plane + row));
      }
    } while (i < stripCount && out < limit);
    if (out < limit) break;
    store<u32>(query, (out - first) >> 2, QUERY_COUNT);
    thinOut(query);
    out = first + 4 * load<u32>(query, QUERY_COUNT);
    cut = load<u32>(query, QUERY_CUT);
  }
  store<u32>(query, (out - first) >> 2, QUERY_COUNT);
}

/** Copies the query's distinct candidates to `into`, best level first, and returns their number. */
export function rank(query: u32, into: u32): u32 {
  const first = load<u32>(query, QUERY_CANDIDATES);
  let end = first + 4 * load<u32>(query, QUERY_COUNT);
  if (seen) end = dropRepeats(first, end);
  let start = into;
  for (let level = <i32>tally(first, end); level >= 0 && start - into < end - first; level--) {
    const count = load<u32>(4 * level, HISTOGRAM);
    store<u32>(4 * level, start, HISTOGRAM);
    start += 4 * count;
  }
  for (let at = first; at < end; at += 4) {
    const slot = 4 * <u32>load<u8>(at);
    const place = load<u32>(slot, HISTOGRAM);
    store<u32>(place, load<u32>(at));
    store<u32>(slot, place + 4, HISTOGRAM);
  }
  return (end - first) >> 2;
}
