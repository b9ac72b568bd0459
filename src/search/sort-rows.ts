import { comparePartners } from '../lists/order.js';

const DIGIT_BITS = 10;
const DIGITS = 1 << DIGIT_BITS;
const SMALL = 64;

/** The rows in the order of their keys, which are below 2^30. Rows with one key keep their order. */
export function sortRows(rows: Int32Array, keys: Int32Array): Int32Array {
  if (rows.length <= SMALL)
    return Int32Array.from(
      [...rows.keys()].sort((a, b) => keys[a] - keys[b]),
      (i) => rows[i],
    );
  let [fromRows, fromKeys] = [rows.slice(), keys.slice()];
  let [toRows, toKeys] = [new Int32Array(rows.length), new Int32Array(rows.length)];
  for (let shift = 0; shift < 3 * DIGIT_BITS; shift += DIGIT_BITS) {
    deal(fromRows, fromKeys, toRows, toKeys, shift);
    [fromRows, fromKeys, toRows, toKeys] = [toRows, toKeys, fromRows, fromKeys];
  }
  return fromRows;
}

function deal(fromRows: Int32Array, fromKeys: Int32Array, toRows: Int32Array, toKeys: Int32Array, shift: number): void {
  const next = new Int32Array(DIGITS + 1);
  for (let i = 0; i < fromKeys.length; i++) next[((fromKeys[i] >> shift) & (DIGITS - 1)) + 1]++;
  for (let digit = 0; digit < DIGITS; digit++) next[digit + 1] += next[digit];
  for (let i = 0; i < fromKeys.length; i++) {
    const at = next[(fromKeys[i] >> shift) & (DIGITS - 1)]++;
    toRows[at] = fromRows[i];
    toKeys[at] = fromKeys[i];
  }
}

/** An order that depends on ids alone. It also serves as a shuffle, to draw samples from. */
export function inIdOrder(rows: Int32Array, idHashes: Int32Array): Int32Array {
  const sorted = sortRows(
    rows,
    rows.map((row) => (idHashes[2 * row] >> 2) + 2 ** 29),
  );
  for (let i = 1; i < sorted.length; i++) {
    for (let at = i; at > 0 && comparePartners(idHashes, sorted[at - 1], sorted[at]) > 0; at--) {
      [sorted[at - 1], sorted[at]] = [sorted[at], sorted[at - 1]];
    }
  }
  return sorted;
}
