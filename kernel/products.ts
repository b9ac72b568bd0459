// Dot products, of text and of vectors. Both sum into a plane of floats, and go on [credit for a sum of 1, margin for rounding].
import { applyBlock, bytesOf, CREDIT_ROWS, CREDIT_STEP_BYTES } from './credit';
import { bucketOf, clear, postingsOf, ROW_MASK } from './items';
import { SUMS } from './layout';
import { rows, tile, wroteLevels } from './scan-state';

export const BODY: u32 = CREDIT_STEP_BYTES + 8;

@inline
function scaled(sums: v128, factor: v128, margin: v128): v128 {
  return f32x4.pmin(f32x4.pmax(f32x4.add(f32x4.mul(sums, factor), margin), f32x4.splat(0)), f32x4.splat(255));
}

@inline
function creditAt(at: u32, factor: v128, margin: v128): v128 {
  return bytesOf(
    scaled(v128.load(at, 0), factor, margin),
    scaled(v128.load(at, 16), factor, margin),
    scaled(v128.load(at, 32), factor, margin),
    scaled(v128.load(at, 48), factor, margin),
  );
}

export function creditSums(step: u32, sums: u32): void {
  const factor = v128.load32_splat(step, CREDIT_STEP_BYTES);
  const margin = v128.load32_splat(step, CREDIT_STEP_BYTES + 4);
  for (let row: u32 = 0; row < rows; row += CREDIT_ROWS) {
    const at = sums + 4 * row;
    applyBlock(
      step, row,
      creditAt(at, factor, margin), creditAt(at + 64, factor, margin),
      creditAt(at + 128, factor, margin), creditAt(at + 192, factor, margin),
      creditAt(at + 256, factor, margin), creditAt(at + 320, factor, margin),
      creditAt(at + 384, factor, margin), creditAt(at + 448, factor, margin),
    );
  }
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
  creditSums(step, SUMS);
  clear(SUMS, 4 * rows);
  return end;
}
