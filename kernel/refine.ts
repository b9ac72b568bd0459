// A query's last step, if it has vector fields: [pass, count, then the bytes back to each of their steps].
// It lowers the levels of the rows that are still live to what their whole vectors earn.
import { openingCut, targetSoFar } from './candidates';
import { shortfallOf } from './credit';
import { tightCredit } from './dense';
import { DENSE_FIELD, FIELD_CREDITS, FIELD_IS_LOOSE } from './dense-layout';
import { clear } from './items';
import { LEVELS, MAX_ROWS, QUERY_CUT, QUERY_TARGET, REFINED } from './layout';
import { hasMoreLiveRows, liveBits } from './live-rows';
import { rows } from './scan-state';

/** With more live rows than this for each one wanted, it pays to start with the best, whose levels raise the cut. */
const CROWD: u32 = 8;

function refineRow(step: u32, row: u32, cut: i32): void {
  let level = <i32>load<u8>(row, LEVELS);
  for (let index: u32 = 0; index < load<u32>(step, 4) && level >= cut; index++) {
    const dense = step - load<u32>(step + 4 * index, 8), field = load<u32>(dense, DENSE_FIELD);
    const loose = <u32>load<u8>(load<u32>(field, FIELD_CREDITS) + row);
    // A missing vector has no credit, so what `ifBlank` gave it stays.
    if (!loose || !load<u32>(field, FIELD_IS_LOOSE)) continue;
    level -= shortfallOf(dense, min(loose, tightCredit(dense, field, row))) - shortfallOf(dense, loose);
  }
  store<u8>(row, max(0, level), LEVELS);
}

/** Refines the rows that reach `least`. */
function refineRows(step: u32, least: u32, cut: u32): void {
  for (let first: u32 = 0; first < rows; first += 64) {
    const done = load<u64>(first >> 3, REFINED), live = liveBits(first, least);
    store<u64>(first >> 3, done | live, REFINED);
    for (let bits = live & ~done; bits; bits &= bits - 1) refineRow(step, first + <u32>ctz(bits), cut);
  }
}

export function refine(step: u32, query: u32): u32 {
  const target = load<u32>(query, QUERY_TARGET), wanted = targetSoFar(target);
  let cut = load<u32>(query, QUERY_CUT);
  clear(REFINED, MAX_ROWS / 8);
  if (target && hasMoreLiveRows(cut, CROWD * wanted)) {
    // Done once enough refined rows stand as high as any that is not.
    for (let count = 2 * wanted; ; count *= 2) {
      const least = openingCut(cut, count);
      refineRows(step, least, cut);
      const filled = openingCut(cut, wanted);
      if (filled < least) continue;
      cut = filled;
      break;
    }
    store<u32>(query, cut, QUERY_CUT);
  } else refineRows(step, cut, cut);
  return step + 8 + 4 * load<u32>(step, 4);
}
