import type { Mask, Wisher } from './mask.js';

/** A wish that the other's value lie between two ends. A wisher with no wish has endless ends. */
export interface Interval {
  value(other: number): number;
  low(wisher: number): number;
  high(wisher: number): number;
}

export function intervalMasks(interval: Interval, wisher: Wisher): Mask[] {
  if (wisher === 'owner') return [{ kind: 'within', ...interval }];
  // Seen from the other end: the partner's low end is at most the owner's value, and its high end at least that.
  // An owner with no value meets only endless ends.
  const valueOr = (owner: number, fallback: number): number => {
    const value = interval.value(owner);
    return Number.isNaN(value) ? fallback : value;
  };
  return [
    { kind: 'within', value: (row) => interval.low(row), low: () => -Infinity, high: (row) => valueOr(row, -Infinity) },
    { kind: 'within', value: (row) => interval.high(row), low: (row) => valueOr(row, Infinity), high: () => Infinity },
  ];
}
