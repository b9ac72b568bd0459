// Each query keeps the candidates with the best levels, and raises its cut as they come in.
// The invariant: every row seen so far whose level reaches the cut is among the candidates.
import { clear } from './items';
import { HISTOGRAM, HITS, QUERY_CANDIDATES, QUERY_COUNT, QUERY_CUT, QUERY_TARGET, TILE_MEMBERS } from './layout';
import { from, kept, levels, tile, to } from './scan-state';

/** A bit for each member, all zero between uses; or 0 where no member can be met twice. */
let seen: u32 = 0;

export function expectRepeats(bits: u32): void {
  seen = bits;
}

/** Candidates are thinned out at twice the target, and may pass that by one word of hits. */
export function roomFor(target: u32): u32 {
  return 2 * target + 64;
}

@inline
function reaching(level: v128, mask: v128, cut: v128): v128 {
  return v128.and(i8x16.ge_u(level, cut), mask);
}

function countReaching(cut: u32): u32 {
  const cuts = i8x16.splat(<i8>cut);
  let total = i16x8.splat(0);
  for (let row = from; row < to; row += 64) {
    const level = levels + row, mask = kept + row;
    const a = i8x16.add(reaching(v128.load(level, 0), v128.load(mask, 0), cuts), reaching(v128.load(level, 16), v128.load(mask, 16), cuts));
    const b = i8x16.add(reaching(v128.load(level, 32), v128.load(mask, 32), cuts), reaching(v128.load(level, 48), v128.load(mask, 48), cuts));
    total = i16x8.sub(total, i16x8.extadd_pairwise_i8x16_s(i8x16.add(a, b)));
  }
  total = i32x4.extadd_pairwise_i16x8_s(total);
  return i32x4.extract_lane(total, 0) + i32x4.extract_lane(total, 1) + i32x4.extract_lane(total, 2) + i32x4.extract_lane(total, 3);
}

/** Finds the highest cut that this tile alone can fill, so that the first tile is not collected whole. */
function openingCut(least: u32, target: u32): u32 {
  if (countReaching(least) <= target) return least;
  let low = least, high: u32 = 255;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (countReaching(middle) >= target) low = middle;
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

  let level = tally(first, end), above: u32 = 0;
  for (; level > 0 && above + load<u32>(4 * level, HISTOGRAM) < target; level--) above += load<u32>(4 * level, HISTOGRAM);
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
}

/** Writes [row, 64 bits] to HITS for each 64 rows of which some reach the cut, with no branch to mispredict. */
function findHits(cut: u32): u32 {
  const cuts = i8x16.splat(<i8>cut);
  let out: u32 = HITS;
  for (let row = from; row < to; row += 64) {
    const level = levels + row, mask = kept + row;
    const low = <u32>i8x16.bitmask(reaching(v128.load(level, 0), v128.load(mask, 0), cuts)) |
      (<u32>i8x16.bitmask(reaching(v128.load(level, 16), v128.load(mask, 16), cuts)) << 16);
    const high = <u32>i8x16.bitmask(reaching(v128.load(level, 32), v128.load(mask, 32), cuts)) |
      (<u32>i8x16.bitmask(reaching(v128.load(level, 48), v128.load(mask, 48), cuts)) << 16);
    store<u32>(out, row);
    store<u64>(out, <u64>low | (<u64>high << 32), 8);
    out += <u32>((low | high) != 0) << 4;
  }
  return out;
}

export function collect(query: u32): void {
  const target = load<u32>(query, QUERY_TARGET);
  const first = load<u32>(query, QUERY_CANDIDATES);
  let cut = load<u32>(query, QUERY_CUT);
  let out = first + 4 * load<u32>(query, QUERY_COUNT);
  if (out - first < 2 * target) store<u32>(query, (cut = openingCut(cut, target)), QUERY_CUT);

  const members = tile + load<u32>(tile, TILE_MEMBERS);
  const full: u32 = target ? first + 8 * target : u32.MAX_VALUE;
  for (let hit: u32 = HITS, end = findHits(cut); hit < end; hit += 16) {
    const base = load<u32>(hit);
    let bits = load<u64>(hit, 8);
    do {
      const row = base + <u32>ctz(bits);
      const level = <u32>load<u8>(levels + row);
      store<u32>(out, (load<u32>(members + 4 * row) << 8) | level);
      out += <u32>(level >= cut) << 2;
      bits &= bits - 1;
    } while (bits);
    if (out < full) continue;
    store<u32>(query, (out - first) >> 2, QUERY_COUNT);
    thinOut(query);
    cut = load<u32>(query, QUERY_CUT);
    out = first + 4 * load<u32>(query, QUERY_COUNT);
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
