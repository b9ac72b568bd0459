// Numbers that other programs write for "unknown".
import type { Cell } from '../core/cell.js';
import type { Tally } from './tally.js';

const NEGATIVE_NINES = [-9, -99, -999, -9999, -99_999];
/** Each with the most that the other values, all whole, may be: those of a rating, or of an age. */
const NINES = new Map([
  [99, 10],
  [999, 120],
  [9999, 120],
]);
const SUSPECT = /^\s*(?:[-−]1|[-−]?9+)(?:[.,]0+)?\s*$/;
/** Headers of quantities that do go below zero. */
const SIGNED = /temp|degree|°|celsius|grad|delta|change|diff|offset|zone|utc|balance|floor|altitude|elevation/i;

/**
 * The number that stands for a blank, if there is one: it lies alone, well apart from the other values.
 * −1 beside 0 is therefore a value.
 */
export function fitStandIn(
  columns: readonly { tally: Tally; name: string; read: (cell: Cell) => number }[],
): number | undefined {
  const isSuspect = ([cell]: Tally[number]): boolean => SUSPECT.test(typeof cell === 'string' ? cell : cell.json);
  if (!columns.some(({ tally }) => tally.some(isSuspect))) return undefined;
  const rows = new Map<number, number>();
  for (const { tally, read } of columns) {
    for (const [cell, count] of tally) {
      const value = read(cell);
      if (Number.isFinite(value)) rows.set(value, (rows.get(value) ?? 0) + count);
    }
  }
  const values = Float64Array.from(rows.keys()).sort();
  if (values.length < 2) return undefined;
  const [least, next, most] = [values[0], values[1], values[values.length - 1]];
  const isSigned = columns.some(({ name }) => SIGNED.test(name));

  if (least === -1) return !isSigned && most > 1 && liesApart(values) ? least : undefined;
  if (NEGATIVE_NINES.includes(least)) {
    const isFarBelow = least < -9 && next > least / 10;
    return isFarBelow || (!isSigned && next >= 0 && liesApart(values)) ? least : undefined;
  }
  const isBeyondScale = least >= 0 && values[values.length - 2] <= (NINES.get(most) ?? -1);
  return isBeyondScale && values.length > 3 && rows.get(most)! > 1 && values.every(Number.isInteger) ? most : undefined;
}

/** Whether the gap above the least value is one that the others do not run across. */
function liesApart(values: Float64Array): boolean {
  const gaps = values.subarray(2).map((value, index) => value - values[index + 1]);
  const usualGap = gaps.length === 0 ? 0 : gaps.sort()[gaps.length >> 1];
  return values[1] >= 10 || (values[1] - values[0] >= 2 && values[1] - values[0] >= 2 * usualGap);
}
