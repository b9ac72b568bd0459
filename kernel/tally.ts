// The quick way to count up to 15 items, 32 rows an instruction. It serves short lists, and categories of one weight.
import { bucketOf, clear, endOf, FIRST_RARE, firstPlaneOf, highHalves, lowHalves, postingsOf, ROW_BITS, ROW_MASK } from './items';
import { BLOCK_ROWS, LEVELS, RARE_COUNTS } from './layout';
import { levels, rows, tile, wroteLevels } from './scan-state';

/** Returns whether any was found. */
function countRare(items: u32): bool {
  const postings = postingsOf(load<u32>(items));
  let found = false;
  for (let item = items + FIRST_RARE, end = firstPlaneOf(items); item < end; item += 4) {
    const bucket = bucketOf(postings, load<u32>(item));
    const wanted = load<u32>(item) << ROW_BITS;
    for (let at = tile + load<u32>(bucket), last = tile + load<u32>(bucket, 4); at < last; at += 4) {
      const row = load<u32>(at) ^ wanted;
      if (row > ROW_MASK) continue;
      const byte = ((row >> 1) & ~15) | (row & 15);
      store<u8>(byte, <u32>load<u8>(byte, RARE_COUNTS) + (1 << ((row >> 2) & 4)), RARE_COUNTS);
      found = true;
    }
  }
  return found;
}

@inline
function charge(before: v128, shortfalls: v128, counts: v128): v128 {
  return i8x16.sub_sat_u(before, i8x16.swizzle(shortfalls, counts));
}

/**
 * [pass, tables, choices plane, items]. A table gives the levels to take away for each count. For each 32 rows, a word of
 * the choices plane says which table: that for the shortest list among them.
 */
export function creditTally(step: u32): u32 {
  const items = step + 12;
  const hasRare = load<u32>(items, 4) != 0 && countRare(items);
  const tables = load<u32>(step, 4), choices = tile + load<u32>(step, 8);
  const planes = firstPlaneOf(items), end = endOf(items);
  const fifteen = i8x16.splat(15);
  for (let row: u32 = 0; row < rows; row += BLOCK_ROWS) {
    const byte = row >> 1, base = tile + byte;
    let a = v128.load(byte, RARE_COUNTS), b = v128.load(byte, RARE_COUNTS + 16);
    let c = v128.load(byte, RARE_COUNTS + 32), d = v128.load(byte, RARE_COUNTS + 48);
    let e = v128.load(byte, RARE_COUNTS + 64), f = v128.load(byte, RARE_COUNTS + 80);
    let g = v128.load(byte, RARE_COUNTS + 96), h = v128.load(byte, RARE_COUNTS + 112);
    for (let plane = planes; plane < end; plane += 4) {
      const at = base + load<u32>(plane);
      a = i8x16.add(a, v128.load(at, 0)); b = i8x16.add(b, v128.load(at, 16));
      c = i8x16.add(c, v128.load(at, 32)); d = i8x16.add(d, v128.load(at, 48));
      e = i8x16.add(e, v128.load(at, 64)); f = i8x16.add(f, v128.load(at, 80));
      g = i8x16.add(g, v128.load(at, 96)); h = i8x16.add(h, v128.load(at, 112));
    }
    const choice = choices + (row >> 4), before = levels + row;
    // Written out, since only a constant offset is free.
    let table = v128.load(tables + load<u16>(choice, 0));
    v128.store(row, charge(v128.load(before, 0), table, lowHalves(a, fifteen)), LEVELS + 0);
    v128.store(row, charge(v128.load(before, 16), table, highHalves(a, fifteen)), LEVELS + 16);
    table = v128.load(tables + load<u16>(choice, 2));
    v128.store(row, charge(v128.load(before, 32), table, lowHalves(b, fifteen)), LEVELS + 32);
    v128.store(row, charge(v128.load(before, 48), table, highHalves(b, fifteen)), LEVELS + 48);
    table = v128.load(tables + load<u16>(choice, 4));
    v128.store(row, charge(v128.load(before, 64), table, lowHalves(c, fifteen)), LEVELS + 64);
    v128.store(row, charge(v128.load(before, 80), table, highHalves(c, fifteen)), LEVELS + 80);
    table = v128.load(tables + load<u16>(choice, 6));
    v128.store(row, charge(v128.load(before, 96), table, lowHalves(d, fifteen)), LEVELS + 96);
    v128.store(row, charge(v128.load(before, 112), table, highHalves(d, fifteen)), LEVELS + 112);
    table = v128.load(tables + load<u16>(choice, 8));
    v128.store(row, charge(v128.load(before, 128), table, lowHalves(e, fifteen)), LEVELS + 128);
    v128.store(row, charge(v128.load(before, 144), table, highHalves(e, fifteen)), LEVELS + 144);
    table = v128.load(tables + load<u16>(choice, 10));
    v128.store(row, charge(v128.load(before, 160), table, lowHalves(f, fifteen)), LEVELS + 160);
    v128.store(row, charge(v128.load(before, 176), table, highHalves(f, fifteen)), LEVELS + 176);
    table = v128.load(tables + load<u16>(choice, 12));
    v128.store(row, charge(v128.load(before, 192), table, lowHalves(g, fifteen)), LEVELS + 192);
    v128.store(row, charge(v128.load(before, 208), table, highHalves(g, fifteen)), LEVELS + 208);
    table = v128.load(tables + load<u16>(choice, 14));
    v128.store(row, charge(v128.load(before, 224), table, lowHalves(h, fifteen)), LEVELS + 224);
    v128.store(row, charge(v128.load(before, 240), table, highHalves(h, fifteen)), LEVELS + 240);
  }
  if (hasRare) clear(RARE_COUNTS, rows >> 1);
  wroteLevels();
  return end;
}
