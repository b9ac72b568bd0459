// The quick way to count up to 15 items. It serves short lists, and categories of one weight.
//
// A step is [pass, tables, choices plane, items]. A table gives the levels to take away for each count. For each 32 rows,
// a word of the choices plane says which table: that for the shortest list among them.
import { countCommon } from './common-items';
import { bucketOf, endOf, FIRST_RARE, firstPlaneOf, highHalves, lowHalves, postingsOf, ROW_BITS, ROW_MASK } from './items';
import { ALL_ONES, LEVELS, LOW_HALVES, STEP_TALLY, TALLIES, TALLY_BYTES, TILE_RUNS } from './layout';
import { levels, rows, tile, wroteLevels } from './scan-state';

const ITEMS: u32 = 12;

function countRare(items: u32, into: u32): void {
  const postings = postingsOf(load<u32>(items));
  for (let item = items + FIRST_RARE, end = firstPlaneOf(items); item < end; item += 4) {
    const bucket = bucketOf(postings, load<u32>(item));
    const wanted = load<u32>(item) << ROW_BITS;
    for (let at = tile + load<u32>(bucket), last = tile + load<u32>(bucket, 4); at < last; at += 4) {
      const row = load<u32>(at) ^ wanted;
      if (row > ROW_MASK) continue;
      const byte = into + (((row >> 1) & ~15) | (row & 15));
      store<u8>(byte, <u32>load<u8>(byte) + (1 << ((row >> 2) & 4)));
    }
  }
}

/** Counts into one of the planes at TALLIES, and returns the next step. */
export function countItems(items: u32, into: u32): u32 {
  const end = endOf(items);
  countCommon(firstPlaneOf(items), end, into);
  if (load<u32>(items, 4)) countRare(items, into);
  return end;
}

@inline
function tableOf(step: u32, choice: u32): v128 {
  return v128.load(load<u32>(step, 4) + load<u16>(tile + load<u32>(step, 8) + choice));
}

@inline
function charge(before: v128, shortfalls: v128, counts: v128): v128 {
  return i8x16.sub_sat_u(before, i8x16.swizzle(shortfalls, counts));
}

/** `steps` and `isFirst` are constants, so each use compiles to a loop of its own. Tables stay the same for a run of rows. */
@inline
function chargeRuns(steps: u32, isFirst: bool, first: u32, second: u32, third: u32): void {
  const fifteen = v128.load(LOW_HALVES), full = v128.load(ALL_ONES), end = rows;
  for (let row: u32 = 0, run = tile + load<u32>(tile, TILE_RUNS); row < end; run += 2) {
    const tableA = tableOf(first, row >> 4), tableB = tableOf(second, row >> 4), tableC = tableOf(third, row >> 4);
    const last = <u32>load<u16>(run);
    do {
      const byte = row >> 1, a = v128.load(byte, TALLIES);
      let low = charge(isFirst ? full : v128.load(row, LEVELS), tableA, lowHalves(a, fifteen));
      let high = charge(isFirst ? full : v128.load(row, LEVELS + 16), tableA, highHalves(a, fifteen));
      if (steps > 1) {
        const b = v128.load(byte, TALLIES + TALLY_BYTES);
        low = charge(low, tableB, lowHalves(b, fifteen));
        high = charge(high, tableB, highHalves(b, fifteen));
      }
      if (steps > 2) {
        const c = v128.load(byte, TALLIES + 2 * TALLY_BYTES);
        low = charge(low, tableC, lowHalves(c, fifteen));
        high = charge(high, tableC, highHalves(c, fifteen));
      }
      v128.store(row, low, LEVELS);
      v128.store(row, high, LEVELS + 16);
      row += 32;
    } while (row < last);
  }
}

@inline
function chargeAll(steps: u32, first: u32, second: u32, third: u32): void {
  if (levels == ALL_ONES) chargeRuns(steps, true, first, second, third);
  else chargeRuns(steps, false, first, second, third);
}

/** Runs up to three such steps that follow each other, with one pass over the levels. */
export function creditTallies(first: u32): u32 {
  let next = countItems(first + ITEMS, TALLIES);
  if (load<u32>(next) != STEP_TALLY) chargeAll(1, first, first, first);
  else {
    const second = next;
    next = countItems(second + ITEMS, TALLIES + TALLY_BYTES);
    if (load<u32>(next) != STEP_TALLY) chargeAll(2, first, second, second);
    else {
      const third = next;
      next = countItems(third + ITEMS, TALLIES + 2 * TALLY_BYTES);
      chargeAll(3, first, second, third);
    }
  }
  wroteLevels();
  return next;
}
