// A row's level starts at 255, and each scoring step takes away what the row falls short of full credit.
// Most steps count credit in units of their own, as fine as a byte allows, and then scale it to levels.
// Such a step starts [pass, halvings, doublings, full credit after halving].
import { LEVELS } from './layout';
import { levels } from './scan-state';

export const CREDIT_STEP_BYTES: u32 = 16;
/** Eight vectors of bytes. */
export const CREDIT_ROWS: u32 = 128;

@inline
export function zero(): v128 {
  return v128.splat<u8>(0);
}

/** Rounds up, so that credit is never understated. */
@inline
function halve(credit: v128): v128 {
  return i8x16.avgr_u(credit, zero());
}

@inline
function twice(shortfall: v128): v128 {
  return i8x16.add_sat_u(shortfall, shortfall);
}

@inline
export function applyBlock(step: u32, row: u32, a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, g: v128, h: v128): void {
  for (let halvings = load<u32>(step, 4); halvings; halvings--) {
    a = halve(a); b = halve(b); c = halve(c); d = halve(d);
    e = halve(e); f = halve(f); g = halve(g); h = halve(h);
  }
  const full = v128.load32_splat(step, 12);
  a = i8x16.sub_sat_u(full, a); b = i8x16.sub_sat_u(full, b); c = i8x16.sub_sat_u(full, c); d = i8x16.sub_sat_u(full, d);
  e = i8x16.sub_sat_u(full, e); f = i8x16.sub_sat_u(full, f); g = i8x16.sub_sat_u(full, g); h = i8x16.sub_sat_u(full, h);
  for (let doublings = load<u32>(step, 8); doublings; doublings--) {
    a = twice(a); b = twice(b); c = twice(c); d = twice(d);
    e = twice(e); f = twice(f); g = twice(g); h = twice(h);
  }
  const before = levels + row;
  v128.store(row, i8x16.sub_sat_u(v128.load(before, 0), a), LEVELS);
  v128.store(row, i8x16.sub_sat_u(v128.load(before, 16), b), LEVELS + 16);
  v128.store(row, i8x16.sub_sat_u(v128.load(before, 32), c), LEVELS + 32);
  v128.store(row, i8x16.sub_sat_u(v128.load(before, 48), d), LEVELS + 48);
  v128.store(row, i8x16.sub_sat_u(v128.load(before, 64), e), LEVELS + 64);
  v128.store(row, i8x16.sub_sat_u(v128.load(before, 80), f), LEVELS + 80);
  v128.store(row, i8x16.sub_sat_u(v128.load(before, 96), g), LEVELS + 96);
  v128.store(row, i8x16.sub_sat_u(v128.load(before, 112), h), LEVELS + 112);
}

/** The levels that `applyBlock` takes from a row with this credit. */
@inline
export function shortfallOf(step: u32, credit: u32): i32 {
  const halvings = load<u32>(step, 4), halved = <i32>((credit + (1 << halvings) - 1) >> halvings);
  return min(255, max(0, <i32>load<u8>(step, 12) - halved) << load<i32>(step, 8));
}

/** Sixteen floats, rounded up and capped at 255, as bytes. They must lie in [0, 2^22). */
@inline
export function bytesOf(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.narrow_i16x8_u(i16x8.narrow_i32x4_s(wholeOf(a), wholeOf(b)), i16x8.narrow_i32x4_s(wholeOf(c), wholeOf(d)));
}

/** Adding 2^23 leaves a whole number in the low bits, far cheaper than WebAssembly's saturating conversion. */
@inline
function wholeOf(floats: v128): v128 {
  const shift = f32x4.splat(8388608);
  return i32x4.sub(f32x4.add(f32x4.ceil(floats), shift), shift);
}
