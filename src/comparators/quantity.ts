// What numbers and dates have in common: one value a node, compared over a scale.
import type { Cell } from '../core/cell.js';
import type { Tally } from '../values/tally.js';
import type { AddSimilarities, Bound, Operands } from './comparator.js';
import type { Points } from './encoded.js';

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

export function closeness({ scale }: { scale: number }, { mine, theirs }: Operands<Points>): AddSimilarities {
  return (owner, partners, count, weight, sums) => {
    const value = mine.coordinates[owner];
    if (Number.isNaN(value)) return;
    const { coordinates } = theirs;
    for (let i = 0; i < count; i++) {
      const similarity = 1 - Math.abs(value - coordinates[partners[i]]) / scale;
      if (similarity > 0) sums[i] += weight * similarity;
    }
  };
}

export function closenessBound({ scale }: { scale: number }, { mine, theirs }: Operands<Points>): Bound {
  return {
    kind: 'near',
    axes: [
      {
        mine: (row) => mine.coordinates[row] / scale,
        theirs: (row) => theirs.coordinates[row] / scale,
      },
    ],
  };
}
