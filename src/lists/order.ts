// The order of a list: best score first, and ties by a fixed function of the two ids.
//
// The owner's id picks one of 32 rings, and a point on it. Each ring places the partners by their ids, and tied ones
// follow in the order that they are met from that point. Tied nodes are so listed about equally often, and the first K
// of a large tie can be read off a sorted ring. Stored lists depend on all of this: it can never change.
import { mix } from '../core/hash.js';
import { SCORE_UNIT } from './chunk.js';

export const RINGS = 32;
const RING_SIZE = 2 ** 30;

export function ringOf(ownerHashes: Int32Array, owner: number): number {
  return ownerHashes[2 * owner + 1] & (RINGS - 1);
}

export function pointOf(ownerHashes: Int32Array, owner: number): number {
  return ownerHashes[2 * owner] >>> 2;
}

export function positionOn(ring: number, partnerHashes: Int32Array, partner: number): number {
  return mix(partnerHashes[2 * partner] + Math.imul(partnerHashes[2 * partner + 1] | 1, 2 * ring + 1)) >>> 2;
}

/** Lower comes first. A whole number below 2^50. */
export function orderKey(score: number, point: number, position: number): number {
  return (SCORE_UNIT - score) * RING_SIZE + ((position - point) & (RING_SIZE - 1));
}

export function scoreOfKey(key: number): number {
  return SCORE_UNIT - ((key * (1 / RING_SIZE)) | 0);
}

/** Decides between two partners with one key. */
export function comparePartners(partnerHashes: Int32Array, a: number, b: number): number {
  return partnerHashes[2 * a] - partnerHashes[2 * b] || partnerHashes[2 * a + 1] - partnerHashes[2 * b + 1] || a - b;
}
