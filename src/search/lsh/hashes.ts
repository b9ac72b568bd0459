// Locality-sensitive hashes, one for each kind of bound: two nodes collide about as often as they are similar.
// They go by the hashes of values, never by codes, so that tables do not depend on row order.
import type { Bound } from '../../comparators/comparator.js';
import { type Codes, MISSING_CODE, type Points, type Sets } from '../../comparators/encoded.js';
import { mix } from '../../core/hash.js';

/** Writes the hash of each row. */
export type HashRows = (rows: Int32Array, into: Int32Array) => void;

export type Hash = (whose: 'mine' | 'theirs') => HashRows;

export const DIGITS = 64;

/** The part of a hash that a table splits by. */
export function digitOf(hash: number): number {
  return hash >>> 26;
}

export function fractionOf(seed: number): number {
  return ((mix(seed) >>> 0) + 0.5) / 2 ** 32;
}

export function hashOfBound(bound: Bound, whose: 'mine' | 'theirs', seed: number): HashRows {
  if (bound.kind === 'equal') return hashOfCodes(bound[whose], seed);
  if (bound.kind === 'dense') return signsOf(bound[whose], seed);
  if (bound.kind === 'overlap') return minHashOf(bound[whose], seed);
  if (bound.kind === 'sparse') return weightedMinHashOf(bound[whose], seed);
  if (bound.kind === 'own') return (_, into) => void into.fill(0);
  const axis = bound.kind === 'atLeast' ? bound.axis : bound.axes[(mix(seed + 1) >>> 0) % bound.axes.length];
  const [positionOf, shift] = [axis[whose], fractionOf(seed + 2)];
  return (rows, into) => {
    for (let i = 0; i < rows.length; i++) {
      const cell = Math.floor(positionOf(rows[i]) + shift);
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

export function hashOfIds(idHashes: Int32Array, seed: number): HashRows {
  return (rows, into) => {
    for (let i = 0; i < rows.length; i++) into[i] = mix(idHashes[2 * rows[i] + 1] + seed);
  };
}

function minHashOf({ spans, items, hashes }: Sets, seed: number): HashRows {
  return (rows, into) => {
    const ranks = hashes.map((hash) => mix(hash + seed) >>> 2);
    for (let i = 0; i < rows.length; i++) {
      let least = 2 ** 30 - 1;
      for (let at = spans[2 * rows[i]], end = spans[2 * rows[i] + 1]; at < end; at++) {
        // A minimum with no branch to mispredict.
        const difference = (ranks[items[at]] - least) | 0;
        least = (least + (difference & (difference >> 31))) | 0;
      }
      into[i] = mix(least);
    }
  };
}

/** MinHash, where each item's chance follows its part of the squared length. */
function weightedMinHashOf({ spans, items, weights, hashes }: Sets, seed: number): HashRows {
  return (rows, into) => {
    const speeds = Float64Array.from(hashes, (hash) => 1 / Math.sqrt(-Math.log(fractionOf(hash + seed))));
    for (let i = 0; i < rows.length; i++) {
      let [fastest, winner] = [0, -1];
      for (let at = spans[2 * rows[i]], end = spans[2 * rows[i] + 1]; at < end; at++) {
        const speed = speeds[items[at]] * weights[at];
        if (speed <= fastest) continue;
        fastest = speed;
        winner = items[at];
      }
      into[i] = winner < 0 ? 0 : mix(hashes[winner] ^ seed);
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
