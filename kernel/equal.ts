import { applyBlock, CREDIT_ROWS, CREDIT_STEP_BYTES, zero } from './credit';
import { rows, tile, wroteLevels } from './scan-state';

@inline
function add(sum: v128, codes: v128, code: v128, credit: v128): v128 {
  return i8x16.add_sat_u(sum, v128.and(i8x16.eq(codes, code), credit));
}

/** Categories: [count, then for each: plane, code, credit]. */
export function creditEqual(step: u32): u32 {
  const terms = step + CREDIT_STEP_BYTES + 4;
  const end = terms + 12 * load<u32>(step, CREDIT_STEP_BYTES);
  for (let row: u32 = 0; row < rows; row += CREDIT_ROWS) {
    let a = zero(), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
    let term = terms;
    do {
      const at = tile + row + load<u32>(term);
      const code = v128.load32_splat(term, 4);
      const credit = v128.load32_splat(term, 8);
      a = add(a, v128.load(at, 0), code, credit);
      b = add(b, v128.load(at, 16), code, credit);
      c = add(c, v128.load(at, 32), code, credit);
      d = add(d, v128.load(at, 48), code, credit);
      e = add(e, v128.load(at, 64), code, credit);
      f = add(f, v128.load(at, 80), code, credit);
      g = add(g, v128.load(at, 96), code, credit);
      h = add(h, v128.load(at, 112), code, credit);
      term += 12;
    } while (term < end);
    applyBlock(step, row, a, b, c, d, e, f, g, h);
  }
  wroteLevels();
  return end;
}
