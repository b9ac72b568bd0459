// A query's items, as steps hold them: [postings, rare count, common count, rare items…, common planes…].
//
// A common item has a plane, and an empty plane fills them up to threes. Rare ones are in the tile's postings, an
// inverted index, whose header word holds the offset of [bucket mask, the start of each bucket…].
import { tile } from './scan-state';

/** The low bits of a posting hold its row. An item's posting holds the item above them. */
export const ROW_BITS: u32 = 12;
export const ROW_MASK: u32 = (1 << ROW_BITS) - 1;
export const FIRST_RARE: u32 = 12;

@inline
export function postingsOf(headerOffset: u32): u32 {
  return tile + load<u32>(tile + headerOffset);
}

/** The address of two words: the offsets of the bucket's first posting, and of the one past its last. */
@inline
export function bucketOf(postings: u32, item: u32): u32 {
  return postings + 4 + 4 * (item & load<u32>(postings));
}

@inline
export function firstPlaneOf(items: u32): u32 {
  return items + FIRST_RARE + 4 * load<u32>(items, 4);
}

@inline
export function endOf(items: u32): u32 {
  return firstPlaneOf(items) + 4 * load<u32>(items, 8);
}

@inline
export function lowHalves(halves: v128, fifteen: v128): v128 {
  return v128.and(halves, fifteen);
}

@inline
export function highHalves(halves: v128, fifteen: v128): v128 {
  return v128.and(i16x8.shr_u(halves, 4), fifteen);
}

export function clear(start: u32, bytes: u32): void {
  const none = v128.splat<u8>(0);
  for (let at = start; at < start + bytes; at += 64) {
    v128.store(at, none, 0);
    v128.store(at, none, 16);
    v128.store(at, none, 32);
    v128.store(at, none, 48);
  }
}
