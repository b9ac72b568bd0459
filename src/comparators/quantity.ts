// What numbers and dates have in common: one value a node, compared over a scale.
import type * as Zod from 'zod';
import type { Cell } from '../core/cell.js';
import type { Tally } from '../values/tally.js';
import type { AddSimilarities, Axis, Bound, Operands } from './comparator.js';
import type { Points } from './encoded.js';
import type { OneWay } from './field.js';
import type { Formula } from './formula.js';

/** Every readable value of the columns, once for each node that holds it, in rising order. */
export function sortedQuantities(columns: readonly { tally: Tally; read: (cell: Cell) => number }[]): Float64Array {
  const values: number[] = [];
  for (const { tally, read } of columns) {
    for (const [cell, count] of tally) {
      const value = read(cell);
      if (Number.isFinite(value)) for (let i = 0; i < count; i++) values.push(value);
    }
  }
  return Float64Array.from(values).sort();
}

/** Twice the range of the middle half, which a few huge values cannot stretch. */
export function fitScale(sorted: Float64Array): number {
  // Where most nodes hold one value, the middle of the distinct values still has a spread.
  const spread = middleRange(sorted) || middleRange(sorted.filter((value, i) => i === 0 || value !== sorted[i - 1]));
  return tidyScale(2 * spread);
}

/** Three digits, so that a printed model is easy to read and scores as the fitted one does. */
export function tidyScale(scale: number): number {
  return scale > 0 ? Number(Math.min(scale, 1e308).toPrecision(3)) : 1;
}

function middleRange(sorted: Float64Array): number {
  if (sorted.length === 0) return 0;
  const quarter = Math.floor(sorted.length / 4);
  return sorted[sorted.length - 1 - quarter] - sorted[quarter];
}

interface Scaled extends OneWay {
  scale: number;
}

export function preferOption(z: typeof Zod): Zod.ZodRawShape {
  return { prefer: z.enum(['atLeast', 'atMost']).optional() };
}

/** 1 where the partner should be at least the owner, -1 where at most, and 0 where either way is as far. */
function directionOf({ prefer }: Scaled, { mineIsColumn }: Operands<Points>): number {
  return !prefer ? 0 : (prefer === 'atMost') === mineIsColumn ? 1 : -1;
}

export function closeness(fitted: Scaled, operands: Operands<Points>): AddSimilarities {
  const [{ scale }, { mine, theirs }, direction] = [fitted, operands, directionOf(fitted, operands)];
  return (owner, partners, count, weight, sums) => {
    const value = mine.coordinates[owner];
    if (Number.isNaN(value)) return;
    const { coordinates } = theirs;
    for (let i = 0; i < count; i++) {
      const difference = value - coordinates[partners[i]];
      const similarity = 1 - (direction === 0 ? Math.abs(difference) : Math.max(0, direction * difference)) / scale;
      if (similarity > 0) sums[i] += weight * similarity;
    }
  };
}

export function closenessFormula(fitted: Scaled, operands: Operands<Points>): Formula {
  const { mine, theirs } = operands;
  return { kind: 'closeness', mine, theirs, scale: fitted.scale, direction: directionOf(fitted, operands) };
}

export function closenessBound(fitted: Scaled, operands: Operands<Points>): Bound {
  const [{ mine, theirs }, direction] = [operands, directionOf(fitted, operands)];
  const scale = direction < 0 ? -fitted.scale : fitted.scale;
  const axis: Axis = { mine: (row) => mine.coordinates[row] / scale, theirs: (row) => theirs.coordinates[row] / scale };
  return direction === 0 ? { kind: 'near', axes: [axis] } : { kind: 'atLeast', axis };
}
