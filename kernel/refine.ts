// A query's last step, if it has vector fields: [pass, rank, count, then the bytes back to each of their steps].
// It lowers the levels of the rows that are still live to what their whole vectors earn.
// With a rank, it raises the cut to the level of that many candidates.
import { openingCut, sampled, targetSoFar } from './candidates';
import { shortfallOf } from './credit';
import { tightCredit } from './dense';
import { DENSE_FIELD, FIELD_CREDITS, FIELD_IS_LOOSE } from './dense-layout';
import { clear } from './items';
import { LEVELS, MAX_ROWS, QUERY_CANDIDATES, QUERY_COUNT, QUERY_CUT, QUERY_TARGET, REFINED } from './layout';
import { hasMoreLiveRows, liveBits } from './live-rows';
import { rows } from './scan-state';

const RANK: u32 = 4, COUNT: u32 = 8, STEPS: u32 = 12;
/** With more live rows than this, it pays to start with the best, whose levels may raise the cut. */
const CROWD: u32 = 256;

function refineRow(step: u32, row: u32, cut: i32): void {
  let level = <i32>load<u8>(row, LEVELS);
  for (let index: u32 = 0; index < load<u32>(step, COUNT) && level >= cut; index++) {
    const dense = step - load<u32>(step + 4 * index, STEPS), field = load<u32>(dense, DENSE_FIELD);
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

/** How many of the final `rank` best rows have probably been seen by now. A wrong guess costs a second pass. */
function rankSoFar(rank: u32): u32 {
  const expected = sampled * <f32>rank;
  return min(rank, <u32>(expected + 1.5 * sqrt(expected * (1 - sampled))) + 2);
}

function countCandidates(query: u32, least: u32): u32 {
  const first = load<u32>(query, QUERY_CANDIDATES), end = first + 4 * load<u32>(query, QUERY_COUNT);
  let count: u32 = 0;
  for (let at = first; at < end; at += 4) count += <u32>(<u32>load<u8>(at) >= least);
  return count;
}

/** Refines the best rows first, until `wanted` of them stand as high as any that is not. Returns their level. */
function refineBest(step: u32, cut: u32, wanted: u32): u32 {
  let least: u32, filled: u32, count = wanted;
  do {
    count *= 2;
    least = openingCut(cut, count);
    refineRows(step, least, cut);
    filled = openingCut(cut, wanted);
  } while (filled < least);
  return filled;
}

export function refine(step: u32, query: u32): u32 {
  const rank = load<u32>(step, RANK), wanted = rank ? rankSoFar(rank) : targetSoFar(load<u32>(query, QUERY_TARGET));
  let cut = load<u32>(query, QUERY_CUT);
  clear(REFINED, MAX_ROWS / 8);
  // Each level that the cut lags costs many whole vectors. So it keeps up, but for one level that allows for rounding.
  if (rank) while (countCandidates(query, cut + 2) >= wanted) cut++;
  const crowd = load<u32>(query, QUERY_COUNT) < wanted ? 4 * wanted : max(CROWD, 8 * wanted);
  if (wanted && hasMoreLiveRows(cut, crowd)) cut = max(cut + 1, refineBest(step, cut, wanted)) - 1;
  refineRows(step, cut, cut);
  store<u32>(query, cut, QUERY_CUT);
  return step + STEPS + 4 * load<u32>(step, COUNT);
}
