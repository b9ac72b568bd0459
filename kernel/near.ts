// Positions are 16-bit words that wrap around. Wrapping only brings two values closer, so it can only raise a bound.
import { applyBlock, CREDIT_ROWS, CREDIT_STEP_BYTES, zero } from './credit';
import { rows, tile, wroteLevels } from './scan-state';

/** The distances of 16 rows, capped at 255. */
@inline
function distances(low: v128, high: v128, position: v128): v128 {
  return i8x16.narrow_i16x8_u(i16x8.abs(i16x8.sub(low, position)), i16x8.abs(i16x8.sub(high, position)));
}

@inline
function add(sum: v128, low: v128, high: v128, position: v128, reach: v128): v128 {
  return i8x16.add_sat_u(sum, i8x16.sub_sat_u(reach, distances(low, high, position)));
}

/** Numbers and dates: [count, then for each: plane, position, credit at no distance]. */
export function creditNear(step: u32): u32 {
  const terms = step + CREDIT_STEP_BYTES + 4;
  const end = terms + 12 * load<u32>(step, CREDIT_STEP_BYTES);
  for (let row: u32 = 0; row < rows; row += CREDIT_ROWS) {
    let a = zero(), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
    let term = terms;
    do {
      const at = tile + 2 * row + load<u32>(term);
      const position = v128.load32_splat(term, 4);
      const reach = v128.load32_splat(term, 8);
      a = add(a, v128.load(at, 0), v128.load(at, 16), position, reach);
      b = add(b, v128.load(at, 32), v128.load(at, 48), position, reach);
      c = add(c, v128.load(at, 64), v128.load(at, 80), position, reach);
      d = add(d, v128.load(at, 96), v128.load(at, 112), position, reach);
      e = add(e, v128.load(at, 128), v128.load(at, 144), position, reach);
      f = add(f, v128.load(at, 160), v128.load(at, 176), position, reach);
      g = add(g, v128.load(at, 192), v128.load(at, 208), position, reach);
      h = add(h, v128.load(at, 224), v128.load(at, 240), position, reach);
      term += 12;
    } while (term < end);
    applyBlock(step, row, a, b, c, d, e, f, g, h);
  }
  wroteLevels();
  return end;
}

@inline
function least(credit: v128, low: v128, high: v128, position: v128, reach: v128): v128 {
  return i8x16.min_u(credit, i8x16.sub_sat_u(reach, distances(low, high, position)));
}

/** Places: the same words, for the axes of one field. The axis that gives the least credit decides. */
export function creditNearAxes(step: u32): u32 {
  const axes = step + CREDIT_STEP_BYTES + 4;
  const end = axes + 12 * load<u32>(step, CREDIT_STEP_BYTES);
  for (let row: u32 = 0; row < rows; row += CREDIT_ROWS) {
    let a = v128.splat<u8>(255), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
    let axis = axes;
    do {
      const at = tile + 2 * row + load<u32>(axis);
      const position = v128.load32_splat(axis, 4);
      const reach = v128.load32_splat(axis, 8);
      a = least(a, v128.load(at, 0), v128.load(at, 16), position, reach);
      b = least(b, v128.load(at, 32), v128.load(at, 48), position, reach);
      c = least(c, v128.load(at, 64), v128.load(at, 80), position, reach);
      d = least(d, v128.load(at, 96), v128.load(at, 112), position, reach);
      e = least(e, v128.load(at, 128), v128.load(at, 144), position, reach);
      f = least(f, v128.load(at, 160), v128.load(at, 176), position, reach);
      g = least(g, v128.load(at, 192), v128.load(at, 208), position, reach);
      h = least(h, v128.load(at, 224), v128.load(at, 240), position, reach);
      axis += 12;
    } while (axis < end);
    applyBlock(step, row, a, b, c, d, e, f, g, h);
  }
  wroteLevels();
  return end;
}
