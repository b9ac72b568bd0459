// A vector field's step. It bounds each row by the product of two heads, which refine.ts later tightens where that matters.
import { applyBlock, CREDIT_ROWS } from './credit';
import {
  DENSE_BIAS, DENSE_FIELD, DENSE_HEAD, DENSE_NEXT, DENSE_OWNER, DENSE_OWNERS, DENSE_REST, DENSE_STEP,
  FIELD_CREDITS, FIELD_FACTOR, FIELD_FLOATS, FIELD_HEAD_WORDS, FIELD_HEADS, FIELD_HEADS_A_VECTOR, FIELD_IS_BYTES, FIELD_IS_LOOSE,
  FIELD_MARGIN, FIELD_OWN, FIELD_SERIAL, FIELD_SUMMED_OWNERS, FIELD_SUMMED_TILE,
  FIELD_SUMS, FIELD_SUMS_BYTES, FIELD_VECTOR_BYTES, FIELD_VECTORS,
} from './dense-layout';
import { clear } from './items';
import { QUERY_CUT } from './layout';
import { hasMoreLiveRows, liveBits } from './live-rows';
import { interleave, multiplyWords, multiplyWordsOnce, productOf } from './multiply';
import { rows, tile, wroteLevels } from './scan-state';

@external('relaxed', 'multiplyBytes')
declare function multiplyBytes(own: u32, words: u32, plane: u32, rows: u32, sums: u32, stride: u32): void;
@external('relaxed', 'multiplyBytesOnce')
declare function multiplyBytesOnce(own: u32, words: u32, plane: u32, rows: u32, sums: u32): void;

let refinedCount: u32 = 0;

/** How many whole vectors have been multiplied: the pairs that heads did not prune. */
export function refinedPairs(): u32 {
  return refinedCount;
}

/** A row's credit by the product of the whole vectors. */
export function tightCredit(step: u32, field: u32, row: u32): u32 {
  const bytes = load<u32>(field, FIELD_VECTOR_BYTES), own = step + DENSE_HEAD + 4 * load<u32>(field, FIELD_HEAD_WORDS);
  const product = productOf(own, tile + load<u32>(field, FIELD_VECTORS) + row * bytes, bytes);
  refinedCount++;
  return min(255, max(0, <i32>ceil(<f32>product * load<f32>(field, FIELD_FACTOR) + load<f32>(field, FIELD_MARGIN))));
}

/** The plane that holds this owner's sums for this tile, or 0. */
function summedAhead(step: u32, field: u32): u32 {
  if (load<u32>(field, FIELD_SUMMED_TILE) != load<u32>(tile + load<u32>(field, FIELD_SERIAL))) return 0;
  for (let place: u32 = 0; place < DENSE_OWNERS; place++) {
    if (load<u32>(field + 4 * place, FIELD_SUMMED_OWNERS) == load<u32>(step, DENSE_OWNER))
      return load<u32>(field, FIELD_SUMS) + place * load<u32>(field, FIELD_SUMS_BYTES);
  }
  return 0;
}

@inline
function nextOf(step: u32): u32 {
  return step + load<u32>(step, DENSE_NEXT);
}

/** Sums for the next three owners too, so that each row is loaded once for all four. */
function sumHeads(first: u32, field: u32): u32 {
  const words = load<u32>(field, FIELD_HEAD_WORDS), isBytes = load<u32>(field, FIELD_IS_BYTES);
  const plane = tile + load<u32>(field, FIELD_HEADS), sums = load<u32>(field, FIELD_SUMS);
  const second = nextOf(first), third = nextOf(second), fourth = nextOf(third);
  store<u32>(field, load<u32>(tile + load<u32>(field, FIELD_SERIAL)), FIELD_SUMMED_TILE);
  v128.store(field, i32x4(
    load<i32>(first, DENSE_OWNER), load<i32>(second, DENSE_OWNER), load<i32>(third, DENSE_OWNER), load<i32>(fourth, DENSE_OWNER),
  ), FIELD_SUMMED_OWNERS);
  if (second == first) {
    if (isBytes) multiplyBytesOnce(first + DENSE_HEAD, words, plane, rows, sums);
    else multiplyWordsOnce(first + DENSE_HEAD, words, plane, rows, sums);
    return sums;
  }
  const own = load<u32>(field, FIELD_OWN), stride = load<u32>(field, FIELD_SUMS_BYTES);
  interleave(first + DENSE_HEAD, second + DENSE_HEAD, third + DENSE_HEAD, fourth + DENSE_HEAD, words, own);
  if (isBytes) multiplyBytes(own, words, plane, rows, sums, stride);
  else multiplyWords(own, words, plane, rows, sums, stride);
  return sums;
}

