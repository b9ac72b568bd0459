// The formulas of src/comparators/formula.ts, over a batch. Each adds `credit × similarity` to the partners' sums.
// `values` is the address of a field's values in the first record, and `stride` the bytes from one record to the next.
import { BATCH_DOUBTS, BATCH_ROWS, BATCH_SCORES, BATCH_SUMS } from './batch';

/** Far more than the error of a sum of doubles, in any order, whose total is at most a million. */
const DOUBT: f64 = 1e-6;

@inline
function recordAt(values: u32, stride: u32, at: u32): u32 {
  return values + load<u32>(at, BATCH_ROWS) * stride;
}

@inline
function add(at: u32, credit: f64): void {
  store<f64>(2 * at, load<f64>(2 * at, BATCH_SUMS) + credit, BATCH_SUMS);
}

/** 0 for NaN too. It takes no branch, unlike the maximum of two doubles. */
@inline
function positive(value: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(0), f64x2.splat(value)), 0);
}

/** Brings records into the cache: a loop that stores nothing waits for many lines at once. The result keeps it from being dropped. */
export function fetchRecords(records: u32, stride: u32, count: u32): u32 {
  const middle = min<u32>(64, stride - 1), last = stride - 1;
  let fetched: u32 = 0;
  for (let at: u32 = 0; at < 4 * count; at += 4) {
    const record = recordAt(records, stride, at);
    fetched |= <u32>load<u8>(record) | <u32>load<u8>(record + middle) | <u32>load<u8>(record + last);
  }
  return fetched;
}

/** Up to eight 16-bit codes. At `own` are the owner's, and then a credit for each set of them that may agree. */
export function addAgreements(values: u32, stride: u32, count: u32, own: u32): void {
  const codes = v128.load(own);
  for (let at: u32 = 0; at < 4 * count; at += 4) {
    const agreeing = i16x8.bitmask(i16x8.eq(v128.load(recordAt(values, stride, at)), codes));
    add(at, load<f64>(own + 8 * agreeing, 16));
  }
}

/** A double. With a `direction` of 1 or -1, only a difference that way counts. */
export function addCloseness(values: u32, stride: u32, count: u32, own: f64, scale: f64, direction: i32, credit: f64): void {
  const zero = f64x2.splat(0), one = f64x2.splat(1), owns = f64x2.splat(own), scales = f64x2.splat(scale), credits = f64x2.splat(credit);
  const sign = f64x2.splat(direction < 0 ? -1 : 1), otherWay = f64x2.splat(direction ? 0 : -1);
  // The last row may stand twice, so that they make pairs.
  store<u32>(4 * count, load<u32>(4 * count - 4, BATCH_ROWS), BATCH_ROWS);
  for (let at: u32 = 0; at < 4 * count; at += 8) {
    const theirs = v128.load64_lane(recordAt(values, stride, at + 4), v128.load64_zero(recordAt(values, stride, at)), 1);
    const difference = f64x2.mul(f64x2.sub(owns, theirs), sign);
    // Of two operands, `pmax` keeps the first where either is NaN.
    const distance = f64x2.pmax(difference, f64x2.mul(difference, otherWay));
    const similarity = f64x2.pmax(zero, f64x2.sub(one, f64x2.div(distance, scales)));
    v128.store(2 * at, f64x2.add(v128.load(2 * at, BATCH_SUMS), f64x2.mul(credits, similarity)), BATCH_SUMS);
  }
}

/** A double, which is the similarity. */
export function addMerit(values: u32, stride: u32, count: u32, credit: f64): void {
  for (let at: u32 = 0; at < 4 * count; at += 4) add(at, credit * load<f64>(recordAt(values, stride, at)));
}

/** Three doubles, on the unit sphere. `scale` is an angle. */
export function addNearness(values: u32, stride: u32, count: u32, x: f64, y: f64, z: f64, scale: f64, credit: f64): void {
  for (let at: u32 = 0; at < 4 * count; at += 4) {
    const place = recordAt(values, stride, at);
    const dx = x - load<f64>(place), dy = y - load<f64>(place, 8), dz = z - load<f64>(place, 16);
    const chord = sqrt(dx * dx + dy * dy + dz * dz);
    if (chord < scale) add(at, credit * positive(1 - (2 * Math.asin(chord < 2 ? chord / 2 : 1)) / scale));
  }
}

/**
 * A list is its size and `room` items, in 16 bits each and padded with 0 to fours. A longer one has the address of its
 * items there. `held` is a byte for each item, which is 1 for the owner's. The divisor is a sum of three parts.
 */
export function addOverlap(
  values: u32, stride: u32, count: u32, room: u32, held: u32,
  ownPart: i32, theirPart: i32, sharedPart: i32, credit: f64,
): void {
  for (let at: u32 = 0; at < 4 * count; at += 4) {
    const list = recordAt(values, stride, at), size = <u32>load<u16>(list);
    // Reading the padding too costs less than a loop whose length cannot be foreseen.
    let item = list + 2, end = item + 2 * room;
    if (size > room) {
      item = load<u32>(item);
      end = item + 2 * size;
    }
    let shared: i32 = 0;
    do {
      shared +=
        <i32>load<u8>(held + load<u16>(item)) + <i32>load<u8>(held + load<u16>(item, 2)) +
        <i32>load<u8>(held + load<u16>(item, 4)) + <i32>load<u8>(held + load<u16>(item, 6));
      item += 8;
    } while (item < end);
    const divisor = ownPart + theirPart * <i32>size + sharedPart * shared;
    add(at, (credit * <f64>shared) / <f64>(divisor + <i32>(divisor == 0)));
  }
}

/** Turns the sums into scores, and clears them. Returns how many are in doubt, and must be asked of the reference scorer. */
export function roundSums(count: u32): u32 {
  // Adding 2^52 leaves the nearest whole number in the low bits.
  const shift: f64 = 4503599627370496;
  let doubts: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const sum = load<f64>(8 * i, BATCH_SUMS), shifted = sum + shift;
    store<u64>(8 * i, 0, BATCH_SUMS);
    store<u32>(4 * i, <u32>reinterpret<u64>(shifted), BATCH_SCORES);
    if (!(abs(shifted - shift - sum) < 0.5 - DOUBT)) store<u32>(4 * doubts++, i, BATCH_DOUBTS);
  }
  store<u64>(8 * count, 0, BATCH_SUMS);
  return doubts;
}
