import { applyBlock, bytesOf, CREDIT_STEP_BYTES, zero } from './credit';
import { clear, countRare, endOf, firstPlaneOf } from './items';
import { BLOCK_ROWS, KEPT, RARE_COUNTS, TILE_ROWS } from './layout';
import { from, kept, tile, to, wroteLevels, wroteMask } from './scan-state';

/** What to make of the counts. As a type argument, so that each use gets a loop of its own with no test in it. */
class Short {}
class Long {}
class Mask {}

/** The low byte of each product. */
@inline
function times(a: v128, b: v128): v128 {
  const lowBytes = i16x8.splat(255);
  const even = v128.and(i16x8.mul(a, b), lowBytes);
  return v128.or(even, i16x8.mul(v128.andnot(a, lowBytes), i16x8.shr_u(b, 8)));
}

/** [credit for each shared item, by how many items only the partner has, or by its size; which of those; own size]. */
@inline
function shortCredit(options: u32, counts: v128, sizes: v128): v128 {
  const shared = i8x16.min_u(i8x16.min_u(counts, sizes), v128.load32_splat(options, 20));
  const index = i8x16.sub(sizes, v128.and(shared, v128.load32_splat(options, 16)));
  return times(shared, i8x16.swizzle(v128.load(options), i8x16.min_u(index, i8x16.splat(15))));
}

@inline
function share(shared: v128, divisor: v128, own: v128, credit: v128): v128 {
  const whole = f32x4.pmax(f32x4.add(f32x4.convert_i32x4_s(divisor), own), f32x4.splat(1));
  return f32x4.div(f32x4.mul(f32x4.convert_i32x4_s(shared), credit), whole);
}

/** [full credit; own size if it divides; whether the partner's size does; whether shared items count once]. */
function longCredit(options: u32, counts: v128, sizes: v128): v128 {
  const shared = i8x16.min_u(counts, sizes);
  const theirs = i8x16.sub(v128.and(sizes, v128.load32_splat(options, 8)), v128.and(shared, v128.load32_splat(options, 12)));
  const credit = v128.load32_splat(options, 0);
  const own = v128.load32_splat(options, 4);
  const sharedLow = i16x8.extend_low_i8x16_u(shared), sharedHigh = i16x8.extend_high_i8x16_u(shared);
  const theirsLow = i16x8.extend_low_i8x16_u(theirs), theirsHigh = i16x8.extend_high_i8x16_u(theirs);
  const shares = bytesOf(
    share(i32x4.extend_low_i16x8_u(sharedLow), i32x4.extend_low_i16x8_u(theirsLow), own, credit),
    share(i32x4.extend_high_i16x8_u(sharedLow), i32x4.extend_high_i16x8_u(theirsLow), own, credit),
    share(i32x4.extend_low_i16x8_u(sharedHigh), i32x4.extend_low_i16x8_u(theirsHigh), own, credit),
    share(i32x4.extend_high_i16x8_u(sharedHigh), i32x4.extend_high_i16x8_u(theirsHigh), own, credit),
  );
  // A count that filled its byte may be any larger number.
  return v128.or(shares, i8x16.eq(shared, v128.splat<u8>(255)));
}

/** [whether a partner with no items passes]. */
@inline
function passes(options: u32, counts: v128, sizes: v128): v128 {
  return v128.or(i8x16.ne(counts, zero()), v128.and(i8x16.eq(sizes, zero()), v128.load32_splat(options)));
}

@inline
function finish<Use>(options: u32, counts: v128, sizes: v128): v128 {
  if (idof<Use>() == idof<Short>()) return shortCredit(options, counts, sizes);
  if (idof<Use>() == idof<Long>()) return longCredit(options, counts, sizes);
  return passes(options, counts, sizes);
}

function countShared<Use>(step: u32, options: u32, items: u32): u32 {
  const hasRare = load<u32>(items, 8) != 0 && countRare(items);
  const planes = firstPlaneOf(items);
  const end = endOf(items);
  for (let row = from; row < to; row += BLOCK_ROWS) {
    let a = v128.load(row, RARE_COUNTS), b = v128.load(row, RARE_COUNTS + 16);
    let c = v128.load(row, RARE_COUNTS + 32), d = v128.load(row, RARE_COUNTS + 48);
    let e = v128.load(row, RARE_COUNTS + 64), f = v128.load(row, RARE_COUNTS + 80);
    let g = v128.load(row, RARE_COUNTS + 96), h = v128.load(row, RARE_COUNTS + 112);
    for (let plane = planes; plane < end; plane += 4) {
      const at = tile + row + load<u32>(plane);
      a = i8x16.add_sat_u(a, v128.load(at, 0)); b = i8x16.add_sat_u(b, v128.load(at, 16));
      c = i8x16.add_sat_u(c, v128.load(at, 32)); d = i8x16.add_sat_u(d, v128.load(at, 48));
      e = i8x16.add_sat_u(e, v128.load(at, 64)); f = i8x16.add_sat_u(f, v128.load(at, 80));
      g = i8x16.add_sat_u(g, v128.load(at, 96)); h = i8x16.add_sat_u(h, v128.load(at, 112));
    }
    const sizes = tile + row + load<u32>(items);
    a = finish<Use>(options, a, v128.load(sizes, 0)); b = finish<Use>(options, b, v128.load(sizes, 16));
    c = finish<Use>(options, c, v128.load(sizes, 32)); d = finish<Use>(options, d, v128.load(sizes, 48));
    e = finish<Use>(options, e, v128.load(sizes, 64)); f = finish<Use>(options, f, v128.load(sizes, 80));
    g = finish<Use>(options, g, v128.load(sizes, 96)); h = finish<Use>(options, h, v128.load(sizes, 112));
    if (idof<Use>() == idof<Mask>()) {
      const before = kept + row;
      v128.store(row, v128.and(a, v128.load(before, 0)), KEPT);
      v128.store(row, v128.and(b, v128.load(before, 16)), KEPT + 16);
      v128.store(row, v128.and(c, v128.load(before, 32)), KEPT + 32);
      v128.store(row, v128.and(d, v128.load(before, 48)), KEPT + 48);
      v128.store(row, v128.and(e, v128.load(before, 64)), KEPT + 64);
      v128.store(row, v128.and(f, v128.load(before, 80)), KEPT + 80);
      v128.store(row, v128.and(g, v128.load(before, 96)), KEPT + 96);
      v128.store(row, v128.and(h, v128.load(before, 112)), KEPT + 112);
    } else {
      applyBlock(step, row, a, b, c, d, e, f, g, h);
    }
  }
  if (hasRare) clear(RARE_COUNTS, load<u32>(tile, TILE_ROWS));
  if (idof<Use>() == idof<Mask>()) wroteMask();
  else wroteLevels();
  return end;
}

/** Lists of up to 15 items, divided by table look-up. */
export function creditShortOverlap(step: u32): u32 {
  return countShared<Short>(step, step + CREDIT_STEP_BYTES, step + CREDIT_STEP_BYTES + 24);
}

/** Lists of any length, divided in floats. */
export function creditLongOverlap(step: u32): u32 {
  return countShared<Long>(step, step + CREDIT_STEP_BYTES, step + CREDIT_STEP_BYTES + 16);
}

/** Keeps the rows that share an item. */
export function maskShares(step: u32): u32 {
  return countShared<Mask>(step, step + 4, step + 8);
}
