// Dot products, of text and of vectors. Both sum into SUMS, and go on [credit for a sum of 1, margin for rounding].
import { applyBlock, bytesOf, CREDIT_ROWS, CREDIT_STEP_BYTES } from './credit';
import { bucketOf, clear, postingsOf, ROW_MASK } from './items';
import { SUMS } from './layout';
import { rows, tile, wroteLevels } from './scan-state';

const BODY: u32 = CREDIT_STEP_BYTES + 8;

@inline
function scaled(sums: v128, factor: v128, margin: v128): v128 {
  return f32x4.pmin(f32x4.pmax(f32x4.add(f32x4.mul(sums, factor), margin), f32x4.splat(0)), f32x4.splat(255));
}

@inline
function creditAt(at: u32, factor: v128, margin: v128): v128 {
  return bytesOf(
    scaled(v128.load(at, SUMS), factor, margin),
    scaled(v128.load(at, SUMS + 16), factor, margin),
    scaled(v128.load(at, SUMS + 32), factor, margin),
    scaled(v128.load(at, SUMS + 48), factor, margin),
  );
}

function creditSums(step: u32): void {
  const factor = v128.load32_splat(step, CREDIT_STEP_BYTES);
  const margin = v128.load32_splat(step, CREDIT_STEP_BYTES + 4);
  for (let row: u32 = 0; row < rows; row += CREDIT_ROWS) {
    const at = 4 * row;
    applyBlock(
      step, row,
      creditAt(at, factor, margin), creditAt(at + 64, factor, margin),
      creditAt(at + 128, factor, margin), creditAt(at + 192, factor, margin),
      creditAt(at + 256, factor, margin), creditAt(at + 320, factor, margin),
      creditAt(at + 384, factor, margin), creditAt(at + 448, factor, margin),
    );
  }
  clear(SUMS, 4 * rows);
  wroteLevels();
}

/** A posting is a float weight, rounded up, whose lowest bits hold the row. */
@inline
function addPosting(at: u32, weight: f32): void {
  const sum = (load<u32>(at) & ROW_MASK) << 2;
  store<f32>(sum, load<f32>(sum, SUMS) + load<f32>(at) * weight, SUMS);
}

/** Text, through the tile's inverted index: [postings, count, then for each gram: code, weight]. */
export function creditSparse(step: u32): u32 {
  const postings = postingsOf(load<u32>(step, BODY));
  const grams = step + BODY + 8;
  const end = grams + 8 * load<u32>(step, BODY + 4);
  for (let gram = grams; gram < end; gram += 8) {
    const bucket = bucketOf(postings, load<u32>(gram));
    const weight = load<f32>(gram, 4);
    const last = tile + load<u32>(bucket, 4);
    let at = tile + load<u32>(bucket);
    for (; at + 12 < last; at += 16) {
      addPosting(at, weight);
      addPosting(at + 4, weight);
      addPosting(at + 8, weight);
      addPosting(at + 12, weight);
    }
    for (; at < last; at += 4) addPosting(at, weight);
  }
  creditSums(step);
  return end;
}

@inline
function addPairs(sums: v128, pairs: v128, own: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(pairs, own));
}

/** Vectors of 16-bit words: [plane, count, then that many pairs]. The plane holds 32 rows of a pair, then of the next. */
export function creditDense(step: u32): u32 {
  const pairs = load<u32>(step, BODY + 4);
  const first = step + BODY + 8;
  const end = first + 4 * pairs;
  let at = tile + load<u32>(step, BODY);
  for (let row: u32 = 0; row < rows; row += 32) {
    let a = i32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
    for (let pair = first; pair < end; pair += 4, at += 128) {
      const own = v128.load32_splat(pair);
      a = addPairs(a, v128.load(at, 0), own); b = addPairs(b, v128.load(at, 16), own);
      c = addPairs(c, v128.load(at, 32), own); d = addPairs(d, v128.load(at, 48), own);
      e = addPairs(e, v128.load(at, 64), own); f = addPairs(f, v128.load(at, 80), own);
      g = addPairs(g, v128.load(at, 96), own); h = addPairs(h, v128.load(at, 112), own);
    }
    const sums = 4 * row;
    v128.store(sums, f32x4.convert_i32x4_s(a), SUMS); v128.store(sums, f32x4.convert_i32x4_s(b), SUMS + 16);
    v128.store(sums, f32x4.convert_i32x4_s(c), SUMS + 32); v128.store(sums, f32x4.convert_i32x4_s(d), SUMS + 48);
    v128.store(sums, f32x4.convert_i32x4_s(e), SUMS + 64); v128.store(sums, f32x4.convert_i32x4_s(f), SUMS + 80);
    v128.store(sums, f32x4.convert_i32x4_s(g), SUMS + 96); v128.store(sums, f32x4.convert_i32x4_s(h), SUMS + 112);
  }
  creditSums(step);
  return end;
}
