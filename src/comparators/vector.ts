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

const cosines = new Float64Array(4);

/**
 * Sets `cosines`, for the vectors that start at four places. Each sum is taken in the order of the coordinates, so that a score
 * has the same bits however it is reached. Four are taken at once, since each addition must wait for the last.
 */
function multiplyFour(
  own: Float64Array,
  others: Float64Array,
  first: number,
  second: number,
  third: number,
  fourth: number,
): void {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  for (let axis = 0; axis < own.length; axis++) {
    const coordinate = own[axis];
    a += coordinate * others[first + axis];
    b += coordinate * others[second + axis];
    c += coordinate * others[third + axis];
    d += coordinate * others[fourth + axis];
  }
  cosines[0] = a;
  cosines[1] = b;
  cosines[2] = c;
  cosines[3] = d;
}

function addCosines({ width }: { width: number }, { mine, theirs }: Operands<Points>): AddSimilarities {
  return (owner, partners, count, weight, sums) => {
    const own = mine.coordinates.subarray(owner * width, (owner + 1) * width);
    if (Number.isNaN(own[0])) return;
    const startOf = (i: number): number => partners[Math.min(i, count - 1)] * width;
    for (let from = 0; from < count; from += 4) {
      multiplyFour(own, theirs.coordinates, startOf(from), startOf(from + 1), startOf(from + 2), startOf(from + 3));
      for (let i = from; i < Math.min(count, from + 4); i++)
        if (cosines[i - from] > 0) sums[i] += weight * Math.min(1, cosines[i - from]);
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
