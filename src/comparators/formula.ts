import type { Codes, Points, Sets } from './encoded.js';

/**
 * A similarity that the kernel can compute, to within the rounding of doubles. A missing value gives 0. It only saves
 * time: where that rounding could change a score, the comparator's own `similarities` decide.
 */
export type Formula =
  /** 1 for equal codes. */
  | { kind: 'equal'; mine: Codes; theirs: Codes }
  /** 1 minus the difference, in scales. With a `direction` of 1 or -1, only `direction × (mine - theirs)` above 0 counts. */
  | { kind: 'closeness'; mine: Points; theirs: Points; scale: number; direction: number }
  /** 1 minus the angle between two points on the unit sphere, in scales. */
  | { kind: 'nearness'; mine: Points; theirs: Points; scale: number }
  /** Shared items, divided by the size of a set. */
  | { kind: 'overlap'; mine: Sets; theirs: Sets; over: 'union' | 'mine' | 'theirs' }
  /** The partner's own number, whoever the owner is. */
  | { kind: 'merit'; similarity: (partner: number) => number };
