// Short lists whose sizes a tile is not sorted by. Each row looks up the reciprocal of its own divisor, and multiplies.
import { highHalves, lowHalves } from './items';
import { LEVELS, LOW_HALVES, TALLIES } from './layout';
import { levels, rows, tile, wroteLevels } from './scan-state';
import { countItems } from './tally';

/** Bytes multiply as the halves of words, into 256ths of a level. */
@inline
function shortfallOf(shared: v128, reciprocals: v128, full: v128, lowBytes: v128): v128 {
  const even = i16x8.mul(v128.and(shared, lowBytes), v128.and(reciprocals, lowBytes));
  const odd = i16x8.mul(i16x8.shr_u(shared, 8), i16x8.shr_u(reciprocals, 8));
  return v128.or(i16x8.shr_u(i16x8.sub_sat_u(full, even), 8), v128.andnot(i16x8.sub_sat_u(full, odd), lowBytes));
}

/**
 * [pass, sizes plane, whether it is a union, full credit, a factor for counts, 16 bytes of reciprocals, items].
 * A row's reciprocal is chosen by its size, less the shared items in a union. The last serves all longer lists too.
 */
export function creditQuotient(step: u32): u32 {
  const end = countItems(step + 36, TALLIES);
  const sizes = tile + load<u32>(step, 4), before = levels;
  const isUnion = v128.load32_splat(step, 8), full = v128.load32_splat(step, 12), factor = v128.load32_splat(step, 16);
  const table = v128.load(step, 20), fifteen = v128.load(LOW_HALVES), lowBytes = i16x8.shr_u(i8x16.eq(table, table), 8);
  let row: u32 = 0;
  do {
    const counts = v128.load(row >> 1, TALLIES), low = lowHalves(counts, fifteen), high = highHalves(counts, fifteen);
    const a = i8x16.swizzle(table, i8x16.min_u(fifteen, i8x16.sub_sat_u(v128.load(sizes + row), v128.and(low, isUnion))));
    v128.store(row, i8x16.sub_sat_u(v128.load(before + row), shortfallOf(i16x8.mul(low, factor), a, full, lowBytes)), LEVELS);
    const b = i8x16.swizzle(table, i8x16.min_u(fifteen, i8x16.sub_sat_u(v128.load(sizes + row, 16), v128.and(high, isUnion))));
    v128.store(row, i8x16.sub_sat_u(v128.load(before + row, 16), shortfallOf(i16x8.mul(high, factor), b, full, lowBytes)), LEVELS + 16);
    row += 32;
  } while (row < rows);
  wroteLevels();
  return end;
}
