// Steps only lower levels. So a strip of 16 rows whose levels are all under the cut can be left out of the later steps.
import { BLOCK_ROWS, LEVELS, PLACES_OF_BITS, QUERY_CUT, STRIPS } from './layout';
import { isMasked, kept, levels, rows, strips, wroteLevels, wroteStrips } from './scan-state';

export const STRIP_ROWS: u32 = 16;
/** Each time that pruning leaves too much, more tiles go by before the next try. */
const LONGEST_PAUSE: u32 = 15;

let prunings: u32 = 0;

/** How many scans have gone on strip by strip, which tests ask. */
export function prunedScans(): u32 {
  return prunings;
}

/** Narrowing with saturation halves the bytes, and keeps which of them are not 0. */
@inline
function fold(a: v128, b: v128): v128 {
  return i8x16.narrow_i16x8_s(a, b);
}

@inline
function foldFour(at: u32, under: v128): v128 {
  return fold(
    fold(i8x16.sub_sat_u(v128.load(at, 0), under), i8x16.sub_sat_u(v128.load(at, 16), under)),
    fold(i8x16.sub_sat_u(v128.load(at, 32), under), i8x16.sub_sat_u(v128.load(at, 48), under)),
  );
}

/** Lists the strips in which a level reaches the cut, which must be above 0. It takes no branch on what it finds. */
export function findStrips(plane: u32, cut: u32): u32 {
  const under = i8x16.splat(<i8>(cut - 1)), none = i8x16.splat(0), eight: u64 = 0x0808080808080808;
  let count: u32 = 0, first: u64 = 0;
  for (let at = plane, end = plane + rows; at < end; at += BLOCK_ROWS, first += 2 * eight) {
    const folded = fold(fold(foldFour(at, under), foldFour(at + 64, under)), fold(foldFour(at + 128, under), foldFour(at + 192, under)));
    const bits = <u32>i8x16.bitmask(i8x16.eq(folded, none)) ^ 0xffff;
    store<u64>(count, load<u64>(8 * (bits & 255), PLACES_OF_BITS) + first, STRIPS);
    store<u64>(count + popcnt(bits & 255), load<u64>(8 * (bits >> 8), PLACES_OF_BITS) + first + eight, STRIPS);
    count += popcnt(bits);
  }
  return count;
}

/** The top bit of a mean with `255 - cut` says whether a level reaches the cut. */
export function thinStrips(cut: u32): u32 {
  const cuts = i8x16.splat(<i8>(255 - cut));
  let count: u32 = 0;
  for (let i: u32 = 0, end = <u32>strips; i < end; i++) {
    const strip = <u32>load<u8>(i, STRIPS);
    store<u8>(count, strip, STRIPS);
    count += <u32>(i8x16.bitmask(i8x16.avgr_u(v128.load(STRIP_ROWS * strip, LEVELS), cuts)) != 0);
  }
  return count;
}

/** Takes the masked rows to level 0. */
export function applyMask(): void {
  const plane = levels, mask = kept;
  for (let row: u32 = 0, end = rows; row < end; row += 32) {
    v128.store(row, v128.and(v128.load(plane + row), v128.load(mask + row)), LEVELS);
    v128.store(row, v128.and(v128.load(plane + row, 16), v128.load(mask + row, 16)), LEVELS + 16);
  }
  wroteLevels();
}

/** [pass, tiles until the next try, the next pause]. */
export function prune(step: u32, query: u32): u32 {
  const cut = load<u32>(query, QUERY_CUT), pause = load<u32>(step, 4);
  if (strips >= 0) wroteStrips(thinStrips(cut));
  else if (pause) store<u32>(step, pause - 1, 4);
  else if (cut && (isMasked || levels == LEVELS)) {
    if (isMasked) applyMask();
    const count = findStrips(LEVELS, cut);
    // Strip by strip, a step takes about half as long again.
    if (3 * STRIP_ROWS * count <= 2 * rows) {
      wroteStrips(count);
      prunings++;
    } else {
      store<u32>(step, load<u32>(step, 8), 4);
      store<u32>(step, min(LONGEST_PAUSE, 2 * load<u32>(step, 8) + 1), 8);
    }
  }
  return step + 12;
}
