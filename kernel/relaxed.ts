// Products of heads of bytes, by relaxed SIMD. It is a module of its own, since an engine without that refuses the whole module.
// The instruction is exact on every processor while the rows' bytes are from 0 to 127. Sums may wrap around within a segment:
// sketch.ts scales each head so that they end within 16 bits.
import { SEGMENT_WORDS } from './dense-layout';

@inline
function addBytes(sums: v128, own: v128, rows: v128): v128 {
  return i16x8.add(sums, i16x8.relaxed_dot_i8x16_i7x16_s(own, rows));
}

@inline
function widen(to: u32, low: v128, high: v128, isFirst: bool): void {
  low = i32x4.extadd_pairwise_i16x8_s(low);
  high = i32x4.extadd_pairwise_i16x8_s(high);
  v128.store(to, isFirst ? low : i32x4.add(low, v128.load(to, 0)), 0);
  v128.store(to, isFirst ? high : i32x4.add(high, v128.load(to, 16)), 16);
}

/** As `multiplyWords`. */
export function multiplyBytes(own: u32, words: u32, plane: u32, rows: u32, sums: u32, stride: u32): void {
  const ownEnd = own + 16 * words;
  for (const end = sums + 4 * rows; sums < end; sums += 32) {
    let at = own;
    do {
      const isFirst = at == own, segmentEnd = min(ownEnd, at + 16 * (SEGMENT_WORDS + 1));
      let a = v128.load32_splat(at, 0), c = v128.load32_splat(at, 4), e = v128.load32_splat(at, 8), g = v128.load32_splat(at, 12);
      let b = a, d = c, f = e, h = g;
      at += 16;
      do {
        const low = v128.load(plane, 0), high = v128.load(plane, 16);
        let word = v128.load32_splat(at, 0); a = addBytes(a, word, low); b = addBytes(b, word, high);
        word = v128.load32_splat(at, 4); c = addBytes(c, word, low); d = addBytes(d, word, high);
        word = v128.load32_splat(at, 8); e = addBytes(e, word, low); f = addBytes(f, word, high);
        word = v128.load32_splat(at, 12); g = addBytes(g, word, low); h = addBytes(h, word, high);
        plane += 32;
        at += 16;
      } while (at < segmentEnd);
      if (isFirst) {
        widen(sums, a, b, true); widen(sums + stride, c, d, true);
        widen(sums + 2 * stride, e, f, true); widen(sums + 3 * stride, g, h, true);
      } else {
        widen(sums, a, b, false); widen(sums + stride, c, d, false);
        widen(sums + 2 * stride, e, f, false); widen(sums + 3 * stride, g, h, false);
      }
    } while (at < ownEnd);
  }
}

/** As `multiplyWordsOnce`. */
export function multiplyBytesOnce(own: u32, words: u32, plane: u32, rows: u32, sums: u32): void {
  const ownEnd = own + 4 * words, next = 32 * (words - (words + SEGMENT_WORDS) / (SEGMENT_WORDS + 1));
  for (const end = sums + 4 * rows; sums < end; sums += 64, plane += next) {
    for (let at = own; at < ownEnd; ) {
      const isFirst = at == own, segmentEnd = min(ownEnd, at + 4 * (SEGMENT_WORDS + 1));
      let a = v128.load32_splat(at), b = a, c = a, d = a;
      for (at += 4; at < segmentEnd; at += 4, plane += 32) {
        const word = v128.load32_splat(at);
        a = addBytes(a, word, v128.load(plane, 0)); b = addBytes(b, word, v128.load(plane, 16));
        c = addBytes(c, word, v128.load(plane + next, 0)); d = addBytes(d, word, v128.load(plane + next, 16));
      }
      widen(sums, a, b, isFirst);
      widen(sums + 32, c, d, isFirst);
    }
  }
}
