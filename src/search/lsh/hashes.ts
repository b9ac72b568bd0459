// Locality-sensitive hashes, one for each kind of bound: two nodes collide about as often as they are similar.
// They go by the hashes of values, never by codes, so that tables do not depend on row order.
import type { Bound } from '../../comparators/comparator.js';
import { type Codes, MISSING_CODE, type Points, type Sets } from '../../comparators/encoded.js';
import { mix } from '../../snapshot/hash.js';

/** Writes the hash of each row. */
export type HashRows = (rows: Int32Array, into: Int32Array) => void;

export function fractionOf(seed: number): number {
  return ((mix(seed) >>> 0) + 0.5) / 2 ** 32;
}

export function hashOfBound(bound: Bound, whose: 'mine' | 'theirs', seed: number): HashRows {
  if (bound.kind === 'equal') return hashOfCodes(bound[whose], seed);
  if (bound.kind === 'dense') return signsOf(bound[whose], seed);
  if (bound.kind !== 'near') return leastItemOf(bound[whose], seed);
  const axis = bound.axes[(mix(seed + 1) >>> 0) % bound.axes.length];
  const shift = fractionOf(seed + 2);
  return (rows, into) => {
    for (let i = 0; i < rows.length; i++) {
      const cell = Math.floor(axis[whose](rows[i]) + shift);
      into[i] = Number.isNaN(cell) ? 0 : mix(cell + seed);
    }
  };
}

export function hashOfCodes({ codes, hashes }: Codes, seed: number): HashRows {
  return (rows, into) => {
    for (let i = 0; i < rows.length; i++)
      into[i] = codes[rows[i]] === MISSING_CODE ? 0 : mix(hashes[codes[rows[i]]] + seed);
  };
}

/** MinHash. Where items have weights, each one's chance follows its part of the squared length. */
function leastItemOf({ spans, items, weights, hashes }: Sets, seed: number): HashRows {
  const waits = Float64Array.from(hashes, (hash) => -Math.log(fractionOf(hash + seed)));
  const isWeighted = weights.length > 0;
  return (rows, into) => {
    for (let i = 0; i < rows.length; i++) {
      let [least, first] = [Infinity, -1];
      for (let at = spans[2 * rows[i]], end = spans[2 * rows[i] + 1]; at < end; at++) {
        const wait = isWeighted ? waits[items[at]] / (weights[at] * weights[at]) : waits[items[at]];
        if (wait >= least) continue;
        least = wait;
        first = items[at];
      }
      into[i] = first < 0 ? 0 : mix(hashes[first] ^ seed);
    }
  };
}

/** The sides of two random planes on which a vector lies. */
function signsOf({ width, coordinates }: Points, seed: number): HashRows {
  const normals = Float64Array.from({ length: 2 * width }, (_, axis) => fractionOf(mix(seed) + axis) - 0.5);
  return (rows, into) => {
    for (let i = 0; i < rows.length; i++) {
      let [first, second] = [0, 0];
      for (let axis = 0, at = rows[i] * width; axis < width; axis++) {
        first += coordinates[at + axis] * normals[2 * axis];
        second += coordinates[at + axis] * normals[2 * axis + 1];
      }
      into[i] = (Number(first > 0) << 31) | (Number(second > 0) << 30);
    }
  };
}
