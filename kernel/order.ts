// Puts scored partners in the order of src/lists/order.ts. A key is that file's, followed by the partner's place.
import { BUCKETS, LIST_KEYS, LIST_ROWS, LIST_SCORES, SPARE_KEYS } from './batch';
import { clear } from './items';
import { MAX_ROWS } from './layout';

const PLACE_BITS: u64 = 12;
const RING_BITS: u64 = 30;
/** Below this, insertion beats another round of buckets. */
const SMALL_RUN: u32 = 12;

@inline
function mix(value: u32): u32 {
  let x = (value ^ (value >> 16)) * 0x21f0aaad;
  x = (x ^ (x >> 15)) * 0x735a2d97;
  return x ^ (x >> 15);
}

/** Deals the keys between two offsets into buckets by their value, which leaves each within SMALL_RUN places of its own. */
function deal(from: u32, to: u32): void {
  let least = u64.MAX_VALUE, most: u64 = 0;
  for (let at = from; at < to; at += 8) {
    const key = load<u64>(at, LIST_KEYS);
    store<u64>(at, key, SPARE_KEYS);
    least = min(least, key);
    most = max(most, key);
  }
  // One to four buckets for each key. No two keys are equal.
  const shift = <u64>max<i64>(0, <i64>(clz(<u64>((to - from) >> 1)) - clz(most - least)) + 1);
  const bucketBytes = 2 * <u32>((most - least) >> shift) + 2;
  clear(BUCKETS, bucketBytes);
  for (let at = from; at < to; at += 8) {
    const bucket = 2 * <u32>((load<u64>(at, SPARE_KEYS) - least) >> shift);
    store<u16>(bucket, <u32>load<u16>(bucket, BUCKETS) + 8, BUCKETS);
  }
  const fullest = sumBuckets(bucketBytes, from);
  for (let at = from; at < to; at += 8) {
    const key = load<u64>(at, SPARE_KEYS), bucket = 2 * <u32>((key - least) >> shift);
    const place = <u32>load<u16>(bucket, BUCKETS) - 8;
    store<u16>(bucket, place, BUCKETS);
    store<u64>(place, key, LIST_KEYS);
  }
  if (fullest <= 8 * SMALL_RUN) return;
  for (let start = from, end = from; start < to; start = end) {
    const bucket = (load<u64>(start, LIST_KEYS) - least) >> shift;
    while (end < to && (load<u64>(end, LIST_KEYS) - least) >> shift == bucket) end += 8;
    if (end - start > 8 * SMALL_RUN) deal(start, end);
  }
}

/** Turns each bucket's size into its end, eight at a time, and returns the greatest size. */
function sumBuckets(bytes: u32, start: u32): u32 {
  const none = i16x8.splat(0);
  let before = i16x8.splat(<i16>start), fullest = none;
  for (let at: u32 = 0; at < bytes; at += 16) {
    let ends = v128.load(at, BUCKETS);
    fullest = i16x8.max_u(fullest, ends);
    ends = i16x8.add(ends, i64x2.shl(ends, 16));
    ends = i16x8.add(ends, i64x2.shl(ends, 32));
    ends = i16x8.add(i16x8.add(ends, v128.shuffle<u16>(ends, none, 8, 8, 8, 8, 3, 3, 3, 3)), before);
    v128.store(at, ends, BUCKETS);
    before = v128.shuffle<u16>(ends, ends, 7, 7, 7, 7, 7, 7, 7, 7);
  }
  fullest = i16x8.max_u(fullest, v128.shuffle<u64>(fullest, fullest, 1, 0));
  fullest = i16x8.max_u(fullest, i64x2.shr_u(fullest, 32));
  return <u32>i16x8.extract_lane_u(i16x8.max_u(fullest, i64x2.shr_u(fullest, 16)), 0);
}

function sortKeys(end: u32): void {
  if (end > 8 * SMALL_RUN) deal(0, end);
  let greatest = load<u64>(LIST_KEYS);
  for (let next: u32 = 8; next < end; next += 8) {
    const key = load<u64>(next, LIST_KEYS);
    // The first exchange takes no branch, and is all that most keys need.
    const lesser = min(key, greatest);
    greatest = max(key, greatest);
    let at = next - 8;
    for (; at && load<u64>(at, LIST_KEYS - 8) > lesser; at -= 8) store<u64>(at, load<u64>(at, LIST_KEYS - 8), LIST_KEYS);
    store<u64>(at, lesser, LIST_KEYS);
  }
  if (end) store<u64>(end - 8, greatest, LIST_KEYS);
}

/**
 * Writes the best `depth` of some scored rows, but for `self`, to LIST_ROWS and LIST_SCORES, and returns their number.
 * Returns -1 where they are too many, or where two have one key, which only their ids can decide.
 */
export function orderList(
  rows: u32, scores: u32, count: u32, records: u32, stride: u32,
  ring: u32, point: u32, self: u32, depth: u32, bestScore: i32,
): i32 {
  if (count > MAX_ROWS) return -1;
  let end: u32 = 0;
  for (let place: u32 = 0; place < count; place++) {
    const row = load<u32>(rows + 4 * place), record = records + row * stride;
    const position = mix(load<u32>(record) + (load<u32>(record, 4) | 1) * (2 * ring + 1)) >> 2;
    const key = (<u64>(bestScore - load<i32>(scores + 4 * place)) << RING_BITS) | (<u64>(position - point) & ((1 << RING_BITS) - 1));
    store<u64>(end, (key << PLACE_BITS) | <u64>place, LIST_KEYS);
    end += <u32>(row != self) << 3;
  }
  sortKeys(end);
  store<u64>(end, u64.MAX_VALUE, LIST_KEYS);

  const length = min(depth, end >> 3);
  for (let at: u32 = 0; at < 4 * length; at += 4) {
    const key = load<u64>(2 * at, LIST_KEYS), place = 4 * (<u32>key & (MAX_ROWS - 1));
    if (!((key ^ load<u64>(2 * at, LIST_KEYS + 8)) >> PLACE_BITS)) return -1;
    store<u32>(at, load<u32>(rows + place), LIST_ROWS);
    store<u32>(at, load<u32>(scores + place), LIST_SCORES);
  }
  return length;
}
