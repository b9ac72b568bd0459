import { cellText } from '../core/cell.js';
import { readVector } from '../values/vector.js';
import { type Comparator, oneColumn, type Sample } from './comparator.js';
import type { Points } from './encoded.js';
import type { VectorField } from './field.js';

/** The commonest length. Counting commas saves parsing every number twice. */
function fitWidth(samples: Iterable<Sample>): number {
  const lengths = new Map<number, { count: number; readable: boolean }>();
  for (const sample of samples) {
    for (const [cell, count] of sample.tally()) {
      const text = cellText(cell);
      let length = 1;
      for (let at = text.indexOf(','); at >= 0; at = text.indexOf(',', at + 1)) length++;
      if (length === 1) length = readVector(cell)?.length ?? 0;
      const seen = lengths.get(length) ?? { count: 0, readable: false };
      lengths.set(length, {
        count: seen.count + count,
        readable: seen.readable || readVector(cell)?.length === length,
      });
    }
  }
  const ranked = [...lengths].filter(([length, { readable }]) => readable && length > 0);
  ranked.sort(([a, seenA], [b, seenB]) => seenB.count - seenA.count || b - a);
  return ranked[0]?.[0] ?? 1;
}

function toUnitLength(vector: number[]): number[] | null {
  let largest = 0;
  for (const value of vector) largest = Math.max(largest, Math.abs(value));
  if (largest === 0) return null;
  // Dividing first keeps the squares of very large and very small numbers finite.
  let squares = 0;
  for (const value of vector) squares += (value / largest) ** 2;
  const length = Math.sqrt(squares);
  return vector.map((value) => value / largest / length);
}

export const vector: Comparator<VectorField, { width: number }, Points> = {
  options: oneColumn,
  fit: (_, samples) => ({ width: fitWidth(new Set(samples)) }),
  settled: () => ({}),

  reading: ({ width }) => ({
    shape: 'point',
    width,
    noun: `vector of length ${width}`,
    read([cell]) {
      const numbers = readVector(cell);
      return numbers?.length === width ? toUnitLength(numbers) : undefined;
    },
  }),

  similarities({ width }, { mine, theirs }) {
    return (owner, partners, count, weight, sums) => {
      const own = mine.coordinates.subarray(owner * width, (owner + 1) * width);
      if (Number.isNaN(own[0])) return;
      const { coordinates } = theirs;
      for (let i = 0; i < count; i++) {
        const start = partners[i] * width;
        let cosine = 0;
        for (let axis = 0; axis < width; axis++) cosine += own[axis] * coordinates[start + axis];
        if (cosine > 0) sums[i] += weight * Math.min(1, cosine);
      }
    };
  },

  bound: (_, { mine, theirs }) => ({ kind: 'dense', mine, theirs }),
};
