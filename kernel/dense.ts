// Vectors of 16-bit words: [plane, count, then that many pairs]. The plane holds 32 rows of a pair, then of the next.
import { DENSE_SUMS, FOLLOWER_SUMS, STEP_DENSE } from './layout';
import { BODY, creditSums } from './products';
import { rows, tile } from './scan-state';

const PAIRS: u32 = BODY + 8;

/** The bytes from this query to one of the same length that scans the tile next, or 0. */
let follower: u32 = 0;
/** The follower's step whose sums are in FOLLOWER_SUMS, or 0. */
let summedAhead: u32 = 0;

export function expectFollower(bytesAhead: u32): void {
  follower = bytesAhead;
  summedAhead = 0;
}

export function reachFollower(): void {
  follower = 0;
}

@inline
function addPairs(sums: v128, pairs: v128, own: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(pairs, own));
}

@inline
function storeSums(at: u32, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(at, f32x4.convert_i32x4_s(a), 0); v128.store(at, f32x4.convert_i32x4_s(b), 16);
  v128.store(at, f32x4.convert_i32x4_s(c), 32); v128.store(at, f32x4.convert_i32x4_s(d), 48);
}

function sumOne(plane: u32, first: u32, end: u32): void {
  for (let row: u32 = 0, at = plane; row < rows; row += 32) {
    let a = i32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
    for (let pair = first; pair < end; pair += 4, at += 128) {
      const own = v128.load32_splat(pair);
      a = addPairs(a, v128.load(at, 0), own); b = addPairs(b, v128.load(at, 16), own);
      c = addPairs(c, v128.load(at, 32), own); d = addPairs(d, v128.load(at, 48), own);
      e = addPairs(e, v128.load(at, 64), own); f = addPairs(f, v128.load(at, 80), own);
      g = addPairs(g, v128.load(at, 96), own); h = addPairs(h, v128.load(at, 112), own);
    }
    storeSums(DENSE_SUMS + 4 * row, a, b, c, d);
    storeSums(DENSE_SUMS + 4 * row + 64, e, f, g, h);
  }
}

/** Each vector of the tile is loaded once for both queries. */
function sumTwo(plane: u32, first: u32, end: u32, bytesAhead: u32): void {
  for (let row: u32 = 0; row < rows; row += 16) {
    let at = plane + (row & ~31) * (end - first) + 4 * (row & 16);
    let a = i32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
    for (let pair = first; pair < end; pair += 4, at += 128) {
      const own = v128.load32_splat(pair), next = v128.load32_splat(pair + bytesAhead);
      let pairs = v128.load(at, 0); a = addPairs(a, pairs, own); e = addPairs(e, pairs, next);
      pairs = v128.load(at, 16); b = addPairs(b, pairs, own); f = addPairs(f, pairs, next);
      pairs = v128.load(at, 32); c = addPairs(c, pairs, own); g = addPairs(g, pairs, next);
      pairs = v128.load(at, 48); d = addPairs(d, pairs, own); h = addPairs(h, pairs, next);
    }
    storeSums(DENSE_SUMS + 4 * row, a, b, c, d);
    storeSums(FOLLOWER_SUMS + 4 * row, e, f, g, h);
  }
}

export function creditDense(step: u32): u32 {
  const plane = load<u32>(step, BODY), first = step + PAIRS, end = first + 4 * load<u32>(step, BODY + 4);
  if (step == summedAhead) {
    creditSums(step, FOLLOWER_SUMS);
    return end;
  }
  // Words that only look like such a step cost time and no more, since the follower never runs them.
  const next = step + follower;
  if (follower && !summedAhead && load<u32>(next) == STEP_DENSE && load<u32>(next, BODY) == plane) {
    sumTwo(tile + plane, first, end, follower);
    summedAhead = next;
  } else sumOne(tile + plane, first, end);
  creditSums(step, DENSE_SUMS);
  return end;
}
