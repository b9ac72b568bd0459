// Counts common items, 64 rows an instruction. Planes of two bits a row are added in threes, and the sums spread to half bytes.
//
// Of each 32 rows, the first 16 are the low halves of a vector of half bytes, and the others its high halves. A vector of a
// plane holds two of those: the first in the low two bits of each half byte, and the second in the high two.
import { clear } from './items';
import { LOW_PAIRS } from './layout';
import { rows, tile } from './scan-state';

const THREE_BYTES: u32 = 4 * 3;

@inline
export function byteOfRow(row: u32): u32 {
  return ((row >> 2) & ~15) | (row & 15);
}

@inline
export function bitOfRow(row: u32): u32 {
  return 1 << (((row >> 4) & 2) | ((row >> 2) & 4));
}

@inline
function sumOf(a: v128, b: v128, c: v128): v128 {
  return i8x16.add(i8x16.add(a, b), c);
}

/** The flags are constants, so each use compiles to a loop of its own, with its planes in registers. */
@inline
function addPlanes(planes: u32, into: u32, hasSix: bool, isFirst: bool): void {
  const mask = v128.load(LOW_PAIRS), end = tile + (rows >> 2);
  const a = load<u32>(planes), b = load<u32>(planes, 4), c = load<u32>(planes, 8);
  const d = load<u32>(planes, 12), e = load<u32>(planes, 16), f = load<u32>(planes, 20);
  let at = tile;
  do {
    let x = sumOf(v128.load(at + a), v128.load(at + b), v128.load(at + c));
    let y = sumOf(v128.load(at + a, 16), v128.load(at + b, 16), v128.load(at + c, 16));
    let first = v128.and(x, mask), second = v128.and(i16x8.shr_u(x, 2), mask);
    let third = v128.and(y, mask), fourth = v128.and(i16x8.shr_u(y, 2), mask);
    if (hasSix) {
      x = sumOf(v128.load(at + d), v128.load(at + e), v128.load(at + f));
      y = sumOf(v128.load(at + d, 16), v128.load(at + e, 16), v128.load(at + f, 16));
      first = i8x16.add(first, v128.and(x, mask)); second = i8x16.add(second, v128.and(i16x8.shr_u(x, 2), mask));
      third = i8x16.add(third, v128.and(y, mask)); fourth = i8x16.add(fourth, v128.and(i16x8.shr_u(y, 2), mask));
    }
    if (!isFirst) {
      first = i8x16.add(first, v128.load(into, 0)); second = i8x16.add(second, v128.load(into, 16));
      third = i8x16.add(third, v128.load(into, 32)); fourth = i8x16.add(fourth, v128.load(into, 48));
    }
    v128.store(into, first, 0); v128.store(into, second, 16); v128.store(into, third, 32); v128.store(into, fourth, 48);
    into += 64;
    at += 32;
  } while (at < end);
}

/** `planes` up to `end` are the offsets of at most 15 planes, in threes. */
export function countCommon(planes: u32, end: u32, into: u32): void {
  let next = planes;
  if (next == end) clear(into, rows >> 1);
  else if ((end - next) % (2 * THREE_BYTES)) {
    addPlanes(next, into, false, true);
    next += THREE_BYTES;
  } else {
    addPlanes(next, into, true, true);
    next += 2 * THREE_BYTES;
  }
  for (; next < end; next += 2 * THREE_BYTES) addPlanes(next, into, true, false);
}
