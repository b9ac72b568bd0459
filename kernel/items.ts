// A query's items, as steps hold them: [sizes plane, postings, rare count, common count, rare items…, common planes…].
//
// A common item has a plane of its own. Rare ones are in the tile's postings, an inverted index, whose header word holds
// the offset of [bucket mask, the start of each bucket…]. Items that share a bucket only raise a bound.
import { RARE_COUNTS } from './layout';
import { tile } from './scan-state';

/** The low bits of a posting hold its row. */
export const ROW_MASK: u32 = 4095;

@inline
export function postingsOf(headerOffset: u32): u32 {
  return tile + load<u32>(tile + headerOffset);
}

/** The address of two words: the offsets of the item's first posting, and of the one past its last. */
@inline
export function bucketOf(postings: u32, item: u32): u32 {
  return postings + 4 + 4 * (item & load<u32>(postings));
}

@inline
export function firstPlaneOf(items: u32): u32 {
  return items + 16 + 4 * load<u32>(items, 8);
}

@inline
export function endOf(items: u32): u32 {
  return firstPlaneOf(items) + 4 * load<u32>(items, 12);
}

/** Adds the query's rare items into RARE_COUNTS. Returns whether any was found. */
export function countRare(items: u32): bool {
  const end = firstPlaneOf(items);
  const postings = postingsOf(load<u32>(items, 4));
  let found: u32 = 0;
  for (let item = items + 16; item < end; item += 4) {
    const bucket = bucketOf(postings, load<u32>(item));
    const last = tile + load<u32>(bucket, 4);
    for (let at = tile + load<u32>(bucket); at < last; at += 4) {
      const row = load<u32>(at) & ROW_MASK;
      const count = <u32>load<u8>(row, RARE_COUNTS) + 1;
      store<u8>(row, count - (count >> 8), RARE_COUNTS);
      found = 1;
    }
  }
  return found != 0;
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
