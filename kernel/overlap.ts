// Lists of any length: count the shared items into COUNTS, then divide in floats, or test for enough.
import { countCommon } from './common-items';
import { applyBlock, bytesOf, CREDIT_ROWS, CREDIT_STEP_BYTES, zero } from './credit';
import { bucketOf, clear, endOf, FIRST_RARE, firstPlaneOf, highHalves, lowHalves, postingsOf, ROW_BITS, ROW_MASK } from './items';
import { COUNTS, KEPT, LOW_HALVES, TALLIES } from './layout';
import { kept, rows, tile, wroteLevels, wroteMask } from './scan-state';

/** Half a byte counts to 15. */
const ROUND_BYTES: u32 = 4 * 15;

function addCommon(planes: u32, end: u32): void {
  countCommon(planes, end, TALLIES);
  const fifteen = v128.load(LOW_HALVES);
  for (let row: u32 = 0, last = rows; row < last; row += 32) {
    const halves = v128.load(row >> 1, TALLIES);
    v128.store(row, i8x16.add_sat_u(v128.load(row, COUNTS), lowHalves(halves, fifteen)), COUNTS);
    v128.store(row, i8x16.add_sat_u(v128.load(row, COUNTS + 16), highHalves(halves, fifteen)), COUNTS + 16);
  }
}

/** Counts stop at 255. Returns the end of the items. */
function countShared(items: u32): u32 {
  const planes = firstPlaneOf(items), end = endOf(items);
  clear(COUNTS, rows);
  for (let round = planes; round < end; round += ROUND_BYTES) addCommon(round, min(end, round + ROUND_BYTES));
  for (let item = items + FIRST_RARE; item < planes; item += 4) {
    const bucket = bucketOf(postingsOf(load<u32>(items)), load<u32>(item));
    const wanted = load<u32>(item) << ROW_BITS;
    for (let at = tile + load<u32>(bucket), last = tile + load<u32>(bucket, 4); at < last; at += 4) {
      const row = load<u32>(at) ^ wanted;
      if (row <= ROW_MASK) store<u8>(row, min<u32>(255, <u32>load<u8>(row, COUNTS) + 1), COUNTS);
    }
  }
  return end;
}

@inline
function share(shared: v128, divisor: v128, own: v128, credit: v128): v128 {
  return f32x4.div(f32x4.mul(f32x4.convert_i32x4_s(shared), credit), f32x4.add(f32x4.convert_i32x4_s(divisor), own));
}

/** Replaces each count by its credit. */
function divide(options: u32): void {
  const sizes = tile + load<u32>(options);
  const credit = v128.load32_splat(options, 4), own = v128.load32_splat(options, 8);
  const theirsDivides = v128.load32_splat(options, 12), sharedCountsOnce = v128.load32_splat(options, 16);
  const none = zero();
  for (let row: u32 = 0; row < rows; row += 16) {
    const size = v128.load(sizes + row);
    const shared = i8x16.min_u(v128.load(row, COUNTS), size);
    const theirs = i8x16.sub(v128.and(size, theirsDivides), v128.and(shared, sharedCountsOnce));
    const sharedLow = i16x8.extend_low_i8x16_u(shared), sharedHigh = i16x8.extend_high_i8x16_u(shared);
    const theirsLow = i16x8.extend_low_i8x16_u(theirs), theirsHigh = i16x8.extend_high_i8x16_u(theirs);
    const credits = bytesOf(
      share(i32x4.extend_low_i16x8_u(sharedLow), i32x4.extend_low_i16x8_u(theirsLow), own, credit),
      share(i32x4.extend_high_i16x8_u(sharedLow), i32x4.extend_high_i16x8_u(theirsLow), own, credit),
      share(i32x4.extend_low_i16x8_u(sharedHigh), i32x4.extend_low_i16x8_u(theirsHigh), own, credit),
      share(i32x4.extend_high_i16x8_u(sharedHigh), i32x4.extend_high_i16x8_u(theirsHigh), own, credit),
    );
    // A count that filled its byte may be any larger number.
    v128.store(row, v128.or(credits, i8x16.eq(v128.not(shared), none)), COUNTS);
  }
}

/** [sizes plane, full credit, own part of the divisor (never 0), whether the partner's size is part, whether it is a union, items]. */
export function creditOverlap(step: u32): u32 {
  const end = countShared(step + CREDIT_STEP_BYTES + 20);
  divide(step + CREDIT_STEP_BYTES);
  for (let row: u32 = 0; row < rows; row += CREDIT_ROWS) {
    applyBlock(
      step, row,
      v128.load(row, COUNTS), v128.load(row, COUNTS + 16), v128.load(row, COUNTS + 32), v128.load(row, COUNTS + 48),
      v128.load(row, COUNTS + 64), v128.load(row, COUNTS + 80), v128.load(row, COUNTS + 96), v128.load(row, COUNTS + 112),
    );
  }
  wroteLevels();
  return end;
}

/**
 * Keeps the rows that share enough items, or with `isNegated` too few: [pass, sizes plane, least, most, isNegated, items].
 * Enough is the row's own number of items, held within `least` and `most`.
 */
export function maskShares(step: u32): u32 {
  const end = countShared(step + 20);
  const sizes = tile + load<u32>(step, 4), least = v128.load32_splat(step, 8), most = v128.load32_splat(step, 12);
  const isNegated = v128.load32_splat(step, 16), full = i8x16.splat(-1);
  for (let row: u32 = 0; row < rows; row += 16) {
    const enough = i8x16.max_u(least, i8x16.min_u(most, v128.load(sizes + row)));
    // A need that filled its byte may be any larger number.
    const isUnsure = v128.and(isNegated, i8x16.eq(enough, full));
    const passes = v128.or(v128.xor(i8x16.ge_u(v128.load(row, COUNTS), enough), isNegated), isUnsure);
    v128.store(row, v128.and(v128.load(kept + row), passes), KEPT);
  }
  wroteMask();
  return end;
}
