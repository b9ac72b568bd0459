// Distances along axes. Positions are 16-bit words, finer than levels, that wrap around: wrapping only brings two values
// closer, so it can only raise a bound. All steps start [pass, halvings, doublings], which turn a distance into levels.
import { LEVELS, STRIPS } from './layout';
import { STRIP_ROWS } from './prune';
import { levels, rows, strips, tile, wroteLevels } from './scan-state';

const BODY: u32 = 12;

@inline
function distance(positions: v128, own: v128): v128 {
  return i16x8.abs(i16x8.sub(positions, own));
}

@inline
function shortfall(low: v128, high: v128, halvings: u32): v128 {
  return i8x16.narrow_i16x8_u(i16x8.shr_u(low, halvings), i16x8.shr_u(high, halvings));
}

@inline
function charge(before: u32, row: u32, a: v128, b: v128, doublings: u32): void {
  for (let left = doublings; left; left--) {
    a = i8x16.add_sat_u(a, a);
    b = i8x16.add_sat_u(b, b);
  }
  v128.store(row, i8x16.sub_sat_u(v128.load(before + row), a), LEVELS);
  v128.store(row, i8x16.sub_sat_u(v128.load(before + row, 16), b), LEVELS + 16);
}

/** Each step has a loop over the strips that pruning left, and one over a whole tile. Only one of them has work. */
@inline
function unprunedRows(): u32 {
  return strips < 0 ? rows : 0;
}

@inline
function stripAt(i: i32): u32 {
  return STRIP_ROWS * <u32>load<u8>(i, STRIPS);
}

/** Takes no loop, which would cost even where there is nothing to double. */
@inline
function timesTwoTo(a: v128, doublings: u32): v128 {
  const most = i8x16.splat(<i8>(255 >> doublings));
  return v128.or(i16x8.shl(i8x16.min_u(a, most), doublings), v128.not(i8x16.le_u(a, most)));
}

@inline
function chargeStrip(row: u32, a: v128, doublings: u32): void {
  if (doublings) a = timesTwoTo(a, doublings);
  v128.store(row, i8x16.sub_sat_u(v128.load(row, LEVELS), a), LEVELS);
}

/** Two numbers or dates, so that all their operands stay in registers: [plane, position, longest distance] for each. */
export function creditNear(step: u32): u32 {
  const halvings = load<u32>(step, 4), doublings = load<u32>(step, 8), before = levels, end = unprunedRows();
  const first = tile + load<u32>(step, BODY), own = v128.load32_splat(step, BODY + 4), cap = v128.load32_splat(step, BODY + 8);
  const second = tile + load<u32>(step, BODY + 12), own2 = v128.load32_splat(step, BODY + 16), cap2 = v128.load32_splat(step, BODY + 20);
  for (let i = 0, count = strips; i < count; i++) {
    const row = stripAt(i), at = first + 2 * row, at2 = second + 2 * row;
    const a = i16x8.add(i16x8.min_u(distance(v128.load(at, 0), own), cap), i16x8.min_u(distance(v128.load(at2, 0), own2), cap2));
    const b = i16x8.add(i16x8.min_u(distance(v128.load(at, 16), own), cap), i16x8.min_u(distance(v128.load(at2, 16), own2), cap2));
    chargeStrip(row, shortfall(a, b, halvings), doublings);
  }
  for (let row: u32 = 0; row < end; row += 32) {
    const at = first + 2 * row, at2 = second + 2 * row;
    const a = i16x8.add(i16x8.min_u(distance(v128.load(at, 0), own), cap), i16x8.min_u(distance(v128.load(at2, 0), own2), cap2));
    const b = i16x8.add(i16x8.min_u(distance(v128.load(at, 16), own), cap), i16x8.min_u(distance(v128.load(at2, 16), own2), cap2));
    const c = i16x8.add(i16x8.min_u(distance(v128.load(at, 32), own), cap), i16x8.min_u(distance(v128.load(at2, 32), own2), cap2));
    const d = i16x8.add(i16x8.min_u(distance(v128.load(at, 48), own), cap), i16x8.min_u(distance(v128.load(at2, 48), own2), cap2));
    charge(before, row, shortfall(a, b, halvings), shortfall(c, d, halvings), doublings);
  }
  wroteLevels();
  return step + BODY + 24;
}

