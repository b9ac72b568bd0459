// Products of vectors of 16-bit words. Four owners by eight rows fill the registers: V8 spills any larger block.
import { DENSE_OWNERS, SEGMENT_WORDS } from './dense-layout';

/** Writes the first word of each of four vectors, then the second of each, and so on. */
export function interleave(a: u32, b: u32, c: u32, d: u32, words: u32, own: u32): void {
  for (let at: u32 = 0; at < 4 * words; at += 4, own += 16) {
    store<u32>(own, load<u32>(a + at), 0); store<u32>(own, load<u32>(b + at), 4);
    store<u32>(own, load<u32>(c + at), 8); store<u32>(own, load<u32>(d + at), 12);
  }
}

/** Puts a head, or a whole vector, in its place in a plane. Bytes are raised by 64, since a row's must not be negative. */
export function layOutHead(head: u32, words: u32, isBytes: bool, plane: u32, row: u32): void {
  const segments = isBytes ? (words + SEGMENT_WORDS) / (SEGMENT_WORDS + 1) : 0;
  let to = plane + 4 * ((row & ~7) * (words - segments) + (row & 7));
  for (let word: u32 = 0; word < words; word++) {
    if (isBytes && word % (SEGMENT_WORDS + 1) == 0) continue;
    const value = load<u32>(head + 4 * word);
    store<u32>(to, isBytes ? (value ^ 0x40404040) & 0x7f7f7f7f : value);
    to += 32;
  }
}

@inline
function addPairs(sums: v128, own: v128, pairs: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(own, pairs));
}

/** `own` holds four owners, interleaved. Each gets a plane of sums, `stride` bytes after the last. */
export function multiplyWords(own: u32, words: u32, plane: u32, rows: u32, sums: u32, stride: u32): void {
  const ownEnd = own + 16 * words;
  for (const end = sums + 4 * rows; sums < end; sums += 32) {
    let a = i32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
    let at = own;
    do {
      const low = v128.load(plane, 0), high = v128.load(plane, 16);
      let word = v128.load32_splat(at, 0); a = addPairs(a, word, low); b = addPairs(b, word, high);
      word = v128.load32_splat(at, 4); c = addPairs(c, word, low); d = addPairs(d, word, high);
      word = v128.load32_splat(at, 8); e = addPairs(e, word, low); f = addPairs(f, word, high);
      word = v128.load32_splat(at, 12); g = addPairs(g, word, low); h = addPairs(h, word, high);
      plane += 32;
      at += 16;
    } while (at < ownEnd);
    let to = sums; v128.store(to, a, 0); v128.store(to, b, 16);
    to += stride; v128.store(to, c, 0); v128.store(to, d, 16);
    to += stride; v128.store(to, e, 0); v128.store(to, f, 16);
    to += stride; v128.store(to, g, 0); v128.store(to, h, 16);
  }
}

/** The same for one owner, sixteen rows at a time. */
export function multiplyWordsOnce(own: u32, words: u32, plane: u32, rows: u32, sums: u32): void {
  const ownEnd = own + 4 * words, next = 32 * words;
  for (const end = sums + 4 * rows; sums < end; sums += 64, plane += next) {
    let a = i32x4.splat(0), b = a, c = a, d = a;
    for (let at = own; at < ownEnd; at += 4, plane += 32) {
      const word = v128.load32_splat(at);
      a = addPairs(a, word, v128.load(plane, 0)); b = addPairs(b, word, v128.load(plane, 16));
      c = addPairs(c, word, v128.load(plane + next, 0)); d = addPairs(d, word, v128.load(plane + next, 16));
    }
    v128.store(sums, a, 0); v128.store(sums, b, 16); v128.store(sums, c, 32); v128.store(sums, d, 48);
  }
}

/** Writes a row of sums for each of `count` vectors that lie one after another. It goes on to a multiple of four. */
export function multiplyAll(vectors: u32, count: u32, words: u32, plane: u32, rows: u32, own: u32, sums: u32): void {
  const bytes = 4 * words;
  for (let first: u32 = 0; first < count; first += DENSE_OWNERS) {
    const at = vectors + first * bytes;
    interleave(at, at + bytes, at + 2 * bytes, at + 3 * bytes, words, own);
    multiplyWords(own, words, plane, rows, sums + 4 * rows * first, 4 * rows);
  }
}

/** Of two whole vectors. */
export function productOf(first: u32, second: u32, bytes: u32): i32 {
  let a = i32x4.splat(0), b = a;
  for (const end = first + bytes; first < end; first += 64, second += 64) {
    a = addPairs(a, v128.load(first, 0), v128.load(second, 0)); b = addPairs(b, v128.load(first, 16), v128.load(second, 16));
    a = addPairs(a, v128.load(first, 32), v128.load(second, 32)); b = addPairs(b, v128.load(first, 48), v128.load(second, 48));
  }
  a = i32x4.add(a, b);
  return i32x4.extract_lane(a, 0) + i32x4.extract_lane(a, 1) + i32x4.extract_lane(a, 2) + i32x4.extract_lane(a, 3);
}