/** Adding 1.5 × 2^23 rounds to the nearest, and the bias holds the half that makes it round up. */
@inline
function creditsOf(sums: v128, steps: v128, rests: v128, biases: v128, step: v128, rest: v128, bias: v128, shift: v128): v128 {
  const head = f32x4.mul(f32x4.convert_i32x4_s(sums), f32x4.mul(steps, step));
  return i32x4.sub(f32x4.add(f32x4.add(head, f32x4.add(f32x4.mul(rests, rest), f32x4.add(biases, bias))), shift), shift);
}

function creditHeads(own: u32, field: u32, sums: u32, credits: u32): void {
  const step = v128.load32_splat(own, DENSE_STEP), rest = v128.load32_splat(own, DENSE_REST), bias = v128.load32_splat(own, DENSE_BIAS);
  // Loaded, since V8 would build a constant anew in each turn of the loop.
  store<f32>(credits, 12582912);
  const shift = v128.load32_splat(credits);
  let at = tile + load<u32>(field, FIELD_FLOATS);
  for (const end = credits + rows; credits < end; credits += 8, sums += 32, at += 96) {
    const words = i16x8.narrow_i32x4_s(
      creditsOf(v128.load(sums, 0), v128.load(at, 0), v128.load(at, 32), v128.load(at, 64), step, rest, bias, shift),
      creditsOf(v128.load(sums, 16), v128.load(at, 16), v128.load(at, 48), v128.load(at, 80), step, rest, bias, shift),
    );
    store<u64>(credits, i64x2.extract_lane(i8x16.narrow_i16x8_u(words, words), 0));
  }
}

/** The other rows get no credit, since they are out already. */
function creditLiveRows(step: u32, field: u32, cut: u32, credits: u32): void {
  clear(credits, rows);
  for (let first: u32 = 0; first < rows; first += 64) {
    for (let bits = liveBits(first, cut); bits; bits &= bits - 1) {
      const row = first + <u32>ctz(bits);
      store<u8>(credits + row, tightCredit(step, field, row));
    }
  }
}

export function creditDense(step: u32, query: u32): u32 {
  const field = load<u32>(step, DENSE_FIELD), credits = load<u32>(field, FIELD_CREDITS), cut = load<u32>(query, QUERY_CUT);
  let sums = summedAhead(step, field);
  // Where rules and other fields have left few rows, their whole vectors cost less than all heads.
  if (!sums && hasMoreLiveRows(cut, rows / load<u32>(field, FIELD_HEADS_A_VECTOR))) sums = sumHeads(step, field);
  store<u32>(field, sums, FIELD_IS_LOOSE);
  if (sums) creditHeads(step, field, sums, credits);
  else creditLiveRows(step, field, cut, credits);

  for (let row: u32 = 0, at = credits; row < rows; row += CREDIT_ROWS, at += CREDIT_ROWS) {
    applyBlock(
      step, row,
      v128.load(at, 0), v128.load(at, 16), v128.load(at, 32), v128.load(at, 48),
      v128.load(at, 64), v128.load(at, 80), v128.load(at, 96), v128.load(at, 112),
    );
  }
  wroteLevels();
  return step + DENSE_HEAD + 4 * load<u32>(field, FIELD_HEAD_WORDS) + load<u32>(field, FIELD_VECTOR_BYTES);
}