@inline
function below(positions: v128, own: v128, cap: v128): v128 {
  return i16x8.min_u(i16x8.sub_sat_u(own, positions), cap);
}

/** How far a row lies below the query: [plane, position, longest distance]. These positions are clamped, and never wrap. */
export function creditAtLeast(step: u32): u32 {
  const halvings = load<u32>(step, 4), doublings = load<u32>(step, 8), before = levels, end = unprunedRows();
  const plane = tile + load<u32>(step, BODY), own = v128.load32_splat(step, BODY + 4), cap = v128.load32_splat(step, BODY + 8);
  for (let i = 0, count = strips; i < count; i++) {
    const row = stripAt(i), at = plane + 2 * row;
    chargeStrip(row, shortfall(below(v128.load(at, 0), own, cap), below(v128.load(at, 16), own, cap), halvings), doublings);
  }
  for (let row: u32 = 0; row < end; row += 32) {
    const at = plane + 2 * row;
    const a = shortfall(below(v128.load(at, 0), own, cap), below(v128.load(at, 16), own, cap), halvings);
    const b = shortfall(below(v128.load(at, 32), own, cap), below(v128.load(at, 48), own, cap), halvings);
    charge(before, row, a, b, doublings);
  }
  wroteLevels();
  return step + BODY + 12;
}

@inline
function farther(most: v128, positions: v128, own: v128): v128 {
  return i16x8.max_u(most, distance(positions, own));
}

/** A place, by the axis along which it lies farthest: [longest distance, count, then for each axis: plane, position]. */
export function creditNearAxes(step: u32): u32 {
  const halvings = load<u32>(step, 4), doublings = load<u32>(step, 8), before = levels;
  const axes = step + BODY + 8, end = axes + 8 * load<u32>(step, BODY + 4);
  for (let i = 0, count = strips; i < count; i++) {
    const row = stripAt(i), base = tile + 2 * row, cap = v128.load32_splat(step, BODY);
    let a = i16x8.splat(0), b = a;
    for (let axis = axes; axis < end; axis += 8) {
      const at = base + load<u32>(axis), own = v128.load32_splat(axis, 4);
      a = farther(a, v128.load(at, 0), own); b = farther(b, v128.load(at, 16), own);
    }
    chargeStrip(row, shortfall(i16x8.min_u(a, cap), i16x8.min_u(b, cap), halvings), doublings);
  }
  for (let row: u32 = 0, last = unprunedRows(); row < last; row += 64) {
    const base = tile + 2 * row;
    let a = i16x8.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
    for (let axis = axes; axis < end; axis += 8) {
      const at = base + load<u32>(axis), own = v128.load32_splat(axis, 4);
      a = farther(a, v128.load(at, 0), own); b = farther(b, v128.load(at, 16), own);
      c = farther(c, v128.load(at, 32), own); d = farther(d, v128.load(at, 48), own);
      e = farther(e, v128.load(at, 64), own); f = farther(f, v128.load(at, 80), own);
      g = farther(g, v128.load(at, 96), own); h = farther(h, v128.load(at, 112), own);
    }
    const cap = v128.load32_splat(step, BODY);
    a = i16x8.min_u(a, cap); b = i16x8.min_u(b, cap); c = i16x8.min_u(c, cap); d = i16x8.min_u(d, cap);
    e = i16x8.min_u(e, cap); f = i16x8.min_u(f, cap); g = i16x8.min_u(g, cap); h = i16x8.min_u(h, cap);
    charge(before, row, shortfall(a, b, halvings), shortfall(c, d, halvings), doublings);
    charge(before, row + 32, shortfall(e, f, halvings), shortfall(g, h, halvings), doublings);
  }
  wroteLevels();
  return end;
}
