import { type Cell, cellNumbers, cellText, type Floats } from '../core/cell.js';
import { peekVector } from '../values/vector.js';
import { type AddSimilarities, type Comparator, oneColumn, type Operands, type Sample } from './comparator.js';
import type { Points } from './encoded.js';
import type { VectorField } from './field.js';

/** Counting commas saves parsing every number twice. */
function lengthOf(cell: Cell): number {
  const numbers = cellNumbers(cell);
  if (numbers) return numbers.length;
  const text = cellText(cell);
  let length = 1;
  for (let at = text.indexOf(','); at >= 0; at = text.indexOf(',', at + 1)) length++;
  return length > 1 ? length : (peekVector(cell)?.length ?? 0);
}

/** The commonest length. */
function fitWidth(samples: Iterable<Sample>): number {
  const lengths = new Map<number, { count: number; readable: boolean }>();
  for (const sample of samples) {
    for (const [cell, count] of sample.tally()) {
      const length = lengthOf(cell);
      const seen = lengths.get(length) ?? { count: 0, readable: false };
      lengths.set(length, {
        count: seen.count + count,
        readable: seen.readable || peekVector(cell)?.length === length,
      });
    }
  }
  const ranked = [...lengths].filter(([length, { readable }]) => readable && length > 0);
  ranked.sort(([a, seenA], [b, seenB]) => seenB.count - seenA.count || b - a);
  return ranked[0]?.[0] ?? 1;
}

function toUnitLength(vector: Floats, into: number[]): number[] | null {
  let largest = 0;
  for (let i = 0; i < vector.length; i++) if (Math.abs(vector[i]) > largest) largest = Math.abs(vector[i]);
  if (largest === 0) return null;
  // Dividing first keeps the squares of very large and very small numbers finite.
  let squares = 0;
  for (let i = 0; i < vector.length; i++) {
    const value = (into[i] = vector[i] / largest);
    squares += value * value;
  }
  const length = Math.sqrt(squares);
  for (let i = 0; i < vector.length; i++) into[i] /= length;
  return into;
}

/**
 * Each sum is taken in the order of the coordinates, so that a score has the same bits however it is reached. Four are
 * taken at once, since each addition must wait for the last.
 */
function addCosines({ width }: { width: number }, { mine, theirs }: Operands<Points>): AddSimilarities {
  const [own, { coordinates }] = [mine.coordinates, theirs];
  return (owner, partners, count, weight, sums) => {
    const start = owner * width;
    if (Number.isNaN(own[start])) return;
    for (let i = 0, last = count - 1; i < count; i += 4) {
      const first = partners[i] * width;
      const second = partners[Math.min(i + 1, last)] * width;
      const third = partners[Math.min(i + 2, last)] * width;
      const fourth = partners[Math.min(i + 3, last)] * width;
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let axis = 0; axis < width; axis++) {
        const coordinate = own[start + axis];
        a += coordinate * coordinates[first + axis];
        b += coordinate * coordinates[second + axis];
        c += coordinate * coordinates[third + axis];
        d += coordinate * coordinates[fourth + axis];
      }
      if (a > 0) sums[i] += weight * Math.min(1, a);
      if (b > 0 && i + 1 < count) sums[i + 1] += weight * Math.min(1, b);
      if (c > 0 && i + 2 < count) sums[i + 2] += weight * Math.min(1, c);
      if (d > 0 && i + 3 < count) sums[i + 3] += weight * Math.min(1, d);
    }
  };
}

export const vector: Comparator<VectorField, { width: number }, Points> = {
  options: oneColumn,
  fit: (_, samples) => ({ width: fitWidth(new Set(samples)) }),
  settled: () => ({}),

  reading({ width }) {
    const point = Array<number>(width).fill(NaN);
    return {
      shape: 'point',
      width,
      noun: `vector of length ${width}`,
      read([cell]) {
        const numbers = peekVector(cell);
        return numbers?.length === width ? toUnitLength(numbers, point) : undefined;
      },
    };
  },

  similarities: addCosines,

  bound: (_, { mine, theirs }) => ({ kind: 'dense', mine, theirs }),
};
